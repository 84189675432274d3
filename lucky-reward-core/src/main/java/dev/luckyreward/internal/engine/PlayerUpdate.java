package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Outcome;
import dev.luckyreward.internal.rules.PlayerCommand;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one call that writes through the lock and the repository, within its deadline. */
public final class PlayerUpdate<T> {
    private static final Logger LOG = LoggerFactory.getLogger(SpinEngine.class);
    private static final CompletableFuture<Boolean> DONE = CompletableFuture.completedFuture(true);
    /** How long a call that has run out of time still waits for its lock to be released. */
    private static final Duration RELEASE_GRACE = Duration.ofMillis(200);

    private final CampaignRuntime runtime;
    private final Operation operation;
    private final long uid;
    private final PlayerCommand<T> rule;
    private final long startNanos = System.nanoTime();
    private final Call call;
    private final Instant now;
    private volatile @Nullable Outcome<T> decided;

    public PlayerUpdate(CampaignRuntime runtime, Operation operation, long uid, PlayerCommand<T> rule) {
        this.runtime = runtime;
        this.operation = operation;
        this.uid = uid;
        this.rule = rule;
        this.call = Call.within(runtime.deadline());
        this.now = runtime.now();
    }

    /** For calls that are safe to repeat, and must not fail because the player is spinning. */
    public T withoutLock() {
        return reported(() -> answer(update()));
    }

    /** Lock, update and release are chained, so that the caller's thread is woken once instead of three times. */
    public T under(SpinLock lock) {
        return reported(() -> {
            CompletableFuture<Optional<SpinLock.Lease>> lease = DONE.thenCompose(start -> lock.tryAcquire(uid, call));
            CompletableFuture<Integer> commit = lease.thenCompose(held -> held.isPresent()
                    ? update()
                    : CompletableFuture.failedFuture(new SpinRejectedException(Reason.SPIN_IN_PROGRESS)));
            CompletableFuture<Boolean> over = new CompletableFuture<>();
            CompletableFuture<Boolean> released = over.thenCompose(
                            end -> lease.exceptionally(failure -> Optional.empty()))
                    .thenCompose(held -> held.map(PlayerUpdate::release).orElse(DONE));
            try {
                // A commit in doubt keeps the lock until the doubt is settled.
                Blocking.pause(
                        call,
                        commit.handle((size, failure) -> failure != null && call.mayHaveWritten())
                                .thenCompose(inDoubt -> !inDoubt && over.complete(true) ? released : DONE));
                return answer(commit);
            } catch (OutcomeUnknownException e) {
                return recover(e);
            } finally {
                if (over.complete(true)) {
                    Blocking.pause(Call.within(RELEASE_GRACE), released);
                }
            }
        });
    }

    private CompletableFuture<Integer> update() {
        return runtime.versionCache()
                .forWriting(now)
                .thenCompose(versions ->
                        runtime.repository().update(runtime.campaignId(), uid, new Deciding(versions), call));
    }

    private T answer(CompletableFuture<Integer> commit) {
        runtime.listener().committed(Blocking.await(call, commit));
        return Objects.requireNonNull(decided).answer();
    }

    private T recover(OutcomeUnknownException doubt) {
        Outcome<T> outcome = Objects.requireNonNull(decided);
        List<SpinRecord> records = outcome.change().orElseThrow().records();
        new CommitRecovery(runtime, records).confirm(call, Objects.requireNonNull(doubt.getCause()));
        return outcome.answer();
    }

    private static CompletableFuture<Boolean> release(SpinLock.Lease lease) {
        return DONE.thenCompose(start -> lease.release()).handle((done, failure) -> {
            if (failure != null) {
                LOG.warn("A spin lock was not released, and will expire: {}", failure.getMessage());
            }
            return true;
        });
    }

    private T reported(Supplier<T> work) {
        String outcome = "UNAVAILABLE";
        try {
            T answer = work.get();
            outcome = "OK";
            return answer;
        } catch (SpinRejectedException e) {
            outcome = e.reason().name();
            throw e;
        } catch (ConflictException e) {
            outcome = "CONFLICT";
            throw e;
        } catch (SetupException e) {
            outcome = "SETUP";
            throw e;
        } catch (OutcomeUnknownException e) {
            outcome = "OUTCOME_UNKNOWN";
            throw e;
        } finally {
            runtime.listener().callEnded(operation, outcome, Duration.ofNanos(System.nanoTime() - startNanos));
        }
    }

    private final class Deciding implements SpinRepository.Decision {
        private final CampaignVersions versions;

        Deciding(CampaignVersions versions) {
            this.versions = versions;
        }

        @Override
        public Optional<Change> decide(PlayerView view) {
            Outcome<T> outcome = rule.apply(versions, view, now);
            decided = outcome;
            return outcome.change();
        }

        @Override
        public boolean expectsStock() {
            return rule.expectsStock(versions, now);
        }
    }
}

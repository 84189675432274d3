package dev.luckyreward.internal.engine;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.batch.BatchHints;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Outcome;
import dev.luckyreward.internal.rules.PlayerCommand;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One call that writes: it takes the player's lock if it needs one, has the repository run its command and commit the
 * change, and releases the lock. Each step starts on the thread that ended the one before.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public class PlayerUpdate<T> extends PendingCall<T> {
    private static final Logger LOG = LoggerFactory.getLogger(SpinEngine.class);
    private static final CompletableFuture<Boolean> DONE = CompletableFuture.completedFuture(true);

    private final long uid;
    private final Optional<String> keyHash;
    private final PlayerCommand<T> command;
    private final @Nullable SpinLock lock;

    private final Instant now;
    private volatile CompletableFuture<Optional<SpinLock.Lease>> lease =
            CompletableFuture.completedFuture(Optional.empty());

    /** What the command decided the last time it ran, which is what the repository commits. */
    private volatile @Nullable Outcome<T> decided;

    private volatile Optional<Handover> handover = Optional.empty();
    private volatile int batchSize;

    /** Whether the text ids must be asked before this uid's first write. */
    private volatile boolean needsAdmission;

    /**
     * Prepares the call.
     *
     * @param operation null for a preview, of which the listener is not told
     * @param key the host's key, if the command will look one up
     * @param lock null for a call that must not fail because the player is spinning, such as a grant
     */
    public PlayerUpdate(
            CampaignRuntime runtime,
            @Nullable Operation operation,
            long uid,
            @Nullable String key,
            PlayerCommand<T> command,
            @Nullable SpinLock lock) {
        super(runtime, operation);
        this.uid = uid;
        this.keyHash = Optional.ofNullable(key).map(StoredText::sha256);
        this.command = command;
        this.lock = lock;
        this.now = runtime.now();
        this.needsAdmission = TextIds.mayHaveText(uid);
    }

    @Override
    void start() {
        try {
            if (!runtime.repository().admits(runtime.campaignId(), uid, keyHash.isPresent(), call)) {
                fail(UnavailableException.overloaded("the repository"));
                return;
            }
        } catch (RuntimeException e) {
            fail(e);
            return;
        }
        // Starting from a finished future turns an exception that an adapter throws into a failure like any other.
        (lock == null ? DONE.thenCompose(start -> run()) : lockAndUpdate(lock)).whenComplete((size, failure) -> {
            if (failure == null) {
                batchSize = size;
                handover.ifPresent(payouts -> payouts.committed(true));
                end(Objects.requireNonNull(decided)::answer);
            } else if (call.giveUp() || records().isEmpty()) {
                fail(failure);
            } else {
                recover(failure);
            }
        });
    }

    private CompletableFuture<Integer> lockAndUpdate(SpinLock spinLock) {
        // The field is set before the lock is asked, so a deadline that passes meanwhile still finds the lease to
        // release.
        CompletableFuture<Boolean> begin = new CompletableFuture<>();
        CompletableFuture<Optional<SpinLock.Lease>> asked = begin.thenCompose(start -> spinLock.tryAcquire(uid, call));
        lease = keyHash.isPresent() ? withinHalfTheDeadline(asked) : asked;
        CompletableFuture<Integer> updated = lease.handle((held, failure) -> failure != null
                        ? updateWithoutLock(failure)
                        : held.isPresent()
                                ? run()
                                : updateWithoutLock(new SpinRejectedException(Reason.SPIN_IN_PROGRESS)))
                .thenCompose(Function.identity());
        if (hasEnded()) {
            begin.cancel(false);
        } else {
            begin.complete(true);
        }
        return updated;
    }

    /** Leaves an order the time to look for its results, should the lock be silent. */
    private CompletableFuture<Optional<SpinLock.Lease>> withinHalfTheDeadline(
            CompletableFuture<Optional<SpinLock.Lease>> asked) {
        CompletableFuture<Optional<SpinLock.Lease>> inTime = new CompletableFuture<>();
        Future<?> timeout = Threads.after(
                call.remaining().dividedBy(2),
                () -> inTime.completeExceptionally(new TimeoutException("The lock did not answer")));
        asked.whenComplete((held, failure) -> {
            timeout.cancel(false);
            if (failure != null) {
                inTime.completeExceptionally(failure);
            } else if (!inTime.complete(held)) {
                held.ifPresent(PlayerUpdate::release);
            }
        });
        return inTime;
    }

    /** An order that is already committed gets its results. Any other call fails for the reason that it has no lock. */
    private CompletableFuture<Integer> updateWithoutLock(Throwable reason) {
        return command.whileLocked()
                .filter(lookUp -> call.isWanted())
                .map(lookUp -> update(lookUp, call, now)
                        .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                                Blocking.unwrap(failure) instanceof SpinRejectedException refusal
                                                && refusal.reason() == Reason.SPIN_IN_PROGRESS
                                        ? reason
                                        : failure)))
                .orElseGet(() -> CompletableFuture.failedFuture(reason));
    }

    /** The work that needs the lock. The answer is what its last update decides. */
    CompletableFuture<Integer> run() {
        return update(command, call, now);
    }

    final CompletableFuture<Integer> update(PlayerCommand<T> toRun, Call commit, Instant at) {
        VersionCache cache = runtime.versionCache();
        return cache.loadingAsNeeded(() -> cache.forWriting(at).thenCompose(versions -> {
            // This stops a node that lacks the version before it takes any row's lock.
            versions.drawsAt(at);
            return runtime.repository()
                    .update(runtime.campaignId(), uid, new Deciding(toRun, versions, at, commit), commit);
        }));
    }

    /** The commit was sent and got no reply. The lock stays held meanwhile, so that no second tap draws first. */
    private void recover(Throwable lostReply) {
        Outcome<T> outcome = Objects.requireNonNull(decided);
        new CommitRecovery(runtime, records().get(0), call).whenKnown(finding -> {
            if (finding != CommitRecovery.Finding.NOT_COMMITTED) {
                handover.ifPresent(payouts -> payouts.committed(finding == CommitRecovery.Finding.COMMITTED));
            }
            switch (finding) {
                case COMMITTED -> end(outcome::answer);
                case NOT_COMMITTED -> notCommitted(lostReply);
                case UNKNOWN -> fail(lostReply);
            }
        });
    }

    void notCommitted(Throwable lostReply) {
        end(() -> {
            throw new UnavailableException("Nothing was written: the commit failed", Blocking.unwrap(lostReply));
        });
    }

    private List<SpinRecord> records() {
        Outcome<T> outcome = decided;
        return outcome == null
                ? List.of()
                : outcome.change().map(Change::records).orElse(List.of());
    }

    @Override
    LuckyRewardException fault(Throwable cause) {
        return call.giveUp()
                ? super.fault(cause)
                : new OutcomeUnknownException(
                        records().stream().map(SpinRecord::spinId).toList(), cause);
    }

    /** A lease that is granted only after the deadline is released too. */
    @Override
    CompletableFuture<?> cleanUp() {
        return lease.exceptionally(failure -> Optional.empty())
                .thenCompose(held -> held.map(PlayerUpdate::release).orElse(DONE));
    }

    private static CompletableFuture<Boolean> release(SpinLock.Lease lease) {
        return DONE.thenCompose(start -> lease.release()).handle((done, failure) -> {
            if (failure != null) {
                LOG.warn("A spin lock was not released, and will expire: {}", failure.getMessage());
            }
            return true;
        });
    }

    @Override
    void succeeded() {
        if (batchSize > 0) {
            runtime.node().listeners().committed(batchSize);
        }
    }

    private final class Deciding implements SpinRepository.Decision, BatchHints {
        private final PlayerCommand<T> toRun;
        private final CampaignVersions versions;
        private final Instant at;
        private final Call commit;

        Deciding(PlayerCommand<T> toRun, CampaignVersions versions, Instant at, Call commit) {
            this.commit = commit;
            this.at = at;
            this.toRun = toRun;
            this.versions = versions;
        }

        @Override
        public Optional<Change> decide(PlayerView view) {
            Outcome<T> outcome = toRun.apply(versions, view, at);
            if (needsAdmission && outcome.change().isPresent() && view.player().equals(PlayerState.blank(uid))) {
                throw new NotLoaded(
                        () -> runtime.node().textIds().admit(uid, commit).thenRun(() -> needsAdmission = false));
            }
            decided = outcome;
            handover = outcome.change().map(runtime.node().payoutWatch()::offer);
            return handover.map(Handover::change);
        }

        @Override
        public Optional<String> expectedStock() {
            try {
                return toRun.expectedStock(versions, at);
            } catch (NotLoaded e) {
                return Optional.empty();
            }
        }

        @Override
        public Optional<String> keyHash() {
            return keyHash;
        }

        @Override
        public boolean isPlainDraw() {
            return toRun.draws() == 1 && keyHash.isEmpty();
        }

        @Override
        public int rows() {
            return Math.max(1, toRun.draws());
        }
    }
}

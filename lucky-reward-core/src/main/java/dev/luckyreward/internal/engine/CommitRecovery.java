package dev.luckyreward.internal.engine;

import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what became of spins whose commit got no reply.
 *
 * <p>It looks for the record inside an update of the same player, so it comes after a commit that is still in flight.
 * If the record is missing it writes the player back unchanged. That makes "missing" final, also for a new player, who
 * had no row for the commit in flight to lock.
 */
final class CommitRecovery {
    private static final Duration PAUSE = Duration.ofMillis(25);

    private enum Finding {
        COMMITTED,
        NOT_COMMITTED,
        UNKNOWN
    }

    private final CampaignRuntime runtime;
    private final List<SpinRecord> records;

    CommitRecovery(CampaignRuntime runtime, List<SpinRecord> records) {
        this.runtime = runtime;
        this.records = records;
    }

    /** Returns only if the records are stored. An interrupt does not cut it short, since a win is at stake. */
    void confirm(Call call, Throwable cause) {
        boolean interrupted = false;
        Finding finding = null;
        while (finding == null && call.isWanted()) {
            interrupted |= Thread.interrupted();
            finding = ask(Call.within(call.remaining()));
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (finding == null || finding == Finding.UNKNOWN) {
            throw new OutcomeUnknownException(
                    records.stream().map(SpinRecord::spinId).toList(), cause);
        }
        if (finding == Finding.NOT_COMMITTED) {
            throw new UnavailableException("Nothing was written: the commit failed", cause);
        }
    }

    /** Null if no answer came. Each attempt keeps its own finding, since one that was given up may still run. */
    private @Nullable Finding ask(Call call) {
        AtomicReference<Finding> found = new AtomicReference<>(Finding.UNKNOWN);
        try {
            Blocking.await(
                    call,
                    runtime.repository()
                            .update(runtime.campaignId(), records.get(0).uid(), view -> look(view, found), call));
            return found.get();
        } catch (RuntimeException e) {
            LockSupport.parkNanos(PAUSE.toNanos());
            return null;
        }
    }

    private Optional<Change> look(PlayerView view, AtomicReference<Finding> found) {
        SpinRecord first = records.get(0);
        if (view.player().erased()) {
            found.set(Finding.UNKNOWN);
            return Optional.empty();
        }
        // The id is not enough: another node may have opened the same chest, under the same id.
        boolean stored = view.record(first.spinId()).filter(first::equals).isPresent();
        found.set(stored ? Finding.COMMITTED : Finding.NOT_COMMITTED);
        return stored ? Optional.empty() : Optional.of(Change.of(view.player()));
    }
}

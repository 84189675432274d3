package dev.luckyreward.internal.engine;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Finds out what became of spins whose commit got no reply, by looking for the first of their records.
 *
 * <p>It looks inside an update of the same player, so it comes after a commit that is still in flight. If the record is
 * missing it writes the player back unchanged. That makes "missing" final, also for a new player, who had no row for
 * the commit in flight to lock.
 */
@SuppressWarnings("FutureReturnValueIgnored")
record CommitRecovery(CampaignRuntime runtime, SpinRecord record, Call caller) {
    private static final Duration PAUSE = Duration.ofMillis(25);

    enum Finding {
        COMMITTED,
        NOT_COMMITTED,
        UNKNOWN
    }

    /** Asks the store until it answers or the caller's deadline passes. */
    void whenKnown(Consumer<Finding> then) {
        if (!caller.isWanted()) {
            then.accept(Finding.UNKNOWN);
            return;
        }
        // Each attempt has a finding of its own, because one that has failed may still run late.
        AtomicReference<Finding> finding = new AtomicReference<>(Finding.UNKNOWN);
        CompletableFuture.completedFuture(Call.within(caller.remaining()))
                .thenCompose(attempt -> runtime.repository()
                        .update(runtime.campaignId(), record.uid(), view -> look(view, finding), attempt))
                .whenComplete((size, failure) -> {
                    if (failure == null) {
                        then.accept(finding.get());
                    } else {
                        Threads.after(PAUSE, () -> whenKnown(then));
                    }
                });
    }

    private Optional<Change> look(PlayerView view, AtomicReference<Finding> finding) {
        if (view.player().erased()) {
            finding.set(Finding.UNKNOWN);
            return Optional.empty();
        }
        // The whole record is compared, since another node may have opened the same chest under the same id.
        boolean stored = view.records(record.sequence(), record.sequence()).contains(record);
        // This is read second, so that a purge between the two reads is seen.
        if (!stored && view.opening().sequence() >= record.sequence()) {
            finding.set(Finding.UNKNOWN);
            return Optional.empty();
        }
        finding.set(stored ? Finding.COMMITTED : Finding.NOT_COMMITTED);
        return stored ? Optional.empty() : Optional.of(Change.of(view.player()));
    }
}

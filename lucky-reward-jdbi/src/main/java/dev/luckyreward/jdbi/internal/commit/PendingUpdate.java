package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.internal.batch.BatchHints;
import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.jdbi.internal.session.Retries;
import dev.luckyreward.jdbi.internal.session.SqlErrors;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One player's update on its way through {@link GroupCommit}. Only one thread has it at a time. */
final class PendingUpdate implements Batcher.Job {
    final String campaignId;
    final InCampaign<Long> player;
    final SpinRepository.Decision decision;
    final Retries retries = new Retries();
    /** The prizes whose stock it is expected to ask for, or has asked for in vain. */
    final Set<String> prizeIds = new HashSet<>(0);

    private final int rows;
    private final Call call;
    private final CompletableFuture<Integer> result = new CompletableFuture<>();
    private Route route = Route.ORDINARY;
    private boolean mayGuess;
    private boolean skipped;
    private long firstSkippedNanos;

    PendingUpdate(String campaignId, long uid, SpinRepository.Decision decision, Call call) {
        this.campaignId = campaignId;
        this.player = new InCampaign<>(campaignId, uid);
        this.decision = decision;
        this.call = call;
        BatchHints hints = BatchHints.of(decision);
        this.rows = hints.rows();
        this.mayGuess = hints.isPlainDraw();
        hints.expectedStock().ifPresent(prizeIds::add);
    }

    PendingUpdate on(Route next) {
        route = next;
        return this;
    }

    @Override
    public int rows() {
        return Math.max(rows, route.minRows);
    }

    @Override
    public Call call() {
        return call;
    }

    @Override
    public CompletableFuture<Integer> result() {
        return result;
    }

    /** Whether it may now be decided as a {@link Guess}, which is at most once. */
    boolean takeGuess() {
        boolean may = mayGuess && prizeIds.isEmpty();
        mayGuess = false;
        return may;
    }

    /** Notes that a row it needs is locked elsewhere, and says how long ago that first happened. */
    Duration noteSkipped() {
        long now = System.nanoTime();
        if (!skipped) {
            skipped = true;
            firstSkippedNanos = now;
        }
        return Duration.ofNanos(now - firstSkippedNanos);
    }

    void fail(Throwable failure) {
        result.completeExceptionally(SqlErrors.withoutValues(failure));
    }
}

package dev.luckyreward.jdbi;

import dev.luckyreward.port.Batcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository.Decision;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** One player's update on its way through {@link GroupCommit}. Only one thread has it at a time. */
final class Update implements Batcher.Job {
    private static final int MAX_CONFLICTS = 8;

    final String campaignId;
    final long uid;
    final Decision decision;
    private final Call call;
    private final CompletableFuture<Integer> result = new CompletableFuture<>();
    private int pauses;
    private int conflicts;

    Update(String campaignId, long uid, Decision decision, Call call) {
        this.campaignId = campaignId;
        this.uid = uid;
        this.decision = decision;
        this.call = call;
    }

    @Override
    public Call call() {
        return call;
    }

    @Override
    public CompletableFuture<Integer> result() {
        return result;
    }

    /** Grows from about 1 ms to about 25, and is random so that the same updates do not meet again. */
    Duration nextPause() {
        long longest = 1_000_000L << Math.min(pauses++, 5);
        return Duration.ofNanos(ThreadLocalRandom.current().nextLong(longest / 2, longest));
    }

    /** Counts a conflict, and says whether the update may be tried again. */
    boolean survivesConflict() {
        return ++conflicts <= MAX_CONFLICTS;
    }
}

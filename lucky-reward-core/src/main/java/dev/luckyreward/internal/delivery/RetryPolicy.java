package dev.luckyreward.internal.delivery;

import dev.luckyreward.payout.Payout;
import java.time.Duration;
import java.time.Instant;
import java.util.random.RandomGenerator;

/** What becomes of a payout whose attempt failed. */
record RetryPolicy(int maxAttempts, Duration firstPause, Duration longestPause, boolean inBatches) {
    private static final int MAX_ERROR = 200;

    /**
     * The pause doubles with each attempt, and up to half of it is cut: at random, so that retries spread out, or for a
     * batch handler back to a round time, so that retries come due together and fill batches.
     */
    Payout failed(Payout payout, String error, Instant now, RandomGenerator random) {
        if (givesUp(payout)) {
            return payout.with(Payout.State.PARKED, payout.attempts(), now, storable(error));
        }
        long pause = (long) Math.min(
                Math.scalb((double) firstPause.toMillis(), payout.attempts() - 1), (double) longestPause.toMillis());
        long cut = inBatches
                ? Math.floorMod(now.toEpochMilli() + pause, Math.max(1, pause / 2))
                : random.nextLong(pause / 2 + 1);
        Instant due = now.plusMillis(pause - cut);
        return payout.with(Payout.State.PENDING, payout.attempts(), due, storable(error));
    }

    /** A refund is never parked: the player's own money must come back with no operator's help. */
    boolean givesUp(Payout payout) {
        return payout.attempts() >= maxAttempts && payout.cause() != Payout.Cause.ORDER;
    }

    /** An error that a store refused would fail the settling of every payout beside it. */
    private static String storable(String error) {
        String head = error.substring(0, Math.min(error.length(), MAX_ERROR));
        return head.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}

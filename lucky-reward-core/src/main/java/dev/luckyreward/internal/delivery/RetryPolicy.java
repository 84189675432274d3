package dev.luckyreward.internal.delivery;

import dev.luckyreward.payout.Payout;
import java.time.Duration;
import java.time.Instant;
import java.util.random.RandomGenerator;

/** What becomes of a payout whose attempt failed. */
record RetryPolicy(int maxAttempts, Duration firstPause, Duration longestPause) {
    private static final int MAX_ERROR = 200;

    /** The pause doubles with each attempt, and a random part of its second half is cut, so that retries spread out. */
    Payout failed(Payout payout, String error, Instant now, RandomGenerator random) {
        if (payout.attempts() >= maxAttempts) {
            return payout.with(Payout.State.PARKED, payout.attempts(), now, storable(error));
        }
        long pause = (long) Math.min(
                Math.scalb((double) firstPause.toMillis(), payout.attempts() - 1), (double) longestPause.toMillis());
        Instant due = now.plusMillis(pause - random.nextLong(pause / 2 + 1));
        return payout.with(Payout.State.PENDING, payout.attempts(), due, storable(error));
    }

    /** An error that a store refused would fail the settling of every payout beside it. */
    private static String storable(String error) {
        String head = error.substring(0, Math.min(error.length(), MAX_ERROR));
        return head.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}

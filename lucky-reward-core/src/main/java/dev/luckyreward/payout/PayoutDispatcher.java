package dev.luckyreward.payout;

import java.time.Duration;

/**
 * Hands each payout to the host's handler, at least once. Any number of nodes can run one. Get its builder from {@link
 * dev.luckyreward.LuckyReward#payouts} for all campaigns or {@link dev.luckyreward.SpinEngine#payouts} for one, then
 * {@link #start()} it or call {@link #drain()}.
 */
public interface PayoutDispatcher extends AutoCloseable {
    /** Delivers in the background until closed, riding out faults of the store. Returns this dispatcher. */
    PayoutDispatcher start();

    /**
     * Makes one attempt at every payout that is due now, and waits for them. A shard that is known to be down is
     * left for a later call, so that the others are paid.
     *
     * @return how many were paid
     * @throws dev.luckyreward.LuckyRewardException if the store fails. Payouts may have been delivered before that; those that are not
     *     marked paid come back when their leases end
     */
    int drain();

    /** Gives back the payouts that it has not begun, gives running handlers five seconds, stores their outcomes, and ends its threads. */
    @Override
    void close();

    /** Collects the settings, all of which have defaults. */
    interface Builder {
        /** Sets how many payouts, or batches, of each campaign are with the handler at once: 4 by default, 256 at most. */
        Builder concurrency(int concurrency);

        /** Sets how long an attempt may take before it is interrupted and counts as failed: a minute by default. */
        Builder lease(Duration lease);

        /** Sets how often it looks for retries and for the wins of other nodes: every 250 ms by default. */
        Builder pollInterval(Duration interval);

        /** Sets the pause after a failure, which doubles from the first to the longest: 1 s to 10 min by default. */
        Builder backoff(Duration first, Duration longest);

        /** Sets after how many failed attempts a prize is parked: 20 by default. A refund never is. */
        Builder maxAttempts(int attempts);

        /** Makes the dispatcher, which does nothing until it is started or drained. */
        PayoutDispatcher build();
    }
}

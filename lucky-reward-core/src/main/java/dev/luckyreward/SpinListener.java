package dev.luckyreward;

import dev.luckyreward.payout.Payout;
import java.time.Duration;

/**
 * Observes an engine, for metrics and traces. It is called from many threads and should return quickly. If it throws, that is
 * logged and changes nothing.
 */
public interface SpinListener {

    /** The calls that are reported. */
    enum Operation {
        /** {@link SpinEngine#openChest}. */
        OPEN_CHEST,
        /** {@link SpinEngine#spin(long, String)}, or several spins at once. */
        SPIN,
        /** {@link SpinEngine#buyAndSpin}. */
        BUY_AND_SPIN,
        /** {@link SpinEngine#purchase}. */
        PURCHASE,
        /** {@link SpinEngine#choose}. */
        CHOOSE,
        /** {@link SpinEngine#grant}. */
        GRANT,
        /** {@link SpinEngine#revoke}. */
        REVOKE,
        /** {@link Operator#importPlayer}. */
        IMPORT,
        /** An operator's repair of one player, such as {@link Operator#setCount}. */
        REPAIR,
        /** {@link SpinEngine#status}. */
        STATUS,
        /** {@link SpinEngine#records(long, int)}, with or without a cursor. */
        RECORDS,
        /** {@link SpinEngine#odds} or {@link SpinEngine#chestOdds}. */
        ODDS,
        /** {@link SpinEngine#quote}. */
        QUOTE
    }

    /** Hears the end of one call. */
    @FunctionalInterface
    interface Ending {
        /**
         * Is called once, before the caller gets the answer: on the caller's thread if that blocks, and else on the one
         * that completes the stage. The arguments are those of {@link SpinListener#callEnded}.
         */
        void ended(String outcome, Duration latency);
    }

    /**
     * A call is about to start. This runs on the caller's thread, where it can join the caller's trace.
     *
     * @param campaignId as the host gave it, so under {@link LuckyReward#asyncEngine} it may be no campaign's
     * @return what hears the end of this call
     */
    default Ending callStarted(String campaignId, Operation operation) {
        return (outcome, latency) -> {};
    }

    /**
     * A call has ended. To know which, or its campaign, use {@link #callStarted} instead.
     *
     * @param outcome {@code OK}; a refusal's reason, of which {@code SPIN_IN_PROGRESS} is lock contention; or {@code
     *     CONFLICT}, {@code UNAVAILABLE}, {@code OUTCOME_UNKNOWN} or {@code SETUP}
     */
    default void callEnded(Operation operation, String outcome, Duration latency) {}

    /** A call has succeeded in a transaction of this many calls, its own included. Each of them reports it. */
    default void committed(int batchSize) {}

    /**
     * The outcome of a delivery attempt has been stored.
     *
     * @param payout paid, parked, or pending again
     * @param lag the time since it was won
     */
    default void payoutAttempted(Payout payout, Duration lag) {}
}

package dev.luckyreward;

import dev.luckyreward.payout.Payout;
import java.time.Duration;

/**
 * Observes an engine, for metrics. It is called from many threads and should return quickly. If it throws, that is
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
        REPAIR
    }

    /**
     * A call has ended.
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

package dev.luckyreward.payout;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is not yet paid.
 *
 * @param pending how many payouts wait for delivery
 * @param oldestWonAt when the oldest of them was won, or null if there is none
 * @param parked how many wait for an operator
 */
public record PayoutBacklog(long pending, @Nullable Instant oldestWonAt, long parked) {

    /** How long the oldest pending payout has waited; zero if there is none. */
    public Duration age(Instant now) {
        return oldestWonAt == null || oldestWonAt.isAfter(now) ? Duration.ZERO : Duration.between(oldestWonAt, now);
    }
}

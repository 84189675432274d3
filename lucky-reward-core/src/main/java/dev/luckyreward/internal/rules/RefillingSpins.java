package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.SpinRefill;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Free spins that come back with time. Only spending one is stored, so what a player holds follows from that and the
 * version in effect, whatever else has written the row.
 */
public record RefillingSpins(SpinRefill refill, Counters counts, Instant now) {
    public long held() {
        return Math.max(0, refill.max() - missing());
    }

    /** When the next comes; null while the player has the maximum. */
    @Nullable
    Instant nextAt() {
        return missing() == 0 ? null : Instant.ofEpochMilli(intervalStart()).plus(refill.every());
    }

    public void spend() {
        long missing = missing();
        counts.set(Counter.REFILL_SINCE, missing == 0 ? now.toEpochMilli() : intervalStart());
        counts.set(Counter.REFILL_SPENT, missing + 1);
    }

    private long missing() {
        long spent = Math.min(counts.get(Counter.REFILL_SPENT), refill.max());
        return Math.max(0, spent - Math.min(intervals(), spent) * refill.spins());
    }

    private long intervals() {
        return (now.toEpochMilli() - counts.get(Counter.REFILL_SINCE))
                / refill.every().toMillis();
    }

    private long intervalStart() {
        return counts.get(Counter.REFILL_SINCE) + intervals() * refill.every().toMillis();
    }
}

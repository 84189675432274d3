package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.SpinRefill;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Free spins that come back with time. Only spending one is stored, so what a player holds follows from that and the
 * version in effect, whatever else has written the row.
 */
public record RefillingSpins(SpinRefill refill, Counters counts, Instant now) {
    private static final Counter SPENT = new Counter(Counter.Kind.REFILL, "spent");
    private static final Counter SINCE = new Counter(Counter.Kind.REFILL, "since");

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
        counts.set(SINCE, missing == 0 ? now.toEpochMilli() : intervalStart());
        counts.set(SPENT, missing + 1);
    }

    private long missing() {
        long spent = Math.min(counts.get(SPENT), refill.max());
        return Math.max(0, spent - Math.min(intervals(), spent) * refill.spins());
    }

    private long intervals() {
        return (now.toEpochMilli() - counts.get(SINCE)) / refill.every().toMillis();
    }

    private long intervalStart() {
        return counts.get(SINCE) + intervals() * refill.every().toMillis();
    }
}

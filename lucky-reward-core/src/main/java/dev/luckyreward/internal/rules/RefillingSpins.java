package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.SpinRefill;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Free spins that come back with time. Only an import or the spending of one is stored. What a player holds follows from that and from the
 * versions that have been in effect since, each for its own time, whatever else has written the row.
 */
public final class RefillingSpins {
    private static final Counter HELD = new Counter(Counter.Kind.REFILL, "held");
    private static final Counter SINCE = new Counter(Counter.Kind.REFILL, "since");
    private static final Counter VERSION = new Counter(Counter.Kind.REFILL, "version");

    /** Schema version 2 stored how many were missing from the maximum, in place of the other two. */
    private static final Counter SPENT = new Counter(Counter.Kind.REFILL, "spent");

    private final Counters counts;

    private final long now;
    private SpinRefill refill;

    /** The version that the refill is from. */
    private int version;

    private long held;

    /** The millisecond at which the running interval began. */
    private long since;

    /** The version in effect must have a refill. */
    public RefillingSpins(Schedule schedule, Outline inEffect, Counters counts, Instant time) {
        this.counts = counts;
        this.now = time.toEpochMilli();
        this.since = counts.get(SINCE);
        this.refill = Objects.requireNonNull(inEffect.refill());
        this.version = inEffect.number();
        this.held = refill.max();
        if (counts.get(VERSION) > 0) {
            version = (int) Math.min(counts.get(VERSION), version);
            refill = refillOf(schedule.freeSpinsOf(version));
            held = counts.get(HELD);
        } else if (counts.get(SPENT) > 0) {
            for (Outline change : schedule.freeSpinChanges(0, inEffect.number())) {
                if (change.refill() != null
                        && change.isMigrated()
                        && change.since().toEpochMilli() <= since) {
                    version = change.number();
                    refill = change.refill();
                }
            }
            held = Math.max(0, refill.max() - counts.get(SPENT));
        }
        for (Outline change : schedule.freeSpinChanges(version, inEffect.number())) {
            changeTo(change);
        }
        passTo(now);
    }

    public long held() {
        return held;
    }

    /** When the next comes; null while the player has the maximum. */
    @Nullable
    Instant nextAt() {
        return isFull() ? null : Instant.ofEpochMilli(next());
    }

    public void spend() {
        store(counts, held - 1, since, version);
    }

    static void store(Counters counts, long held, long since, int version) {
        counts.clear(Counter.Kind.REFILL);
        counts.set(HELD, held);
        counts.set(SINCE, since);
        counts.set(VERSION, version);
    }

    /** The player keeps every spin, and the part of the running interval that has passed. */
    private void changeTo(Outline change) {
        SpinRefill next = refillOf(change);
        if (next.equals(refill)) {
            return;
        }
        long at = Math.max(since, Math.min(now, change.since().toEpochMilli()));
        passTo(at);
        // A node that had not yet seen the change may have shown this spin.
        boolean slows = next.every().compareTo(refill.every()) > 0
                || next.spins() < refill.spins()
                || next.max() < refill.max();
        if (slows && !isFull() && next() <= at + Outline.LAG.toMillis()) {
            at = next();
            if (at > now) {
                return;
            }
            passTo(at);
        }
        boolean stops = held >= next.max();
        since = at
                - (stops
                        ? 0
                        : BigInteger.valueOf(at - since)
                                .multiply(BigInteger.valueOf(next.every().toMillis()))
                                .divide(BigInteger.valueOf(refill.every().toMillis()))
                                .longValue());
        refill = next;
        version = change.number();
    }

    private void passTo(long time) {
        long every = refill.every().toMillis();
        long intervals = Math.max(0, time - since) / every;
        held = Math.max(held, Math.min(refill.max(), held + Math.min(intervals, refill.max()) * refill.spins()));
        since = isFull() ? time : since + intervals * every;
    }

    private boolean isFull() {
        return held >= refill.max();
    }

    private long next() {
        return since + refill.every().toMillis();
    }

    /** No version drops the refill of an earlier one, but one that is published between two may lack it. */
    private SpinRefill refillOf(Outline change) {
        return Objects.requireNonNullElse(change.refill(), refill);
    }
}

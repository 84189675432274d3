package dev.luckyreward.benchmark;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** What a side told its callers and its payout handler, to be held against what it stored. */
final class Tally {
    private static final Duration STALL = Duration.ofSeconds(90);

    final LongAdder spins = new LongAdder();
    final LongAdder granted = new LongAdder();
    final LongAdder owed = new LongAdder();
    final LongAdder delivered = new LongAdder();
    /** The spins that calls with an unknown outcome asked for or granted. Each may or may not be stored. */
    final LongAdder inDoubt = new LongAdder();

    volatile long lastDeliveryNanos;

    /** Counts of what a side has stored since it was seeded. */
    record Stored(long records, long spent, long granted, long payouts, long paid) {}

    void won(boolean asset) {
        spins.increment();
        if (asset) {
            owed.increment();
        }
    }

    /** The payout handler, which only counts. */
    void pay() {
        lastDeliveryNanos = System.nanoTime();
        delivered.increment();
    }

    /** Returns when every payout that is owed has reached the handler. */
    void awaitPayouts() {
        long start = System.nanoTime();
        while (delivered.sum() < owed.sum()) {
            long now = System.nanoTime();
            if (Math.min(now - start, now - lastDeliveryNanos) > STALL.toNanos()) {
                throw new IllegalStateException("No payout came for " + STALL.toSeconds() + " s: " + this);
            }
            LockSupport.parkNanos(500_000);
        }
    }

    void check(String side, Stored stored) {
        // A payout whose delivery could not be stored, as under overload, is delivered again.
        boolean agrees = stored.records() == stored.spent()
                && explains(spins, stored.records())
                && explains(granted, stored.granted())
                && explains(owed, stored.payouts())
                && stored.paid() <= delivered.sum();
        if (!agrees) {
            throw new IllegalStateException("The books of " + side + " are off: " + this + ", but " + stored);
        }
        System.out.printf("The books of %s agree: %s, %d marked paid%n", side, this, stored.paid());
    }

    private boolean explains(LongAdder told, long stored) {
        return stored >= told.sum() && stored <= told.sum() + inDoubt.sum();
    }

    @Override
    public String toString() {
        return spins + " spins, " + granted + " granted, " + inDoubt + " in doubt, " + owed + " payouts owed, "
                + delivered + " delivered";
    }
}

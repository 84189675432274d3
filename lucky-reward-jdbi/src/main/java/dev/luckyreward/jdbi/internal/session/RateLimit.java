package dev.luckyreward.jdbi.internal.session;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Lets something happen at most once in an interval, however many threads ask. */
public final class RateLimit {
    private final long intervalNanos;
    private final AtomicLong nextNanos = new AtomicLong(System.nanoTime());

    public RateLimit(Duration interval) {
        this.intervalNanos = interval.toNanos();
    }

    public boolean tryAcquire() {
        long now = System.nanoTime();
        long next = nextNanos.get();
        return now - next >= 0 && nextNanos.compareAndSet(next, now + intervalNanos);
    }
}

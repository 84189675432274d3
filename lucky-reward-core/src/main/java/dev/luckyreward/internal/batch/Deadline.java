package dev.luckyreward.internal.batch;

import java.time.Duration;

/** A moment by which something must be over. It is measured in elapsed time, so setting the clock does not move it. */
public final class Deadline {
    private final long nanoTime;

    private Deadline(long nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** The moment that lies this far ahead. */
    public static Deadline after(Duration time) {
        return new Deadline(System.nanoTime() + time.toNanos());
    }

    /** The time left, which is zero once the moment has passed. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanoTime - System.nanoTime()));
    }

    /** Whether no time is left. */
    public boolean hasPassed() {
        return nanoTime - System.nanoTime() <= 0;
    }
}

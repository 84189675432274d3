package dev.luckyreward.jdbi.internal.session;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Counts the tries of one piece of work, and spaces them out. Only one thread has it at a time. */
public final class Retries {
    /** Enough to get past a whole pool of read-only connections, each of which costs one failure. */
    private static final int MAX_FAILURES = 32;

    private int pauses;
    private int failures;

    /** Grows from about 1 ms to about 25 ms, and is random so that the same transactions do not meet again. */
    public Duration nextPause() {
        long longestNanos = 1_000_000L << Math.min(pauses++, 5);
        return Duration.ofNanos(ThreadLocalRandom.current().nextLong(longestNanos / 2, longestNanos));
    }

    /** Counts a failure, and says whether the work may be tried again. */
    public boolean survivesFailure() {
        return ++failures <= MAX_FAILURES;
    }
}

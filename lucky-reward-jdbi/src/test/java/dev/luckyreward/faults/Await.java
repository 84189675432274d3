package dev.luckyreward.faults;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Polling with a limit that only a real failure reaches. */
final class Await {
    static final Duration LIMIT = Duration.ofMinutes(2);

    private Await() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new AssertionError("Waited " + LIMIT.toSeconds() + " s in vain until " + what);
            }
            Thread.sleep(25);
        }
    }
}

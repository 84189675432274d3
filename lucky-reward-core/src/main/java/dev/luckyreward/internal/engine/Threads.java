package dev.luckyreward.internal.engine;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The timer that all engines share, and what makes a thread safe to leave in a host that may be unloaded. */
final class Threads {
    private static final ScheduledThreadPoolExecutor TIMER = endingWhenIdle(
            new ScheduledThreadPoolExecutor(1, work -> daemon(new Thread(null, work, "lucky-reward-timer", 0, false))));

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private Threads() {}

    /** Runs the action after the delay. It must not block, since one thread runs them all. */
    static Future<?> after(Duration delay, Runnable action) {
        return TIMER.schedule(action, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** A new thread would otherwise keep the class loader of whichever caller happened to start it. */
    static Thread daemon(Thread thread) {
        thread.setDaemon(true);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        return thread;
    }

    static <P extends ThreadPoolExecutor> P endingWhenIdle(P pool) {
        pool.setKeepAliveTime(1, TimeUnit.SECONDS);
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}

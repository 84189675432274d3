package dev.luckyreward.internal.engine;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The two kinds of thread that all engines share. They are daemons, start on demand and end when idle. */
final class Threads {
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    /** Completes the stages that a host gets, so that its callbacks never run on a thread of an adapter. */
    static final Executor CALLBACKS = new ForkJoinPool(
            Math.max(4, Runtime.getRuntime().availableProcessors()),
            pool -> {
                ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
                thread.setName("lucky-reward-callback");
                return thread;
            },
            null,
            true);

    private Threads() {}

    /** Runs the action after the delay. It must not block, since one thread runs them all. */
    static Future<?> after(Duration delay, Runnable action) {
        return TIMER.schedule(action, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, work -> {
            Thread thread = new Thread(null, work, "lucky-reward-timer", 0, false);
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(5, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }
}

package dev.luckyreward.internal.engine;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Completes the stage that a host got, and so runs the host's code, on a fixed pool that serves no adapter.
 *
 * <p>A fixed pool deadlocks if each of its threads waits for a stage that is still in its queue. So each thread has one
 * spare, which completes the stages that the thread may be waiting for, and starts only if it is seen to be blocked.
 * A wait that cannot be seen, such as on a latch, ends when the call's deadline hands its stage to a reserve pool.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Callback {
    /** A spare has a spare of its own, to this depth. */
    private static final int MAX_SPARES = 7;

    private static final Executor POOL = pool(Math.max(4, Runtime.getRuntime().availableProcessors()), MAX_SPARES);
    private static final Executor RESERVE = pool(256, 1);

    /** How long a callback that is past its deadline still waits for the usual pool. */
    private static final Duration PATIENCE = Duration.ofMillis(200);

    private final ClassLoader callersLoader = Thread.currentThread().getContextClassLoader();
    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<?> ready;
    private final Runnable work;

    private Callback(CompletableFuture<?> ready, Runnable work) {
        this.ready = ready;
        this.work = work;
    }

    /** Runs the work once {@code ready} completes, with the context class loader of this thread. */
    static Callback after(CompletableFuture<?> ready, Runnable work) {
        Callback callback = new Callback(ready, work);
        ready.thenRun(() -> POOL.execute(callback::runOnce));
        callback.mayBeAwaited();
        return callback;
    }

    /** Notes that the code on this thread may block until the work has run. */
    void mayBeAwaited() {
        if (Thread.currentThread() instanceof Worker worker) {
            Callback waiter = worker.running;
            ready.thenRun(() -> runIfBlocked(worker, waiter, Duration.ofMillis(1)));
        }
    }

    /** Called once the work is ready and its call's deadline has passed. */
    void overdue() {
        Threads.after(PATIENCE, () -> {
            if (!started.get()) {
                RESERVE.execute(this::runOnce);
            }
        });
    }

    private void runIfBlocked(Worker worker, @Nullable Callback waiter, Duration lookAgain) {
        if (started.get() || worker.running != waiter) {
            return;
        }
        if (worker.getState() == Thread.State.RUNNABLE) {
            Threads.after(lookAgain, () -> runIfBlocked(worker, waiter, lookAgain.multipliedBy(2)));
        } else if (worker.spare != null) {
            worker.spare.execute(this::runOnce);
        }
    }

    private void runOnce() {
        if (started.getAndSet(true)) {
            return;
        }
        Worker worker = (Worker) Thread.currentThread();
        ClassLoader own = worker.getContextClassLoader();
        worker.running = this;
        worker.setContextClassLoader(callersLoader);
        try {
            work.run();
        } finally {
            worker.setContextClassLoader(own);
            worker.running = null;
        }
    }

    private static Executor pool(int threads, int spares) {
        return Threads.endingWhenIdle(new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> Threads.daemon(new Worker(work, spares))));
    }

    private static final class Worker extends Thread {
        final @Nullable Executor spare;
        volatile @Nullable Callback running;

        Worker(Runnable work, int spares) {
            super(null, work, "lucky-reward-callback", 0, false);
            this.spare = spares == 0 ? null : pool(1, spares - 1);
        }
    }
}

package dev.luckyreward.benchmark;

import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls, from a thread each or without blocking, and records how they end. Latency counts from when a call was
 * due, so a call that had to wait for its turn shows the wait. No two calls in flight share a player, so no tap is
 * refused as a double one.
 */
final class Load {
    /** A call that could not be started this soon after it was due is dropped, and counted as unsent. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    /** In a closed loop, a caller who was refused waits this long, as a client would. */
    private static final Executor AFTER_A_REFUSAL =
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    /** An open loop wakes at most this often, since a wake-up for each call would take a core from the library. */
    private static final long TICK_NANOS = 500_000;

    private static final long END = Long.MAX_VALUE;

    interface AsyncAction {
        CompletionStage<?> start(int player);
    }

    interface Action {
        void run(int player) throws Exception;
    }

    /** A stretch of an open loop. */
    record Phase(double perSecond, Duration length) {}

    /** The calls that ended in a stretch of time. The histograms hold microseconds. */
    record Window(double seconds, Histogram served, Histogram refused, long unknown, long unsent) {
        double perSecond() {
            return served.getTotalCount() / seconds;
        }

        long failed() {
            return refused.getTotalCount() + unknown + unsent;
        }

        static double millis(Histogram micros, double percentile) {
            return micros.getValueAtPercentile(percentile) / 1e3;
        }
    }

    private final Recorder served = new Recorder(2);
    private final Recorder refused = new Recorder(2);
    private final AtomicLong unknown = new AtomicLong();
    private final AtomicLong unsent = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> crash = new AtomicReference<>();
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
    private final List<CompletableFuture<?>> callers = new ArrayList<>();
    /** Threads end only after the last window, since thousands of them ending would show as latency. */
    private final CompletableFuture<Boolean> measured = new CompletableFuture<>();

    private final long startNanos;
    private long windowStartNanos;
    private long watchedNanos;

    private Load(int threads) {
        // Leaves every thread the time to start before the first call is due.
        startNanos = System.nanoTime() + threads * 200_000L;
        windowStartNanos = startNanos;
    }

    /** A closed loop of blocking calls: a thread's next call is due when its last has returned. */
    static Load closed(int threads, int players, Duration length, Action action) {
        Load load = new Load(threads);
        long endNanos = load.startNanos + length.toNanos();
        for (int i = 0; i < threads; i++) {
            int thread = i;
            load.callers.add(onOwnThread(load.measured, () -> {
                sleepUntil(load.startNanos);
                for (long due; (due = System.nanoTime()) - endNanos < 0; ) {
                    try {
                        action.run(playerOf(thread, threads, players));
                        load.ended(due, null);
                    } catch (Exception e) {
                        load.ended(due, e);
                    }
                }
            }));
        }
        return load;
    }

    /** A closed loop with no thread of its own: so many calls are in flight, and each one's callback starts the next. */
    static Load inFlight(int calls, int players, Duration length, AsyncAction action) {
        Load load = new Load(0);
        for (int i = 0; i < calls; i++) {
            int caller = i;
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            load.callers.add(done);
            load.callUntil(
                    load.startNanos + length.toNanos(), () -> action.start(playerOf(caller, calls, players)), done);
        }
        return load;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void callUntil(long endNanos, Supplier<CompletionStage<?>> call, CompletableFuture<Boolean> done) {
        long due = System.nanoTime();
        if (due - endNanos >= 0) {
            done.complete(true);
            return;
        }
        call.get().whenComplete((answer, failure) -> {
            ended(due, failure);
            if (failure == null) {
                callUntil(endNanos, call, done);
            } else {
                AFTER_A_REFUSAL.execute(() -> callUntil(endNanos, call, done));
            }
        });
    }

    /** An open loop: one thread starts calls at an even rate, whatever became of earlier ones. */
    static Load open(int players, AsyncAction action, List<Phase> phases) {
        Load load = new Load(1);
        load.callers.add(onOwnThread(load.measured, () -> load.offer(players, phases, action)));
        return load;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void offer(int players, List<Phase> phases, AsyncAction action) {
        List<Integer> shuffled =
                new ArrayList<>(IntStream.range(0, players).boxed().toList());
        Collections.shuffle(shuffled);
        Queue<Integer> free = new ConcurrentLinkedQueue<>(shuffled);
        for (long call = 0, offset; (offset = due(call, phases)) != END; call++) {
            long due = startNanos + offset;
            long early = due - System.nanoTime();
            if (early > 0) {
                sleepUntil(due + Math.max(0, TICK_NANOS - early));
            }
            Integer player = -early > PATIENCE.toNanos() ? null : free.poll();
            if (player == null) {
                unsent.incrementAndGet();
            } else {
                action.start(player).handle((answer, failure) -> {
                    ended(due, failure);
                    return free.add(player);
                });
            }
        }
        while (free.size() < players) {
            LockSupport.parkNanos(TICK_NANOS);
        }
    }

    private static int playerOf(int caller, int callers, int players) {
        return ThreadLocalRandom.current().nextInt(players / callers) * callers + caller;
    }

    private static long due(long call, List<Phase> phases) {
        double left = (double) call;
        long phaseStart = 0;
        for (Phase phase : phases) {
            double nanos = left / phase.perSecond() * 1e9;
            if (nanos < (double) phase.length().toNanos()) {
                return phaseStart + (long) nanos;
            }
            left -= phase.perSecond() * (double) phase.length().toNanos() / 1e9;
            phaseStart += phase.length().toNanos();
        }
        return END;
    }

    /** Repeats a call that was refused, as set-up on a busy machine may be. */
    static void patiently(Runnable call) {
        for (int tries = 1; ; tries++) {
            try {
                call.run();
                return;
            } catch (UnavailableException e) {
                if (tries == 50) {
                    throw e;
                }
                LockSupport.parkNanos(PATIENCE.toNanos());
            }
        }
    }

    /** Runs the action once for each player, unmeasured. */
    static void each(int players, Action action) {
        int threads = 128;
        List<CompletableFuture<?>> loops = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            int first = i;
            loops.add(onOwnThread(CompletableFuture.completedFuture(true), () -> {
                for (int player = first; player < players; player += threads) {
                    try {
                        action.run(player);
                    } catch (Exception e) {
                        throw new IllegalStateException("Player " + player + " could not be set up", e);
                    }
                }
            }));
        }
        loops.forEach(CompletableFuture::join);
    }

    private void ended(long dueNanos, @Nullable Throwable failure) {
        long micros = (System.nanoTime() - dueNanos) / 1_000;
        if (failure == null) {
            served.recordValue(micros);
            return;
        }
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        fault.compareAndSet(null, failure);
        if (cause instanceof OutcomeUnknownException) {
            unknown.incrementAndGet();
        } else if (cause instanceof UnavailableException) {
            refused.recordValue(micros);
        } else {
            crash.compareAndSet(null, failure);
        }
    }

    /** Waits out the next stretch of the schedule, and returns the calls that ended in it. */
    Window watch(Duration length) {
        watchedNanos += length.toNanos();
        sleepUntil(startNanos + watchedNanos);
        return window();
    }

    /** Waits for the last call, and returns those that ended since the last window. */
    Window finish() {
        return finish(() -> {});
    }

    /** The same, with the clock running until the given work is done too. */
    Window finish(Runnable rest) {
        callers.forEach(CompletableFuture::join);
        if (crash.get() != null) {
            throw new IllegalStateException("A call crashed", crash.get());
        }
        rest.run();
        Window last = window();
        measured.complete(true);
        return last;
    }

    /** For loads that no call may fail. */
    void requireNoFault() {
        Throwable first = fault.get();
        if (first != null) {
            throw new IllegalStateException("A call failed", first);
        }
    }

    double elapsedSeconds() {
        return (double) (windowStartNanos - startNanos) / 1e9;
    }

    private Window window() {
        long now = System.nanoTime();
        double seconds = (double) (now - windowStartNanos) / 1e9;
        windowStartNanos = now;
        return new Window(
                seconds,
                served.getIntervalHistogram(),
                refused.getIntervalHistogram(),
                unknown.getAndSet(0),
                unsent.getAndSet(0));
    }

    static void sleepUntil(long nanos) {
        for (long left; (left = nanos - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
        }
    }

    private static CompletableFuture<?> onOwnThread(CompletableFuture<?> mayEnd, Runnable work) {
        return CompletableFuture.runAsync(work, task -> {
            Thread thread = new Thread(
                    () -> {
                        task.run();
                        mayEnd.join();
                    },
                    "caller");
            thread.setDaemon(true);
            thread.start();
        });
    }
}

package dev.luckyreward.benchmark;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.OutcomeUnknownException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Threads that make calls when a schedule says that they are due. Latency counts from then, so a call that had to wait
 * for its turn shows the wait. No two threads share a player, so no tap is refused as a double one.
 */
final class Load {
    /** A call that could not be started this soon after it was due is dropped, and counted as unsent. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private static final long END = Long.MAX_VALUE;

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

    /** Gives the nanoseconds from the start at which the next call is due, or {@link #END}. */
    private interface Schedule {
        long next(long elapsedNanos);
    }

    private final Recorder served = new Recorder(2);
    private final Recorder refused = new Recorder(2);
    private final AtomicLong unknown = new AtomicLong();
    private final AtomicLong unsent = new AtomicLong();
    private final AtomicReference<@Nullable Exception> fault = new AtomicReference<>();
    private final List<CompletableFuture<?>> callers = new ArrayList<>();
    /** Threads end only after the last window, since thousands of them ending would show as latency. */
    private final CompletableFuture<Boolean> measured = new CompletableFuture<>();

    private final long startNanos;
    private long windowStartNanos;
    private long watchedNanos;

    private Load(int threads, int players, Schedule schedule, Action action) {
        CompletableFuture<Long> start = new CompletableFuture<>();
        for (int i = 0; i < threads; i++) {
            int thread = i;
            callers.add(onOwnThread(measured, () -> {
                long zero = start.join();
                for (long due; (due = schedule.next(System.nanoTime() - zero)) != END; ) {
                    call(zero + due, action, ThreadLocalRandom.current().nextInt(players / threads) * threads + thread);
                }
            }));
        }
        // Leaves every thread the time to wake before the first call is due.
        startNanos = System.nanoTime() + threads * 100_000L;
        windowStartNanos = startNanos;
        start.complete(startNanos);
    }

    /** A closed loop: a thread's next call is due when its last has returned. */
    static Load closed(int threads, int players, Duration length, Action action) {
        return new Load(threads, players, elapsed -> elapsed < length.toNanos() ? Math.max(0, elapsed) : END, action);
    }

    /** An open loop: calls are due at an even rate, whatever became of earlier ones. */
    static Load open(int threads, int players, List<Phase> phases, Action action) {
        AtomicLong calls = new AtomicLong();
        return new Load(threads, players, elapsed -> due(calls.getAndIncrement(), phases), action);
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

    private void call(long dueNanos, Action action, int player) {
        sleepUntil(dueNanos);
        if (System.nanoTime() - dueNanos > PATIENCE.toNanos()) {
            unsent.incrementAndGet();
            return;
        }
        try {
            action.run(player);
            served.recordValue((System.nanoTime() - dueNanos) / 1_000);
        } catch (OutcomeUnknownException e) {
            unknown.incrementAndGet();
            fault.compareAndSet(null, e);
        } catch (LuckyRewardException e) {
            refused.recordValue((System.nanoTime() - dueNanos) / 1_000);
            fault.compareAndSet(null, e);
        } catch (Exception e) {
            throw new IllegalStateException("A call crashed", e);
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
        rest.run();
        Window last = window();
        measured.complete(true);
        return last;
    }

    /** For loads that no call may fail. */
    void requireNoFault() {
        Exception first = fault.get();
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

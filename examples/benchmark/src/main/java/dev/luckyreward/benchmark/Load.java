package dev.luckyreward.benchmark;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** A closed loop: each thread makes its next call as soon as the last has returned. Any failed call fails the run. */
final class Load {
    private static final int MAX_WARM_UP_PASSES = 10;

    interface Action {
        void run(int thread, int threads);
    }

    record Round(double perSecond, double p99Millis) {}

    private Load() {}

    /** Runs until the JIT compiler has settled. On a small machine it would take a core from whichever side runs. */
    static void warmUp(Action... actions) throws InterruptedException, ExecutionException {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int pass = 1; pass <= MAX_WARM_UP_PASSES; pass++) {
            long compiling = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            for (Action action : actions) {
                run(64, Duration.ofMillis(1_500), action);
                run(2, Duration.ofMillis(1_500), action);
            }
            double share = (compiler.getTotalCompilationTime() - compiling) * 1e6 / (System.nanoTime() - start);
            System.out.printf("Warming up, pass %d: compiling %.0f%% of the time%n", pass, 100 * share);
            if (share < 0.1) {
                return;
            }
        }
    }

    static Round run(int threads, Duration length, Action action) throws InterruptedException, ExecutionException {
        return run(Executors.newFixedThreadPool(threads), threads, length, action);
    }

    static Round run(ExecutorService pool, int threads, Duration length, Action action)
            throws InterruptedException, ExecutionException {
        Histogram micros = new ConcurrentHistogram(Duration.ofMinutes(2).toNanos() / 1_000, 2);
        CompletableFuture<Long> end = new CompletableFuture<>();
        try {
            List<Future<?>> loops = new ArrayList<>();
            for (int i = 0; i < threads; i++) {
                int thread = i;
                loops.add(pool.submit(() -> {
                    long until = end.join();
                    for (long before = System.nanoTime(); before - until < 0; ) {
                        action.run(thread, threads);
                        long after = System.nanoTime();
                        micros.recordValue((after - before) / 1_000);
                        before = after;
                    }
                }));
            }
            long start = System.nanoTime();
            end.complete(start + length.toNanos());
            for (Future<?> loop : loops) {
                loop.get();
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Round(micros.getTotalCount() / seconds, micros.getValueAtPercentile(99) / 1e3);
        } finally {
            pool.shutdownNow();
        }
    }

    static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
        double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}

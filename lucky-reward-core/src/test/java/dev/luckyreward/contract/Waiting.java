package dev.luckyreward.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Threads and waits, with limits that only a hang reaches. */
public final class Waiting {
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private Waiting() {}

    /** Runs the task on this many threads, released at one moment, and returns the results in order. */
    public static <T> List<T> together(int threads, IntFunction<T> task) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        CountDownLatch ready = new CountDownLatch(threads);
        try {
            List<Future<T>> results = IntStream.range(0, threads)
                    .mapToObj(index -> pool.submit(() -> {
                        ready.countDown();
                        ready.await();
                        return task.apply(index);
                    }))
                    .toList();
            return results.stream().map(Waiting::done).toList();
        } finally {
            pool.shutdownNow();
        }
    }

    public static void eventually(String what, BooleanSupplier condition) {
        Call limit = Call.within(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(limit.isWanted()).as("still waiting until " + what).isTrue();
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    /** Calls a port. */
    public static <T> T await(Function<Call, CompletableFuture<T>> work) {
        return done(work.apply(Call.within(PATIENCE)));
    }

    public static <T> T done(Future<T> work) {
        try {
            return work.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new AssertionError("The work failed", e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("The work did not end", e);
        }
    }

    /** Runs the task on a new thread, since the common pool may have only one. */
    public static <T> CompletableFuture<T> inBackground(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, work -> new Thread(work).start());
    }

    public static void closeAll(Iterable<AutoCloseable> opened) {
        for (AutoCloseable closeable : opened) {
            try {
                closeable.close();
            } catch (Exception e) {
                throw new AssertionError("Closing failed", e);
            }
        }
    }
}

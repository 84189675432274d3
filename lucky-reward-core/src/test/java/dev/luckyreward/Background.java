package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A call on a thread of its own, for tests that act while it waits. */
public record Background<T>(Thread thread, CompletableFuture<T> result) {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    public static <T> Background<T> start(Supplier<T> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = new Thread(() -> result.completeAsync(call, Runnable::run));
        thread.setDaemon(true);
        thread.start();
        return new Background<>(thread, result);
    }

    public static void eventually(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the wait until " + what)
                    .isLessThan(PATIENCE);
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Returns once the call has come to rest in a wait with a deadline. */
    public Background<T> waiting() {
        eventually("the call waits", () -> thread.getState() == Thread.State.TIMED_WAITING);
        return this;
    }

    public T get() {
        eventually("the call ends", result::isDone);
        return result.join();
    }
}

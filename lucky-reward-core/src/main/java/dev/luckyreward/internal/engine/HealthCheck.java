package dev.luckyreward.internal.engine;

import dev.luckyreward.Health;
import dev.luckyreward.Health.Part;
import dev.luckyreward.SetupException;
import dev.luckyreward.port.Call;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** Tries the lock and the store side by side, within one deadline. */
public final class HealthCheck {
    private HealthCheck() {}

    public static Health run(Node node) {
        Call call = Call.within(node.deadline());
        // A random uid is all but certainly no player's, nor that of another node's check.
        CompletableFuture<?> lock = CompletableFuture.completedFuture(
                        ThreadLocalRandom.current().nextLong())
                .thenCompose(uid -> node.lock.tryAcquire(uid, call))
                .thenCompose(
                        lease -> lease.orElseThrow(() -> new SetupException("A lock that no one holds was refused"))
                                .release());
        CompletableFuture<?> store = CompletableFuture.completedFuture(call)
                .thenCompose(node.repository()::check)
                .thenAccept(node.clockCheck::storeSaid);
        Blocking.pause(call, CompletableFuture.allOf(lock, store));

        Map<Part, String> problems = new EnumMap<>(Part.class);
        failure(lock, call).ifPresent(cause -> problems.put(Part.LOCK, words(cause)));
        failure(store, call)
                .ifPresentOrElse(
                        cause -> problems.put(
                                cause instanceof SetupException ? Part.SCHEMA : Part.DATABASE, words(cause)),
                        () -> node.clockCheck
                                .problem(node.now(), System.nanoTime())
                                .ifPresent(skew -> problems.put(Part.CLOCK, skew)));
        return new Health(problems);
    }

    private static Optional<Throwable> failure(CompletableFuture<?> probe, Call call) {
        return probe.handle((value, failure) -> Optional.ofNullable(failure).map(Blocking::unwrap))
                .getNow(Optional.of(Blocking.cutShort(call)));
    }

    private static String words(Throwable cause) {
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}

package dev.luckyreward.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.internal.engine.Blocking;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinLock.Lease;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** Calls on a lock, with patience enough for a slow machine. */
final class Attempts {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    /** Outlasts any wait in a test, so a key that is gone was released. */
    static final Duration LONG_TTL = Duration.ofMinutes(5);

    private Attempts() {}

    static String uniquePrefix() {
        return "lucky_test:" + UUID.randomUUID() + ":";
    }

    static CompletableFuture<Optional<Lease>> start(SpinLock lock, long uid) {
        return lock.tryAcquire(uid, Call.within(PATIENCE));
    }

    static Optional<Lease> acquire(SpinLock lock, long uid) {
        return Blocking.await(Call.within(PATIENCE), start(lock, uid));
    }

    /** Tries for twenty players while no reply can come, so that most attempts go in one pipeline. */
    static List<CompletableFuture<Optional<Lease>>> pipelined(SpinLock lock, RedisWiretap wire, long firstUid) {
        wire.holdReplies();
        List<CompletableFuture<Optional<Lease>>> attempts = LongStream.range(firstUid, firstUid + 20)
                .mapToObj(uid -> start(lock, uid))
                .toList();
        wire.releaseReplies();
        return attempts;
    }

    static void until(String what, BooleanSupplier condition) {
        Call wait = Call.within(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(wait.isWanted()).as("still time to wait until " + what).isTrue();
            LockSupport.parkNanos(2_000_000);
        }
    }
}

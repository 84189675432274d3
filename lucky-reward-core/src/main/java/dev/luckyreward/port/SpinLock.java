package dev.luckyreward.port;

import dev.luckyreward.internal.memory.InProcessSpinLock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Turns a player's second tap away while the first is served. Balances never depend on it: the repository keeps them
 * right under a lock that admits everyone.
 *
 * <p>Methods must not block. The engine continues on the thread that completes a future, so that a spin wakes its caller
 * only once.
 */
@FunctionalInterface
public interface SpinLock {

    /** A lock for one JVM, held for five seconds at most. */
    static SpinLock inProcess() {
        return inProcess(Duration.ofSeconds(5));
    }

    /** A lock for one JVM, held for this long at most. */
    static SpinLock inProcess(Duration ttl) {
        return new InProcessSpinLock(ttl);
    }

    /**
     * Makes one attempt, and never waits for the holder.
     *
     * @return the lease; empty if the lock is held; or a failure if that could not be found out
     */
    CompletableFuture<Optional<Lease>> tryAcquire(long uid, Call call);

    /** One hold of the lock. */
    @FunctionalInterface
    interface Lease {
        /** Frees the lock, unless this hold has expired and another has taken its place. */
        CompletableFuture<?> release();
    }
}

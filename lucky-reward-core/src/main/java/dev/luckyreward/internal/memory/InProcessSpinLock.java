package dev.luckyreward.internal.memory;

import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Holds an entry only for players who are spinning now. */
public final class InProcessSpinLock implements SpinLock {
    private final ConcurrentMap<Long, Hold> holds = new ConcurrentHashMap<>();
    private final long ttlNanos;

    public InProcessSpinLock(Duration ttl) {
        if (ttl.isNegative() || ttl.isZero()) {
            throw new IllegalArgumentException("The lock's TTL must be positive, not " + ttl);
        }
        this.ttlNanos = ttl.toNanos();
    }

    @Override
    public CompletableFuture<Optional<Lease>> tryAcquire(long uid, Call call) {
        Hold mine = new Hold(uid, System.nanoTime());
        Hold holder = holds.merge(uid, mine, (held, next) -> next.since - held.since < ttlNanos ? held : next);
        return CompletableFuture.completedFuture(mine.equals(holder) ? Optional.of(mine) : Optional.empty());
    }

    /** Not a record: a hold must equal itself alone. */
    private final class Hold implements Lease {
        private final long uid;
        private final long since;

        Hold(long uid, long since) {
            this.uid = uid;
            this.since = since;
        }

        @Override
        public CompletableFuture<?> release() {
            return CompletableFuture.completedFuture(holds.remove(uid, this));
        }
    }
}

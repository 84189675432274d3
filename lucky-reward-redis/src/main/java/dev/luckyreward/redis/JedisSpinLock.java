package dev.luckyreward.redis;

import dev.luckyreward.SetupException;
import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import redis.clients.jedis.UnifiedJedis;

/**
 * The spin lock on Redis: one {@code SET <prefix><uid> <random token> NX EX <ttl>}, and a release that deletes the key
 * only if it still holds the token. It works with the single, Sentinel and Cluster clients of Jedis 5 to 8.
 *
 * <p>Commands run on the lock's own threads, which are daemons and end when idle.
 */
public final class JedisSpinLock implements SpinLock, AutoCloseable {
    private final String prefix;
    private final Duration ttl;
    private final LockCommands commands;
    /** Turns a second tap on this node away with no command, which might be sent only after the first one's release. */
    private final ConcurrentMap<Long, Hold> inFlight = new ConcurrentHashMap<>();

    private JedisSpinLock(UnifiedJedis redis, String prefix, Duration ttl) {
        this.prefix = prefix;
        this.ttl = ttl;
        this.commands = new LockCommands(redis, prefix, ttl.toSeconds());
    }

    /**
     * A lock on the key {@code lucky_reward:spin:lock:<uid>}, held for five seconds at most. If Redis cannot be reached
     * now, the client's rights are checked before the first lock instead.
     *
     * @throws SetupException if Redis refuses this client one of the lock's commands
     */
    public static JedisSpinLock create(UnifiedJedis redis) {
        return create(redis, "lucky_reward:spin:lock:", Duration.ofSeconds(5));
    }

    /**
     * A lock with its own key prefix and TTL, which is whole seconds and should exceed the engine's deadline.
     *
     * @throws SetupException if Redis refuses this client one of the lock's commands
     */
    public static JedisSpinLock create(UnifiedJedis redis, String prefix, Duration ttl) {
        if (ttl.toSeconds() < 1 || !ttl.equals(Duration.ofSeconds(ttl.toSeconds())) || ttl.toDays() > 0) {
            throw new IllegalArgumentException("The lock's TTL must be whole seconds, from one to under a day: " + ttl);
        }
        return new JedisSpinLock(Objects.requireNonNull(redis, "redis"), Objects.requireNonNull(prefix, "prefix"), ttl);
    }

    @Override
    public CompletableFuture<Optional<Lease>> tryAcquire(long uid, Call call) {
        Hold mine = new Hold(uid, call);
        if (!mine.equals(inFlight.merge(uid, mine, (held, next) -> held.isLive() ? held : next))) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return commands.set(mine.key, mine.token, call)
                .whenComplete((taken, failure) -> {
                    if (failure != null || !taken) {
                        inFlight.remove(uid, mine);
                    }
                })
                .thenApply(taken -> taken ? Optional.of(mine) : Optional.empty());
    }

    /** Finishes or refuses every waiting call, and ends the threads. The host's client stays open. */
    @Override
    public void close() {
        commands.close();
    }

    private final class Hold implements Lease {
        private final long uid;
        private final String key;
        private final String token = UUID.randomUUID().toString();
        private final Call call;
        private final Deadline expiry = Deadline.after(ttl);

        Hold(long uid, Call call) {
            this.uid = uid;
            this.key = prefix + uid;
            this.call = call;
        }

        boolean isLive() {
            return call.isWanted() && !expiry.hasPassed();
        }

        @Override
        public CompletableFuture<?> release() {
            return commands.release(key, token).whenComplete((deleted, failure) -> inFlight.remove(uid, this));
        }
    }
}

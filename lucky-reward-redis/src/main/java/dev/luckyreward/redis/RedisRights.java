package dev.luckyreward.redis;

import dev.luckyreward.SetupException;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisAccessControlException;
import redis.clients.jedis.params.SetParams;

/**
 * Checks that Redis lets this client run every command of the lock. A client that could take a lock and not release it
 * would make each player wait out the TTL after every spin.
 */
final class RedisRights {
    private final UnifiedJedis redis;
    private final String prefix;
    private final SetParams ifAbsent;
    private volatile boolean confirmed;

    RedisRights(UnifiedJedis redis, String prefix, SetParams ifAbsent) {
        this.redis = redis;
        this.prefix = prefix;
        this.ifAbsent = ifAbsent;
    }

    /**
     * Tries each command on a key that is no player's, unless they have all worked before.
     *
     * @throws SetupException naming the command that is not allowed
     */
    void require() {
        if (confirmed) {
            return;
        }
        // A new key each time, so that one dead node of a cluster cannot fail every check.
        String key = prefix + "check:" + UUID.randomUUID();
        attempt("SET", () -> redis.set(key, "", ifAbsent));
        attempt("GET", () -> redis.get(key));
        attempt("DEL", () -> redis.del(key));
        attempt("EVAL", () -> redis.eval(LockCommands.RELEASE, List.of(key), List.of("")));
        confirmed = true;
    }

    /** Makes the next {@link #require} check again. */
    void forget() {
        confirmed = false;
    }

    private void attempt(String name, Runnable command) {
        try {
            command.run();
        } catch (JedisAccessControlException e) {
            throw new SetupException(
                    "Redis refuses " + name + " to the spin lock, whose user needs +set +get +del +eval ~" + prefix
                            + "*. Redis said: " + e.getMessage(),
                    e);
        }
    }
}

package dev.luckyreward.redis;

import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Response;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisRedirectionException;
import redis.clients.jedis.params.SetParams;

/**
 * Sends the commands of all waiting callers in one pipeline. It has threads of its own, so a lock attempt never waits
 * behind database work, and a caller never waits past its deadline on a pool that is exhausted.
 *
 * <p>A pipeline neither follows a cluster's redirects nor notices that a node has moved. A command sent alone does both,
 * so that is how a redirected command, or a release that failed, goes the second time.
 */
final class LockCommands implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JedisSpinLock.class);
    private static final int THREADS = 2;
    private static final int MAX_BATCH = 512;
    static final String RELEASE =
            "if redis.call('get',KEYS[1])==ARGV[1] then return redis.call('del',KEYS[1]) end return 0";

    private record Command(boolean isSet, String key, String token, Call call, CompletableFuture<Boolean> result)
            implements Batcher.Job {}

    private final UnifiedJedis redis;
    private final long ttlSeconds;
    private final SetParams ifAbsent;
    private final AnyJedis jedis;
    private final RedisRights rights;
    private final Batcher<Command> queue;

    LockCommands(UnifiedJedis redis, String prefix, long ttlSeconds) {
        this.redis = redis;
        this.ttlSeconds = ttlSeconds;
        this.ifAbsent = AnyJedis.ifAbsent(ttlSeconds);
        this.jedis = new AnyJedis(redis);
        this.rights = new RedisRights(redis, prefix, ifAbsent);
        this.queue = new Batcher<>("lucky-reward-redis", THREADS, MAX_BATCH, (batch, from) -> serve(permitted(batch)));
        try {
            rights.require();
        } catch (JedisException e) {
            // Grants, reads and payouts need no Redis, so the node starts without it.
            LOG.warn("Chests and spins will fail until Redis serves the spin lock: {}", e.getMessage());
        }
    }

    /** Whether the key was free, and now holds the token. */
    CompletableFuture<Boolean> set(String key, String token, Call call) {
        Command command = new Command(true, key, token, call, new CompletableFuture<>());
        queue.offer(command);
        return command.result;
    }

    /** A release is worth sending for as long as the key could live, whether or not anyone waits for it. */
    CompletableFuture<Boolean> release(String key, String token) {
        Command command = releaseOf(key, token);
        queue.submit(command);
        return command.result;
    }

    private Command releaseOf(String key, String token) {
        return new Command(false, key, token, Call.within(Duration.ofSeconds(ttlSeconds)), new CompletableFuture<>());
    }

    /** No lock is taken until it is known that it can be released. Returns the commands that are to be sent. */
    private List<Command> permitted(List<Command> batch) {
        try {
            if (batch.stream().anyMatch(Command::isSet)) {
                rights.require();
            }
            return batch;
        } catch (RuntimeException e) {
            learnFrom(e);
            batch.stream().filter(Command::isSet).forEach(command -> command.result.completeExceptionally(e));
            return batch.stream().filter(command -> !command.isSet).toList();
        }
    }

    private void serve(List<Command> batch) {
        List<Command> alone = batch.size() <= 1 ? batch : sendTogether(batch);
        for (int i = 0; i < alone.size(); i++) {
            try {
                alone.get(i).result.complete(sendAlone(alone.get(i)));
            } catch (RuntimeException e) {
                // The rest would each wait out the same time-out.
                alone.subList(i, alone.size()).forEach(command -> fail(command, e));
                return;
            }
        }
    }

    /** Returns the commands that are to be sent again, alone. */
    private List<Command> sendTogether(List<Command> batch) {
        List<Response<?>> replies = new ArrayList<>(batch.size());
        RuntimeException broken = null;
        try {
            jedis.pipeline(pipeline -> batch.forEach(command -> replies.add(
                    command.isSet
                            ? pipeline.set(command.key, command.token, ifAbsent)
                            : pipeline.eval(RELEASE, List.of(command.key), List.of(command.token)))));
        } catch (RuntimeException e) {
            broken = e;
        }
        List<Command> again = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            Command command = batch.get(i);
            try {
                if (broken != null) {
                    throw broken;
                }
                command.result.complete(replies.get(i).get() != null);
            } catch (RuntimeException e) {
                if (command.isSet && !(e instanceof JedisRedirectionException)) {
                    // A cluster's pipeline only logs a lost connection, and leaves the response unset.
                    fail(command, e instanceof JedisException ? e : new JedisException("Redis gave no reply", e));
                } else {
                    again.add(command);
                }
            }
        }
        return again;
    }

    private boolean sendAlone(Command command) {
        if (!command.isSet) {
            return redis.eval(RELEASE, List.of(command.key), List.of(command.token)) != null;
        }
        // The cluster client repeats a command whose reply timed out, and then the key holds this very token.
        return redis.set(command.key, command.token, ifAbsent) != null || command.token.equals(redis.get(command.key));
    }

    private void fail(Command command, RuntimeException failure) {
        learnFrom(failure);
        if (command.isSet) {
            // A SET whose reply was lost may have taken the key.
            queue.submit(releaseOf(command.key, command.token));
        }
        command.result.completeExceptionally(failure);
    }

    private void learnFrom(RuntimeException failure) {
        if (failure instanceof JedisDataException) {
            // Redis answered with an error, so a right may have been taken away.
            rights.forget();
            // The first word is the error's code. A primary that became a replica keeps its connections open.
            if (String.valueOf(failure.getMessage()).startsWith("READONLY")) {
                jedis.reconnect();
            }
        }
    }

    @Override
    public void close() {
        queue.close();
    }
}

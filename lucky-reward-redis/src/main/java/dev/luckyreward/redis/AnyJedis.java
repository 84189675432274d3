package dev.luckyreward.redis;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.commands.PipelineCommands;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.providers.PooledConnectionProvider;

/** The calls that need reflection: their signatures differ between Jedis 5 and 8, or not every client offers them. */
final class AnyJedis {
    private final UnifiedJedis redis;
    private final Method pipelined;
    private final @Nullable Object provider;

    AnyJedis(UnifiedJedis redis) {
        this.redis = redis;
        try {
            this.pipelined = UnifiedJedis.class.getMethod("pipelined");
            Field field = UnifiedJedis.class.getDeclaredField("provider");
            field.setAccessible(true);
            this.provider = field.get(redis);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("lucky-reward needs Jedis 5 or later", e);
        }
    }

    /** {@code NX EX seconds}. */
    static SetParams ifAbsent(long seconds) {
        SetParams params = SetParams.setParams().nx();
        try {
            Method ex = SetParams.class.getMethod("ex", long.class);
            // Jedis 6.0.0 declares it in a class that is not public.
            ex.setAccessible(true);
            ex.invoke(params, seconds);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("lucky-reward needs Jedis 5 or later", e);
        }
        return params;
    }

    /** Sends the commands, and returns once their responses can be read. */
    void pipeline(Consumer<PipelineCommands> commands) {
        try {
            Closeable pipeline = (Closeable) pipelined.invoke(redis);
            try (pipeline) {
                commands.accept((PipelineCommands) pipeline);
            } catch (JedisException e) {
                discardConnection(pipeline);
                throw e;
            }
        } catch (ReflectiveOperationException | IOException e) {
            Throwable cause = e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
            throw new JedisException(cause.getMessage(), cause);
        }
    }

    /** Closes the idle connections of a client for one address. Sentinel and Cluster clients follow a failover unaided. */
    void reconnect() {
        if (provider instanceof PooledConnectionProvider single) {
            single.getPool().clear();
        }
    }

    /** Jedis 5.0 keeps the connection of a pipeline that failed, which would in time empty the host's pool. */
    private static void discardConnection(Closeable pipeline) throws ReflectiveOperationException {
        if (pipeline instanceof Pipeline) {
            Field field = Pipeline.class.getDeclaredField("connection");
            field.setAccessible(true);
            if (field.get(pipeline) instanceof Connection connection && connection.isBroken()) {
                connection.close();
            }
        }
    }
}

package dev.luckyreward.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.redis.JedisSpinLock;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import redis.clients.jedis.RedisClient;

/** The SQL pool and the Redis client, which both sides share. */
final class Servers implements AutoCloseable {
    private static final int SQL_CONNECTIONS = 16;
    /** Enough that the direct port does not queue for Redis. */
    private static final int REDIS_CONNECTIONS = 256;

    final Jdbi jdbi;
    final RedisClient redis;
    final JdbiSpinRepository repository;
    final JedisSpinLock lock;
    private final HikariDataSource pool = new HikariDataSource();

    Servers(String jdbcUrl, String redisUrl, Duration delay) throws IOException, SQLException {
        pool.setJdbcUrl(
                delay.isZero() ? jdbcUrl : "jdbc:" + DelayProxy.before(jdbcUrl.substring("jdbc:".length()), delay));
        pool.setMaximumPoolSize(SQL_CONNECTIONS);
        redis = RedisClient.create(URI.create(delay.isZero() ? redisUrl : DelayProxy.before(redisUrl, delay)));
        redis.getPool().setMaxTotal(REDIS_CONNECTIONS);
        redis.getPool().setMaxIdle(REDIS_CONNECTIONS);
        LuckyRewardSchema.migrate(pool);
        jdbi = Jdbi.create(pool);
        repository = JdbiSpinRepository.create(pool);
        lock = JedisSpinLock.create(redis);
        describe();
    }

    /** Prints what the figures depend on, durability above all. */
    private void describe() throws SQLException {
        jdbi.useHandle(handle -> {
            var database = handle.getConnection().getMetaData();
            boolean postgres = database.getDatabaseProductName().equals("PostgreSQL");
            List<String> durability = postgres
                    ? List.of("current_setting('fsync')", "current_setting('synchronous_commit')")
                    : List.of("@@innodb_flush_log_at_trx_commit", "@@log_bin", "@@sync_binlog");
            System.out.printf(
                    "%s %s, Java %s, %d cores%n",
                    database.getDatabaseProductName(),
                    database.getDatabaseProductVersion(),
                    Runtime.version(),
                    Runtime.getRuntime().availableProcessors());
            durability.forEach(setting -> System.out.printf(
                    "  %s = %s%n",
                    setting,
                    handle.select("SELECT " + setting).mapTo(String.class).one()));
        });
        long start = System.nanoTime();
        for (int i = 0; i < 500; i++) {
            redis.ping();
        }
        System.out.printf("  a round trip to Redis takes %.2f ms%n", (System.nanoTime() - start) / 1e6 / 500);
    }

    /** Past every stored player, so that a run shares no rows with an earlier one. */
    long firstFreeUid() {
        return jdbi.withHandle(handle -> handle.select("SELECT COALESCE(MAX(uid), 0) + 1 FROM lucky_reward_player")
                .mapTo(Long.class)
                .one());
    }

    @Override
    public void close() {
        lock.close();
        repository.close();
        redis.close();
        pool.close();
    }
}

package dev.luckyreward.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.redis.JedisSpinLock;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import redis.clients.jedis.RedisClient;

/** A new database, which is dropped at exit, and Redis. */
final class Servers implements AutoCloseable {
    static final int SQL_CONNECTIONS = 16;
    /** Enough that the baseline does not queue for Redis. */
    private static final int REDIS_CONNECTIONS = 256;

    private static final long UIDS_PER_SIDE = 100_000_000;

    final boolean postgres;
    final RedisClient redis;
    final JdbiSpinRepository repository;
    final JedisSpinLock lock;

    private final Options options;
    private final String serverUrl;
    private final String directUrl;
    private final String url;
    /** To the database and to Redis; none unless the run needs them. */
    private final List<Link> links;

    private final HikariDataSource pool;
    private final List<Runnable> closeNodes = new ArrayList<>();
    /** Random, so that two runs on one Redis do not meet on a lock. */
    private long nextUid = ThreadLocalRandom.current().nextLong(1, 10_000) * 10 * UIDS_PER_SIDE;

    Servers(String jdbcUrl, String redisUrl, Options options) throws IOException, SQLException {
        this.options = options;
        postgres = jdbcUrl.startsWith("jdbc:postgresql:");
        serverUrl = jdbcUrl;
        directUrl = createDatabase();
        links = options.needsProxy() ? List.of(new Link(directUrl), new Link(redisUrl)) : List.of();
        url = links.isEmpty() ? directUrl : links.get(0).url;
        redis = RedisClient.create(URI.create(links.isEmpty() ? redisUrl : links.get(1).url));
        redis.getPool().setMaxTotal(REDIS_CONNECTIONS);
        redis.getPool().setMaxIdle(REDIS_CONNECTIONS);
        pool = newPool();
        LuckyRewardSchema.migrate(pool);
        repository = JdbiSpinRepository.create(pool);
        lock = JedisSpinLock.create(redis);
        describe();
    }

    /** The URL of a further database, which is dropped at exit. */
    String createDatabase() {
        String name =
                "lucky_bench_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        Jdbi server = Jdbi.create(serverUrl);
        server.useHandle(handle -> handle.execute("CREATE DATABASE " + name));
        String drop = "DROP DATABASE " + name + (postgres ? " WITH (FORCE)" : "");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> server.useHandle(handle -> handle.execute(drop))));
        return serverUrl.replaceFirst("(//[^/?]+)[^?]*", "$1/" + name);
    }

    /** Each side has a pool of its own, with the same settings. The caller closes it. */
    HikariDataSource newPool() {
        HikariDataSource made = new HikariDataSource();
        made.setJdbcUrl(url);
        made.setMaximumPoolSize(SQL_CONNECTIONS);
        made.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        made.addDataSourceProperty(postgres ? "reWriteBatchedInserts" : "rewriteBatchedStatements", "true");
        if (!postgres && options.tunedDriver()) {
            List.of("useServerPrepStmts", "cachePrepStmts", "useLocalSessionState")
                    .forEach(name -> made.addDataSourceProperty(name, "true"));
            made.addDataSourceProperty("prepStmtCacheSize", "250");
            made.addDataSourceProperty("prepStmtCacheSqlLimit", "2048");
        }
        return made;
    }

    /** A further node, which shares only the pools with the first. */
    LuckyReward newNode() {
        JdbiSpinRepository itsRepository = JdbiSpinRepository.create(pool);
        JedisSpinLock itsLock = JedisSpinLock.create(redis);
        closeNodes.add(itsLock::close);
        closeNodes.add(itsRepository::close);
        return LuckyReward.builder(itsRepository, itsLock).build();
    }

    /** Prints what the figures depend on, durability above all. */
    private void describe() throws SQLException {
        try (Handle handle = Jdbi.open(directUrl)) {
            var database = handle.getConnection().getMetaData();
            System.out.printf(
                    "%s %s, Java %s, %d cores%n",
                    database.getDatabaseProductName(),
                    database.getDatabaseProductVersion(),
                    Runtime.version(),
                    Runtime.getRuntime().availableProcessors());
            List<String> settings = postgres
                    ? List.of(
                            "current_setting('fsync')",
                            "current_setting('synchronous_commit')",
                            "current_setting('shared_buffers')")
                    : List.of(
                            "@@innodb_flush_log_at_trx_commit",
                            "@@log_bin",
                            "@@sync_binlog",
                            "@@innodb_buffer_pool_size");
            for (String setting : settings) {
                System.out.printf(
                        "  %s = %s%n",
                        setting,
                        handle.select("SELECT " + setting).mapTo(String.class).one());
            }
        }
    }

    long reserveUids() {
        nextUid += UIDS_PER_SIDE;
        return nextUid;
    }

    /** A connection outside the pools. */
    Connection connect() throws SQLException {
        return DriverManager.getConnection(directUrl);
    }

    long databaseRequests() {
        return links.get(0).requests.sum();
    }

    /** Measures with the network as slow as the options ask. Seeding and the check of the books are spared that. */
    void onSlowNetwork(Runnable measurement) {
        slowDown(options.delay(), options.linkBytesPerSecond());
        try {
            measurement.run();
        } finally {
            slowDown(Duration.ZERO, 0);
        }
    }

    private void slowDown(Duration delay, long databaseBytesPerSecond) {
        links.forEach(link -> link.delay = delay);
        links.stream().findFirst().ifPresent(database -> database.bytesPerSecond = databaseBytesPerSecond);
    }

    @Override
    public void close() {
        closeNodes.forEach(Runnable::run);
        lock.close();
        repository.close();
        redis.close();
        pool.close();
    }
}

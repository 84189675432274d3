package dev.luckyreward.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.redis.JedisSpinLock;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.RedisSentinelClient;
import redis.clients.jedis.UnifiedJedis;

/** A host in a JVM of its own. It answers each line of its input, which {@link Node} writes, and ends with it. */
final class GameServer {
    static final String MASTER = "locks";
    static final String DONE = "done ";

    private static final int POOL_SIZE = 6;

    /** Where the lock lives. */
    enum Locks {
        IN_PROCESS,
        REDIS,
        SENTINEL,
        CLUSTER
    }

    private final Deque<AutoCloseable> owned = new ArrayDeque<>();
    private final Deque<AutoCloseable> borrowed = new ArrayDeque<>();
    private Journal.Writer journal;
    private DataSource pool;
    private UnifiedJedis redis;
    private Duration deadline;
    private Players players;

    private GameServer() {}

    public static void main(String[] arguments) throws Exception {
        GameServer server = new GameServer();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                System.out.println(DONE + server.obey(List.of(line.split("\t", -1))));
            }
        } catch (Exception e) {
            LoggerFactory.getLogger(GameServer.class).error("The game server gives up", e);
            System.out.println(e + ", caused by " + e.getCause());
        } finally {
            System.exit(0);
        }
    }

    private String obey(List<String> order) throws Exception {
        switch (order.get(0)) {
            case "connect" -> connect(order);
            case "start" -> {
                return start();
            }
            case "load" -> players.startLoad();
            case "play" -> {
                for (int i = 2; i < order.size(); i += 2) {
                    players.play(order.get(i), Kind.valueOf(order.get(1)), Long.parseLong(order.get(i + 1)));
                }
            }
            case "exhaust-sql" -> {
                while (borrowed.size() < POOL_SIZE) {
                    borrowed.push(pool.getConnection());
                }
            }
            case "exhaust-redis" -> {
                var connections = ((RedisClient) redis).getPool();
                while (borrowed.size() < connections.getMaxTotal()) {
                    borrowed.push(connections.getResource());
                }
            }
            case "give-back" -> closeAll(borrowed);
            case "rest" -> players.stop();
            case "disconnect" -> closeAll(owned);
            default -> throw new IllegalArgumentException("Unknown order: " + order);
        }
        return "";
    }

    private void connect(List<String> order) throws Exception {
        journal = own(new Journal.Writer(order.get(1)));
        pool = open(order.get(2), POOL_SIZE);
        own((AutoCloseable) pool);
        pool.getConnection().close();
        deadline = Duration.parse(order.get(3));
        HostAndPort address = new HostAndPort(Machine.LOOPBACK, Integer.parseInt(order.get(5)));
        redis = switch (Locks.valueOf(order.get(4))) {
            case IN_PROCESS -> null;
            case REDIS -> own(RedisClient.create(address));
            case SENTINEL ->
                own(RedisSentinelClient.builder()
                        .masterName(MASTER)
                        .sentinels(Set.of(address))
                        .build());
            case CLUSTER -> own(RedisClusterClient.create(address));
        };
    }

    /** A pool on a JDBC URL, or else ShardingSphere from the file of that name. Either must be closed. */
    static DataSource open(String url, int poolSize) throws Exception {
        if (!url.startsWith("jdbc:")) {
            return Shards.open(Path.of(url));
        }
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(poolSize);
        // By default the pool spends five seconds on each connection that has gone silent.
        pool.setValidationTimeout(1_000);
        return pool;
    }

    /** Returns when the migration began and ended. */
    private String start() {
        long began = System.currentTimeMillis();
        LuckyRewardSchema.migrate(pool);
        long ended = System.currentTimeMillis();
        SpinLock lock = redis == null
                ? SpinLock.inProcess()
                : own(JedisSpinLock.create(redis, Node.LOCK_PREFIX, deadline.plusSeconds(2)));
        SpinEngine engine = SpinEngine.builder(Wheel.CAMPAIGN, own(JdbiSpinRepository.create(pool)), lock)
                .deadline(deadline)
                .build();
        own(engine.payouts(this::pay)
                .concurrency(32)
                .lease(Duration.ofSeconds(2))
                .maxAttempts(1_000)
                .backoff(Duration.ofMillis(100), Duration.ofSeconds(1))
                .build()
                .start());
        players = new Players(engine, journal);
        return began + " " + ended;
    }

    /** For some players the wallet credits and then fails, so that every scenario has payouts that come twice. */
    private void pay(Payout payout) throws IOException {
        journal.paid(payout);
        if (payout.attempts() == 1 && payout.uid() % 4 == 0) {
            throw new IOException("The wallet's reply was lost");
        }
    }

    private <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    private static void closeAll(Deque<AutoCloseable> resources) throws Exception {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }
}

package dev.luckyreward.faults;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis or a Sentinel that keeps no keys over a restart. */
final class RedisServer implements AutoCloseable {
    private static final JedisClientConfig CLIENT = DefaultJedisClientConfig.builder()
            .serverDefaultProtocol()
            .timeoutMillis(30_000)
            .build();

    final int port;
    private final Child process;

    private RedisServer(String program, String... configuration) throws Exception {
        port = Machine.freePort();
        Path home = Machine.directory(program);
        List<String> lines = new ArrayList<>(List.of("bind " + Machine.LOOPBACK, "port " + port, "save \"\""));
        lines.addAll(List.of(configuration));
        Path file = Files.write(home.resolve("redis.conf"), lines);
        process = new Child(program, home, List.of(Machine.program(program, program), file.toString()));
        start();
    }

    static RedisServer with(String... configuration) throws Exception {
        return new RedisServer("redis-server", configuration);
    }

    static RedisServer sentinelOf(RedisServer master) throws Exception {
        return new RedisServer(
                "redis-sentinel",
                "sentinel monitor " + GameServer.MASTER + " " + Machine.LOOPBACK + " " + master.port + " 1",
                "sentinel down-after-milliseconds " + GameServer.MASTER + " 2000",
                "sentinel failover-timeout " + GameServer.MASTER + " 5000");
    }

    void start() throws Exception {
        process.start(() -> {
            try {
                return ask(Jedis::ping).equals("PONG");
            } catch (JedisException e) {
                return false;
            }
        });
    }

    void kill() {
        process.kill();
    }

    <T> T ask(Function<Jedis, T> question) {
        try (Jedis jedis = new Jedis(Machine.LOOPBACK, port, CLIENT)) {
            return question.apply(jedis);
        }
    }

    @Override
    public void close() {
        kill();
    }
}

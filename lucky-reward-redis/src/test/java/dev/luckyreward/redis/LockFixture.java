package dev.luckyreward.redis;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import redis.clients.jedis.RedisClient;

/** A lock that reaches Redis through a wiretap, and a client that reaches it directly. */
abstract class LockFixture {
    final String prefix = Attempts.uniquePrefix();
    final WatchedEngine game = new WatchedEngine();
    RedisWiretap wire;
    RedisClient client;
    RedisClient server;
    JedisSpinLock lock;

    @BeforeEach
    void connect() throws IOException {
        wire = new RedisWiretap();
        client = RedisClient.create(wire.uri());
        server = RedisClient.create(TestRedis.uri());
        lock = JedisSpinLock.create(client, prefix, Attempts.LONG_TTL);
        game.seat(1);
    }

    @AfterEach
    void disconnect() throws IOException {
        lock.close();
        client.close();
        server.close();
        wire.close();
    }

    Set<String> heldKeys(long players) {
        return LongStream.rangeClosed(0, players)
                .mapToObj(uid -> prefix + uid)
                .filter(server::exists)
                .collect(Collectors.toSet());
    }
}

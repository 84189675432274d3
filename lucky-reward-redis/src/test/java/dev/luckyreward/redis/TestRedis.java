package dev.luckyreward.redis;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.slf4j.LoggerFactory;
import org.testcontainers.containers.GenericContainer;
import redis.embedded.RedisServer;

/**
 * A real Redis server for tests.
 *
 * <p>It comes from {@code TEST_REDIS_URL} if that is set, else from Docker if it can run one, else from an embedded build.
 * It starts on first use and stops when the JVM exits. Other JVMs may share it, so a test keeps to a key prefix of its
 * own and never flushes.
 */
public final class TestRedis {
    private static final String VARIABLE = "TEST_REDIS_URL";
    private static final String LOOPBACK = "127.0.0.1";
    private static final int CONTAINER_PORT = 6379;

    // A FutureTask runs once and keeps its failure, so a server that cannot start is not tried again by every test.
    private static final FutureTask<URI> SERVER = new FutureTask<>(TestRedis::findServer);

    private TestRedis() {}

    /** Returns the server's address. */
    public static URI uri() {
        SERVER.run();
        try {
            return SERVER.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("No Redis server; set " + VARIABLE + " to use your own", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while Redis was starting", e);
        }
    }

    private static URI findServer() throws IOException {
        String url = System.getenv(VARIABLE);
        if (url != null && !url.isBlank()) {
            return announce(VARIABLE, url);
        }
        Optional<String> container = Containers.start(new GenericContainer<>("redis:7"), CONTAINER_PORT);
        if (container.isPresent()) {
            return announce("Testcontainers", "redis://" + container.get());
        }
        return announce("the embedded build", embedded().uri().toString());
    }

    private static URI announce(String source, String url) {
        LoggerFactory.getLogger(TestRedis.class).info("Redis tests use the server from {}", source);
        return URI.create(url);
    }

    /** An embedded server. Its library stops it when the JVM exits. */
    record Embedded(RedisServer server, URI uri) {}

    /** Starts a server that no other test uses, so that its settings may be changed. */
    static Embedded embedded() throws IOException {
        int port = freePort();
        RedisServer server = RedisServer.newRedisServer()
                .bind(LOOPBACK)
                .port(port)
                .setting("save \"\"")
                .build();
        server.start();
        return new Embedded(server, URI.create("redis://" + LOOPBACK + ":" + port));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}

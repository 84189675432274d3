package dev.luckyreward.redis;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.slf4j.LoggerFactory;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import redis.embedded.RedisServer;

/**
 * A real Redis server for tests.
 *
 * <p>It comes from {@code TEST_REDIS_URL} if that is set, else from Docker if it answers, else from an embedded build.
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
        if (DockerClientFactory.instance().isDockerAvailable()) {
            return announce("Testcontainers", startContainer());
        }
        return announce("the embedded build", startEmbedded());
    }

    private static URI announce(String source, String url) {
        LoggerFactory.getLogger(TestRedis.class).info("Redis tests use the server from {}", source);
        return URI.create(url);
    }

    private static String startContainer() {
        PortBinding loopback = new PortBinding(Ports.Binding.bindIp(LOOPBACK), ExposedPort.tcp(CONTAINER_PORT));
        GenericContainer<?> container = new GenericContainer<>("redis:7");
        container
                .withExposedPorts(CONTAINER_PORT)
                .withCreateContainerCmdModifier(
                        command -> command.getHostConfig().withPortBindings(loopback))
                .start();
        return "redis://" + container.getHost() + ":" + container.getMappedPort(CONTAINER_PORT);
    }

    // The library registers the shutdown hook that stops it.
    private static String startEmbedded() throws IOException {
        int port = freePort();
        RedisServer.newRedisServer()
                .bind(LOOPBACK)
                .port(port)
                .setting("save \"\"")
                .build()
                .start();
        return "redis://" + LOOPBACK + ":" + port;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}

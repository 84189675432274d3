package dev.luckyreward.redis;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** Starts test servers in Docker, on loopback only. Testcontainers removes them when the JVM exits. */
public final class Containers {
    private static final Logger LOG = LoggerFactory.getLogger(Containers.class);
    private static final String LOOPBACK = "127.0.0.1";

    private Containers() {}

    /** Returns the server's {@code host:port}, or nothing if Docker cannot provide it on this machine. */
    public static Optional<String> start(GenericContainer<?> container, int port) {
        DockerClientFactory docker = DockerClientFactory.instance();
        if (!docker.isDockerAvailable()) {
            return Optional.empty();
        }
        PortBinding binding = new PortBinding(Ports.Binding.bindIp(LOOPBACK), ExposedPort.tcp(port));
        return startOn(docker.dockerHostIpAddress(), () -> {
            container
                    .withExposedPorts(port)
                    .withCreateContainerCmdModifier(
                            command -> command.getHostConfig().withPortBindings(binding))
                    .withStartupTimeout(Duration.ofMinutes(3))
                    .start();
            return container.getMappedPort(port);
        });
    }

    /** @param container pulls and starts a container, and returns the port that it listens on */
    static Optional<String> startOn(String dockerHost, IntSupplier container) {
        if (!Set.of("localhost", LOOPBACK).contains(dockerHost)) {
            LOG.warn("Docker is not used: it runs on {}, whose loopback cannot be reached from here", dockerHost);
            return Optional.empty();
        }
        try {
            return Optional.of(LOOPBACK + ":" + container.getAsInt());
        } catch (RuntimeException e) {
            LOG.warn("Docker is not used: it could not pull or start the server", e);
            return Optional.empty();
        }
    }
}

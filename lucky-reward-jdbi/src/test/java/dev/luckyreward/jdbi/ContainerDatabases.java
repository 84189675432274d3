package dev.luckyreward.jdbi;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** Starts database servers in Docker and returns their JDBC URLs. Testcontainers removes them when the JVM exits. */
final class ContainerDatabases {
    private ContainerDatabases() {}

    static String postgresql() {
        GenericContainer<?> container = new GenericContainer<>("postgres:17");
        container.addEnv("POSTGRES_PASSWORD", "test");
        container.setCommand("postgres", "-c", "max_connections=500");
        // The image starts a temporary server first, which logs the same line.
        container.setWaitStrategy(Wait.forLogMessage(".*database system is ready to accept connections.*\\s", 2));
        return "jdbc:postgresql://" + start(container, 5432) + "/postgres?user=postgres&password=test";
    }

    static String mysql() {
        GenericContainer<?> container = new GenericContainer<>("mysql:8.4");
        container.addEnv("MYSQL_ROOT_PASSWORD", "test");
        container.setCommand("--max-connections=500");
        // The image's temporary server logs port 0, and the X plugin logs 33060.
        container.setWaitStrategy(Wait.forLogMessage(".*ready for connections.*port: 3306\\b.*\\s", 1));
        return "jdbc:mysql://" + start(container, 3306) + "/?user=root&password=test";
    }

    private static String start(GenericContainer<?> container, int port) {
        PortBinding loopback = new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(port));
        container
                .withExposedPorts(port)
                .withCreateContainerCmdModifier(
                        command -> command.getHostConfig().withPortBindings(loopback))
                .withStartupTimeout(Duration.ofMinutes(3))
                .start();
        return container.getHost() + ":" + container.getMappedPort(port);
    }
}

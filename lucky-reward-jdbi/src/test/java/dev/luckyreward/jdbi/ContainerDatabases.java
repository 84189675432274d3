package dev.luckyreward.jdbi;

import dev.luckyreward.redis.Containers;
import java.util.Optional;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** Starts database servers in Docker and returns their JDBC URLs, or nothing if Docker cannot run them. */
final class ContainerDatabases {
    private ContainerDatabases() {}

    static Optional<String> postgresql() {
        GenericContainer<?> container = new GenericContainer<>("postgres:17");
        container.addEnv("POSTGRES_PASSWORD", "test");
        container.setCommand("postgres", "-c", "max_connections=500");
        // The image starts a temporary server first, which logs the same line.
        container.setWaitStrategy(Wait.forLogMessage(".*database system is ready to accept connections.*\\s", 2));
        return Containers.start(container, 5432)
                .map(address -> "jdbc:postgresql://" + address + "/postgres?user=postgres&password=test");
    }

    static Optional<String> mysql() {
        GenericContainer<?> container = new GenericContainer<>("mysql:8.4");
        container.addEnv("MYSQL_ROOT_PASSWORD", "test");
        container.setCommand("--max-connections=500");
        // The image's temporary server logs port 0, and the X plugin logs 33060.
        container.setWaitStrategy(Wait.forLogMessage(".*ready for connections.*port: 3306\\b.*\\s", 1));
        return Containers.start(container, 3306)
                .map(address -> "jdbc:mysql://" + address + "/?user=root&password=test");
    }
}

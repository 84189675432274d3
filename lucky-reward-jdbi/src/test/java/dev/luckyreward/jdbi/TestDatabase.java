package dev.luckyreward.jdbi;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.slf4j.LoggerFactory;

/**
 * Empty databases on real servers.
 *
 * <p>A server comes from {@code TEST_POSTGRESQL_URL} or {@code TEST_MYSQL_URL} if that is set, else from Docker if it
 * can run one, else from an embedded build. It starts on first use and stops when the JVM exits. A URL from the environment
 * must carry the credentials of a user who may create databases; several JVMs may share it.
 */
public enum TestDatabase {
    POSTGRESQL,
    /** MySQL or MariaDB, through the driver that the URL names. The embedded build is MariaDB. */
    MYSQL,
    SQLITE;

    private static final int POOL_SIZE = 8;

    // A FutureTask runs once and keeps its failure, so a server that cannot start is not tried again by every test.
    @SuppressWarnings("ImmutableEnumChecker")
    private final FutureTask<DatabaseServer> server = new FutureTask<>(this::findServer);

    /** Creates an empty database that is dropped when the JVM exits, and returns its JDBC URL with credentials. */
    public String freshUrl() {
        return this == SQLITE ? SqliteFiles.create() : server().createDatabase();
    }

    /** Returns a pool of eight connections to a {@linkplain #freshUrl() fresh database}. The caller closes it. */
    public HikariDataSource freshPool() {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(freshUrl());
        config.setMaximumPoolSize(POOL_SIZE);
        return new HikariDataSource(config);
    }

    private DatabaseServer server() {
        server.run();
        try {
            return server.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(
                    "No " + this + " server; set " + variable() + " to use your own", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while " + this + " was starting", e);
        }
    }

    private DatabaseServer findServer() throws Exception {
        String url = System.getenv(variable());
        if (url != null && !url.isBlank()) {
            return announce(variable(), DatabaseServer.shared(url));
        }
        Optional<String> container = this == POSTGRESQL ? ContainerDatabases.postgresql() : ContainerDatabases.mysql();
        if (container.isPresent()) {
            return announce("Testcontainers", DatabaseServer.disposable(container.get()));
        }
        String embedded = this == POSTGRESQL ? EmbeddedDatabases.postgresql() : EmbeddedDatabases.mariadb();
        return announce("the embedded build", DatabaseServer.disposable(embedded));
    }

    private DatabaseServer announce(String source, DatabaseServer found) {
        LoggerFactory.getLogger(TestDatabase.class).info("{} tests use {} from {}", this, found.product(), source);
        return found;
    }

    private String variable() {
        return "TEST_" + name() + "_URL";
    }
}

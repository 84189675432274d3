package dev.luckyreward.jdbi;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Creates and drops databases on a running PostgreSQL, MySQL or MariaDB server. */
final class DatabaseServer {
    private static final Pattern URL =
            Pattern.compile("(?<address>jdbc:(?:postgresql|mysql|mariadb)://[^/?]+)(?:/[^?]*)?(?<options>\\?.*)?");

    private final String adminUrl;
    private final String address;
    private final String options;
    private final Queue<String> created = new ConcurrentLinkedQueue<>();

    private DatabaseServer(String adminUrl) {
        Matcher parts = URL.matcher(adminUrl);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "Expected a URL like jdbc:<postgresql|mysql|mariadb>://host:port/database?user=...&password=...");
        }
        this.adminUrl = adminUrl;
        this.address = parts.group("address");
        this.options = parts.group("options") == null ? "" : parts.group("options");
    }

    /** A server that ends with this JVM and takes its databases along. */
    static DatabaseServer disposable(String adminUrl) {
        return new DatabaseServer(adminUrl);
    }

    /** A server that outlives this JVM, so the databases made here are dropped at exit. */
    static DatabaseServer shared(String adminUrl) {
        DatabaseServer server = new DatabaseServer(adminUrl);
        Runtime.getRuntime().addShutdownHook(new Thread(server::dropCreated, "drop-test-databases"));
        return server;
    }

    String product() {
        try (Connection connection = DriverManager.getConnection(adminUrl)) {
            DatabaseMetaData metaData = connection.getMetaData();
            return metaData.getDatabaseProductName() + " " + metaData.getDatabaseProductVersion();
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot reach the database server", e);
        }
    }

    String createDatabase() {
        String name = "lucky_test_" + UUID.randomUUID().toString().replace("-", "");
        try {
            // template0 admits no connections, so no other client can make the copy fail.
            execute("CREATE DATABASE " + name + (isPostgresql() ? " TEMPLATE template0" : ""));
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create a test database", e);
        }
        created.add(name);
        return address + "/" + name + options;
    }

    // A connection that a test left open must not hold up the exit.
    private void dropCreated() {
        for (String name : created) {
            try {
                if (isPostgresql()) {
                    execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
                } else {
                    execute("SET SESSION lock_wait_timeout = 2", "DROP DATABASE IF EXISTS " + name);
                }
            } catch (SQLException e) {
                LoggerFactory.getLogger(TestDatabase.class).warn("Left {} behind: {}", name, e.toString());
            }
        }
    }

    private void execute(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(adminUrl);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private boolean isPostgresql() {
        return address.startsWith("jdbc:postgresql:");
    }
}

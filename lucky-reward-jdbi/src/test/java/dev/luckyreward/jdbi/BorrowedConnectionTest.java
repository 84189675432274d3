package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.UnavailableException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** HikariCP resets much of a connection by itself, so these tests lend one through a pool that resets nothing. */
class BorrowedConnectionTest {
    static Stream<Arguments> hosts() {
        return Stream.of("postgresql", "mysql", "mariadb", "sqlite")
                .flatMap(driver -> Stream.of(Arguments.of(driver, true), Arguments.of(driver, false)));
    }

    @ParameterizedTest(name = "{0}, autocommit {1}")
    @MethodSource("hosts")
    void aConnectionGoesBackAsItCameAfterEveryKindOfWork(String driver, boolean autoCommit) throws Exception {
        try (Connection connection = DriverManager.getConnection(url(driver))) {
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            connection.setNetworkTimeout(Runnable::run, 77_000);
            connection.setAutoCommit(autoCommit);
            DataSource pool = lending(connection);
            Map<String, Object> before = state(pool, driver);

            try (JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
                SpinEngine engine = SpinEngine.builder(
                                Rig.campaign("wheel-" + UUID.randomUUID()).build(), repository, Rig.NO_LOCK)
                        .deadline(Caller.PATIENCE)
                        .build();
                List<Runnable> work = List.of(
                        () -> engine.grant(1, Grant.kept("order", 2)),
                        () -> assertThatThrownBy(() -> engine.spin(1, "test"))
                                .isInstanceOf(SpinRejectedException.class),
                        () -> engine.openChest(1, "test"),
                        () -> assertThatThrownBy(() -> engine.spin(1, SharedSchema.POISON))
                                .isInstanceOf(UnavailableException.class),
                        () -> engine.status(1),
                        () -> engine.operator().reconcile(),
                        () -> engine.operator().erase(1));
                for (Runnable step : work) {
                    step.run();
                    assertThat(state(pool, driver)).isEqualTo(before);
                }
            }
        }
    }

    private static String url(String driver) {
        return switch (driver) {
            case "postgresql" -> SharedSchema.url(TestDatabase.POSTGRESQL);
            case "sqlite" -> SharedSchema.url(TestDatabase.SQLITE);
            default -> SharedSchema.throughDriver(driver, SharedSchema.url(TestDatabase.MYSQL));
        };
    }

    private static DataSource lending(Connection connection) {
        Semaphore free = new Semaphore(1, true);
        return Spy.on(DataSource.class, connection, borrow -> {
            free.acquire();
            return Spy.on(Connection.class, connection, call -> {
                if (!call.is("close")) {
                    return call.proceed();
                }
                free.release();
                return null;
            });
        });
    }

    private static Map<String, Object> state(DataSource pool, String driver) throws SQLException {
        Map<String, Object> state = new TreeMap<>();
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            state.put("autocommit", connection.getAutoCommit());
            state.put("network time-out", connection.getNetworkTimeout());
            if (driver.equals("mysql") || driver.equals("mariadb")) {
                // Refused inside a transaction, so this fails if one was left open.
                statement.execute("SET TRANSACTION READ WRITE");
            }
            try (ResultSet settings = statement.executeQuery(settings(driver))) {
                while (settings.next()) {
                    state.put(settings.getString(1), settings.getString(2));
                }
            }
            state.put("isolation", connection.getTransactionIsolation());
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        }
        return state;
    }

    private static String settings(String driver) {
        return switch (driver) {
            case "postgresql" ->
                "SELECT name, setting FROM pg_settings WHERE name NOT LIKE 'plpgsql.%'"
                        + " UNION ALL SELECT 'tables locked',"
                        + " CAST(COUNT(*) AS TEXT) FROM pg_locks WHERE pid = pg_backend_pid()"
                        + " AND CAST(CAST(relation AS regclass) AS TEXT) LIKE 'lucky%'";
            case "sqlite" ->
                "SELECT 'busy', timeout FROM pragma_busy_timeout"
                        + " UNION ALL SELECT 'synchronous', synchronous FROM pragma_synchronous";
            default -> "SHOW SESSION VARIABLES WHERE Variable_name REGEXP 'timeout|isolation|autocommit|mode|zone'";
        };
    }
}

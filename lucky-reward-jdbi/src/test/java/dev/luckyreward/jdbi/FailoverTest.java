package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.UnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a failover the pool's connections lead to a server that is now read-only, and only new ones can write. */
class FailoverTest {
    private static final int POOL = 16;

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mysql", "mariadb"})
    void noSpinOrPayoutFailsOnAPoolOfReadOnlyConnections(String driver) throws SQLException {
        try (Rig rig = rig(driver)) {
            rig.seat(1);

            onEveryConnection(rig, makeReadOnly(driver));
            rig.assertStored(1, rig.engine.spin(1, "test"));

            onEveryConnection(rig, makeReadOnly(driver));
            assertThat(rig.payEverything()).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mysql"})
    void druidLetsGoOfReadOnlyConnectionsToo(String driver) throws SQLException {
        try (Rig rig = new Rig(url(driver), "", config -> config.setMaximumPoolSize(POOL), Druid.with(""))) {
            rig.seat(1);

            onEveryConnection(rig, makeReadOnly(driver));

            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    /** These come from settings of the whole server, which other tests share, so a trigger raises them here. */
    @ParameterizedTest
    @ValueSource(ints = {1290, 1836})
    void theCodesOfAReadOnlyMySqlServerCountToo(int code) throws SQLException {
        String url = SharedSchema.migrated(TestDatabase.MYSQL.freshUrl());
        SharedSchema.execute(
                url,
                "CREATE TRIGGER demoted BEFORE INSERT ON lucky_reward_spin_record FOR EACH ROW"
                        + " IF @demoted THEN SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = " + code + "; END IF");
        try (Rig rig = new Rig(url, config -> config.setMaximumPoolSize(POOL))) {
            rig.seat(1);
            onEveryConnection(rig, "SET @demoted = 1");

            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    /** A pool gives a thread the connection that it had last, so a reader could stay on the old server. */
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mysql", "mariadb"})
    void connectionsThatOnlyReadsUseAreDiscardedToo(String driver) throws SQLException {
        try (Rig rig = rig(driver)) {
            rig.seat(1);
            onEveryConnection(rig, makeReadOnly(driver));
            rig.engine.spin(1, "test");
            List<Connection> demoted = onEveryConnection(rig, makeReadOnly(driver));

            boolean discarded = Caller.within(Duration.ofSeconds(10), () -> {
                assertThat(rig.engine.status(1).keptSpins()).isEqualTo(Rig.SPINS - 1);
                return demoted.stream().filter(FailoverTest::isClosed).count() >= 3;
            });

            assertThat(discarded).isTrue();
        }
    }

    @Test
    void whileNoConnectionCanWriteTheFaultSaysSoAndReadsGoOn() throws SQLException {
        String url = SharedSchema.migrated(TestDatabase.POSTGRESQL.freshUrl());
        try (Rig rig = new Rig(url, config -> {})) {
            rig.seat(1);
            String name = rig.sql.getConnection().getCatalog();
            rig.sql.execute("ALTER DATABASE " + name + " SET default_transaction_read_only = on");
            rig.wire.awaitEveryConnection();
            rig.pool.getHikariPoolMXBean().softEvictConnections();

            assertThatThrownBy(() -> rig.engine.spin(1, "test"))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("read-only");
            assertThat(rig.engine.status(1).keptSpins()).isEqualTo(Rig.SPINS);
        }
    }

    private static Rig rig(String driver) {
        return new Rig(url(driver), config -> config.setMaximumPoolSize(POOL));
    }

    private static String url(String driver) {
        return driver.equals("postgresql")
                ? SharedSchema.url(TestDatabase.POSTGRESQL)
                : SharedSchema.throughDriver(driver, SharedSchema.url(TestDatabase.MYSQL));
    }

    private static String makeReadOnly(String driver) {
        return "SET SESSION " + (driver.equals("postgresql") ? "CHARACTERISTICS AS " : "") + "TRANSACTION READ ONLY";
    }

    /** Fills the pool, runs the statement on each connection, and returns the driver's own connections. */
    private static List<Connection> onEveryConnection(Rig rig, String sql) throws SQLException {
        List<Connection> borrowed = new ArrayList<>();
        List<Connection> physical = new ArrayList<>();
        while (borrowed.size() < POOL) {
            borrowed.add(rig.lent.getConnection());
        }
        for (Connection connection : borrowed) {
            try (connection;
                    Statement statement = connection.createStatement()) {
                statement.execute(sql);
                physical.add(connection.unwrap(Connection.class));
            }
        }
        return physical;
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}

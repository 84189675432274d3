package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQLite's driver cannot abort a connection, and no pool notices one that has lost track of its transaction. */
class SqliteRecoveryTest {
    @ParameterizedTest(name = "autocommit {0}")
    @ValueSource(booleans = {true, false})
    void serviceResumesAfterSqliteRolledBackByItself(boolean autoCommit) {
        String url = SharedSchema.migrated(TestDatabase.SQLITE.freshUrl());
        try (Rig rig = new Rig(url, config -> {
            config.setMaximumPoolSize(1);
            config.setAutoCommit(autoCommit);
        })) {
            rig.seat(1);
            // A full disk makes SQLite roll the whole transaction back by itself, as this trigger does.
            SharedSchema.execute(
                    url,
                    "CREATE TRIGGER disk_full BEFORE INSERT ON lucky_reward_spin_record"
                            + " BEGIN SELECT RAISE(ROLLBACK, 'full'); END");
            assertThatThrownBy(() -> rig.engine.spin(1, "test")).isInstanceOf(UnavailableException.class);

            SharedSchema.execute(url, "DROP TRIGGER disk_full");

            rig.assertStored(1, rig.engine.spin(1, "test"));
            rig.assertBalanced();
        }
    }

    @Test
    void serviceResumesAfterAnImmediateTransactionCouldNotBegin() throws SQLException {
        String url = SharedSchema.url(TestDatabase.SQLITE);
        try (Rig rig =
                new Rig(url, "transaction_mode=IMMEDIATE&busy_timeout=20", config -> config.setMaximumPoolSize(1))) {
            rig.seat(1);
            SpinEngine hasty = rig.engineWithDeadline(Duration.ofMillis(500));
            try (OpenTransaction other = rig.transaction()) {
                other.lockPlayer(1);
                assertThatThrownBy(() -> hasty.spin(1, "test")).isInstanceOf(UnavailableException.class);
            }

            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }
}

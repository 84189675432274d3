package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real server is made to give the version that another product gives. */
class UnsupportedServerTest {
    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "MYSQL, 8.0.11-TiDB-v7.5.1, TiDB",
        "MYSQL, 8.0.30-Vitess, Vitess",
        "MYSQL, 8.0.23-PlanetScale, Vitess",
        "MYSQL, 8.0.36-ShardingSphere-Proxy 5.5.3, ShardingSphere-Proxy",
        "MYSQL, 8.0.30-OceanBase_CE-v4.3.5.0, OceanBase",
        "MYSQL, 5.7.44-log, MySQL 5.7.44",
        "MYSQL, 8.0.18, MySQL 8.0.18",
        "MYSQL, 10.5.27-MariaDB-ubu2004, MariaDB 10.5.27",
        "POSTGRESQL, CockroachDB CCL v24.1.3 (x86_64-pc-linux-gnu), CockroachDB",
        "POSTGRESQL, PostgreSQL 15.2-YB-2.25.0.0-b0 on x86_64-pc-linux-gnu, YugabyteDB",
        "POSTGRESQL, PostgreSQL 11.22 on x86_64-pc-linux-gnu, PostgreSQL 11.22",
        "SQLITE, 3.40.1, SQLite 3.40.1"
    })
    void aLookAlikeOrAnOldVersionIsRefusedByName(TestDatabase database, String version, String name) {
        try (Rig rig = new Rig(database)) {
            rig.wire.rewrite(text -> text.replaceAll("(sqlite_)?version\\(\\)", "'" + version + "'"));

            assertRefused(rig.wire.dataSource, name);
        }
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, PostgreSQL 12.0 on x86_64", "POSTGRESQL, PostgreSQL 19beta1", "SQLITE, 3.41.0"})
    void theOldestVersionAndFutureOnesAreAccepted(TestDatabase database, String version) {
        try (Rig rig = new Rig(database)) {
            rig.wire.rewrite(text -> text.replaceAll("(sqlite_)?version\\(\\)", "'" + version + "'"));

            try (JdbiSpinRepository repository = JdbiSpinRepository.create(rig.wire.dataSource)) {
                SpinEngine engine = Rig.engine(repository, Rig.campaign(rig.campaignId), Caller.PATIENCE);
                assertThat(engine.openChest(1, "test").prizeId()).isEqualTo("opening");
            }
        }
    }

    /** ProxySQL 3.0.4 answers exactly this query itself, with a version that has nothing to do with the server's. */
    @Test
    void theVersionThatAProxyMakesUpIsNotTakenForTheServers() {
        try (Rig rig = new Rig(TestDatabase.MYSQL)) {
            rig.wire.rewrite(text -> text.equalsIgnoreCase("SELECT VERSION()") ? "SELECT '8.0.11'" : text);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(rig.wire.dataSource)) {
                SpinEngine engine = Rig.engine(repository, Rig.campaign(rig.campaignId), Caller.PATIENCE);

                assertThat(engine.openChest(1, "test").prizeId()).isEqualTo("opening");
            }
        }
    }

    @Test
    void anotherDatabaseIsRefusedByName() {
        try (HikariDataSource h2 = SharedSchema.pool("jdbc:h2:mem:;MODE=MySQL", config -> {})) {
            assertRefused(h2, "H2");
        }
    }

    private static void assertRefused(DataSource dataSource, String name) {
        assertThatThrownBy(() -> JdbiSpinRepository.create(dataSource))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("does not support " + name);
        assertThatThrownBy(() -> LuckyRewardSchema.migrate(dataSource))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("does not support " + name);
    }
}

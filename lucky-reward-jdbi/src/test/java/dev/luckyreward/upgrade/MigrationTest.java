package dev.luckyreward.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SetupException;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The migrations beside old nodes and other new ones, and when it is cut short. */
class MigrationTest {
    private static final String DATABASES = "dev.luckyreward.upgrade.UpgradeTest#databases";
    private static final String SAFE_UPDATES = "SET SESSION sql_safe_updates = 1";

    @ParameterizedTest
    @CsvSource({
        "mysql/V1__lucky_reward, 574c5588047eb63c2662325a8c96215f53ae6121970dbe6a6e0611e9ee031c87",
        "mysql/V2__live_events, 81909da52cf7aecbe215502d89a49c56a046b0f5afa2e614b2f9c19835a4f45e",
        "postgresql/V1__lucky_reward, 3eb00bd5c12389d56c21ff485cf13b4f2d806bbdfe51a773f24080af7b104e04",
        "postgresql/V2__live_events, 19367792bc998829d4957d827cc5e8fbcb69a7538e27aab8c9fbcd84e03ada5c",
        "sqlite/V1__lucky_reward, b14ab5db94c8e639619b3f0f08f9ba58046163e1cf65ba9307c26706c56130e7",
        "sqlite/V2__live_events, 7254a71c9fe803975cc80e6e5548cbce89945599a5160170aa58bbe37c01a5f8"
    })
    void aReleasedFileNeverChanges(String name, String sha256) throws Exception {
        String file = Scripts.resource("/dev/luckyreward/jdbi/schema/" + name + ".sql");

        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(file.getBytes(UTF_8))))
                .isEqualTo(sha256);
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void everyWriteOfAnOldNodeWorksBeforeTheMigration(Release release, TestDatabase database) throws SQLException {
        try (OldDatabase old = new OldDatabase(release, database)) {
            assertThat(old.oldWrites()).hasSize(release == Release.V0_1_0 ? 9 : 6);
            for (String write : old.oldWrites()) {
                assertThat(old.execute(Scripts.statements(write))).as(write).isPositive();
            }
        }
    }

    /** Each statement commits by itself, so a write that failed only after its first change would show. */
    @ParameterizedTest
    @MethodSource(DATABASES)
    void everyWriteOfAnOldNodeFailsAfterItWithNothingWritten(Release release, TestDatabase database)
            throws SQLException {
        try (OldDatabase old = new OldDatabase(release, database)) {
            LuckyRewardSchema.migrate(old.pool);
            List<String> before = old.rows();

            for (String write : old.oldWrites()) {
                assertThatThrownBy(() -> old.execute(Scripts.statements(write)), "%s", write)
                        .isInstanceOf(SQLException.class)
                        .hasMessageFindingMatch("(?i)column|withdrawn_version");
            }

            assertThat(old.rows()).isNotEmpty().isEqualTo(before);
        }
    }

    /** No fixture has an id of the greatest length, or an asset whose name has the characters that fields escape. */
    @ParameterizedTest
    @EnumSource
    void theFilesNumberAndPackAsTheLibraryDoes(TestDatabase database) throws SQLException {
        String id = "Az09_.-".repeat(9) + "z";
        String asset = "50% +1 a=b&c.%3A 券";
        try (OldDatabase old = new OldDatabase(Release.V0_2_0, database)) {
            old.execute(List.of(
                    "INSERT INTO lucky_reward_campaign (campaign, is_paused, versions) VALUES ('" + id + "', 0, 0)",
                    "UPDATE lucky_reward_player SET target_asset = '" + asset
                            + "' WHERE campaign = 'spring' AND uid = 5",
                    "UPDATE lucky_reward_spin_record SET target_asset = '" + asset
                            + "', target_amount = 7 WHERE campaign = 'spring' AND uid = 1 AND seq = 3"));

            LuckyRewardSchema.migrate(old.pool);

            try (Handle sql = Jdbi.open(old.pool)) {
                assertThat(sql.select("SELECT campaign_no FROM lucky_reward_campaign WHERE campaign = ?", id)
                                .mapTo(long.class)
                                .one())
                        .isEqualTo(InCampaign.number(id));
                assertThat(sql.select(PlayerRow.TABLE.select("AND uid = 5"))
                                .bindMap(InCampaign.arguments("spring"))
                                .map(PlayerRow::read)
                                .one()
                                .cycle()
                                .target())
                        .isEqualTo(new Target(1_000, Reward.asset(asset, 1)));
                assertThat(sql.select(RecordRow.TABLE.select("AND uid = 1 AND seq = 3"))
                                .bindMap(InCampaign.arguments("spring"))
                                .map(RecordRow::read)
                                .one()
                                .targetReward())
                        .isEqualTo(Reward.asset(asset, 7));
            }
        }
    }

    /** SQLite's tables are made anew, and keep neither. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aTableKeepsTheHostsColumnAndItsPartitions(TestDatabase database) throws SQLException {
        String table = "lucky_reward_spin_record";
        try (OldDatabase old = new OldDatabase(Release.V0_2_0, database)) {
            old.execute(
                    List.of("ALTER TABLE " + table + " ADD note INT DEFAULT 0", "UPDATE " + table + " SET note = seq"));
            old.execute(
                    database == TestDatabase.MYSQL
                            ? List.of("ALTER TABLE " + table + " PARTITION BY HASH (uid) PARTITIONS 2")
                            : List.of(
                                    "ALTER TABLE " + table + " RENAME TO whole",
                                    "CREATE TABLE " + table + " (LIKE whole INCLUDING ALL) PARTITION BY HASH (uid)",
                                    "CREATE TABLE p0 PARTITION OF " + table
                                            + " FOR VALUES WITH (MODULUS 2, REMAINDER 0)",
                                    "CREATE TABLE p1 PARTITION OF " + table
                                            + " FOR VALUES WITH (MODULUS 2, REMAINDER 1)",
                                    "INSERT INTO " + table + " SELECT * FROM whole",
                                    "DROP TABLE whole"));

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
            try (Handle sql = Jdbi.open(old.pool)) {
                String partition = database == TestDatabase.MYSQL ? table + " PARTITION (p1)" : "p1";
                assertThat(sql.select("SELECT note - seq FROM " + partition)
                                .mapTo(long.class)
                                .set())
                        .containsExactly(0L);
            }
        }
    }

    /** The fixtures have no pause, nor any write of a payout under release 0.2.0. Each of those names one of these. */
    @ParameterizedTest
    @EnumSource
    void aNodeOfRelease020CanNeitherPauseNorDeliver(TestDatabase database) throws SQLException {
        List<String> writes = List.of(
                "UPDATE lucky_reward_campaign SET is_paused = 1 WHERE campaign = 'limits'",
                "UPDATE lucky_reward_payout SET due_time = 1 WHERE campaign = 'limits' AND state = 'PENDING'");
        try (OldDatabase old = new OldDatabase(Release.V0_2_0, database)) {
            assertThat(writes)
                    .allSatisfy(write -> assertThat(old.execute(List.of(write))).isPositive());

            LuckyRewardSchema.migrate(old.pool);

            assertThat(writes)
                    .allSatisfy(write -> assertThatThrownBy(() -> old.execute(List.of(write)))
                            .hasMessageFindingMatch("is_paused|due_time"));
        }
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void severalNodesMayUpgradeAtOnce(Release release, TestDatabase database) throws Exception {
        int nodes = 3;
        ExecutorService threads = Executors.newFixedThreadPool(nodes);
        try (OldDatabase old = new OldDatabase(release, database)) {
            CyclicBarrier start = new CyclicBarrier(nodes);
            Callable<Boolean> node = () -> {
                start.await();
                LuckyRewardSchema.migrate(old.pool);
                return true;
            };
            for (Future<Boolean> upgrade : threads.invokeAll(Collections.nCopies(nodes, node))) {
                upgrade.get();
            }

            old.assertAnswersAsBefore();
        } finally {
            threads.shutdownNow();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatWasAppliedByHandAfterAnEarlierMigrateIsNotRunAgain(TestDatabase database) throws SQLException {
        try (OldDatabase old = new OldDatabase(Release.V0_1_0, database)) {
            old.execute(old.migrations().get(0));

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
        }
    }

    /** MySQL commits each statement of a file by itself, so a node that dies leaves some of them applied. */
    @ParameterizedTest
    @EnumSource
    void onMySqlAMigrationThatDiedAfterAnyStatementCanBeRunAgain(Release release) throws SQLException {
        try (OldDatabase old = new OldDatabase(release, TestDatabase.MYSQL)) {
            for (Iterator<List<String>> files = old.migrations().iterator(); files.hasNext(); ) {
                List<String> migration = files.next();
                for (int applied = 1; applied < migration.size(); applied++) {
                    old.execute(migration.subList(0, applied));
                }
                if (files.hasNext()) {
                    old.execute(migration);
                }
            }

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
        }
    }

    @ParameterizedTest
    @EnumSource
    void onMySqlAFileChangesNothingWhenItIsAppliedAgainLater(Release release) throws SQLException {
        try (OldDatabase old = new OldDatabase(release, TestDatabase.MYSQL);
                HikariDataSource later = old.poolWith("SET timestamp = UNIX_TIMESTAMP() + 3600")) {
            for (List<String> migration : old.migrations()) {
                old.execute(migration);
                List<String> before = old.rows();

                Scripts.execute(later, migration);

                assertThat(old.rows()).isEqualTo(before);
            }
            old.assertAnswersAsBefore();
        }
    }

    /** That mode refuses an UPDATE or a DELETE that finds its rows by no key. */
    @ParameterizedTest
    @EnumSource
    void onMySqlAnUpgradeRunsInSafeUpdateModeAndPlayGoesOn(Release release) throws SQLException {
        try (OldDatabase old = new OldDatabase(release, TestDatabase.MYSQL)) {
            old.reconnectWith(SAFE_UPDATES);
            assertThatThrownBy(() -> old.execute(List.of("UPDATE lucky_reward_campaign SET versions = 0")))
                    .hasMessageContaining("safe update mode");

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
            release.playOn(old);
        }
    }

    @Test
    void onMySqlANewInstallRunsInSafeUpdateModeAndLeavesItOn() throws SQLException {
        try (HikariDataSource safe = new HikariDataSource()) {
            safe.setJdbcUrl(TestDatabase.MYSQL.freshUrl());
            safe.setMaximumPoolSize(2);
            safe.setConnectionInitSql(SAFE_UPDATES);

            LuckyRewardSchema.migrate(safe);

            JdbiSpinRepository.create(safe).close();
            try (Handle first = Jdbi.open(safe);
                    Handle second = Jdbi.open(safe)) {
                assertThat(List.of(first, second))
                        .extracting(handle -> handle.select("SELECT @@sql_safe_updates")
                                .mapTo(int.class)
                                .one())
                        .containsOnly(1);
            }
        }
    }

    /** Apart from {@code migrate}, so that the files themselves are safe whatever it does to its session. */
    @Test
    void onMySqlEveryFileAfterTheSecondCanBeAppliedByHandInSafeUpdateMode() throws SQLException {
        try (OldDatabase old = new OldDatabase(Release.V0_2_0, TestDatabase.MYSQL)) {
            old.reconnectWith(SAFE_UPDATES);

            for (List<String> migration : old.migrations()) {
                old.execute(migration);
            }

            old.assertAnswersAsBefore();
        }
    }

    @Test
    void onMySqlAMigrationThatFailedHalfwayCanBeRunAgainEvenInSafeUpdateMode() throws SQLException {
        try (OldDatabase old = new OldDatabase(Release.V0_1_0, TestDatabase.MYSQL);
                HikariDataSource impatient = old.poolWith("SET SESSION lock_wait_timeout = 1")) {
            try (Connection report = old.pool.getConnection();
                    Statement statement = report.createStatement()) {
                report.setAutoCommit(false);
                statement.execute("SELECT COUNT(*) FROM lucky_reward_payout");

                assertThatThrownBy(() -> LuckyRewardSchema.migrate(impatient)).isInstanceOf(SetupException.class);
                report.rollback();
            }
            old.reconnectWith(SAFE_UPDATES);

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
        }
    }
}

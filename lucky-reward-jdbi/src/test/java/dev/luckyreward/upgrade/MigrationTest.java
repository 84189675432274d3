package dev.luckyreward.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The step from schema version 1 to 2, beside old nodes and other new ones, and when it is cut short. */
class MigrationTest {
    @ParameterizedTest
    @CsvSource({
        "mysql, 574c5588047eb63c2662325a8c96215f53ae6121970dbe6a6e0611e9ee031c87",
        "postgresql, 3eb00bd5c12389d56c21ff485cf13b4f2d806bbdfe51a773f24080af7b104e04",
        "sqlite, b14ab5db94c8e639619b3f0f08f9ba58046163e1cf65ba9307c26706c56130e7"
    })
    void aReleasedFileNeverChanges(String dialect, String sha256) throws Exception {
        String file = OldDatabase.resource("/dev/luckyreward/jdbi/schema/" + dialect + "/V1__lucky_reward.sql");

        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(file.getBytes(UTF_8))))
                .isEqualTo(sha256);
    }

    @ParameterizedTest
    @EnumSource
    void everyWriteOfAnOldNodeWorksBeforeTheMigration(TestDatabase database) throws SQLException {
        try (OldDatabase old = new OldDatabase(database)) {
            assertThat(old.oldWrites()).hasSize(9);
            for (String write : old.oldWrites()) {
                assertThat(old.execute(OldDatabase.statements(write))).as(write).isPositive();
            }
        }
    }

    /** Each statement commits by itself, so a write that failed only after its first change would show. */
    @ParameterizedTest
    @EnumSource
    void everyWriteOfAnOldNodeFailsAfterItWithNothingWritten(TestDatabase database) throws SQLException {
        try (OldDatabase old = new OldDatabase(database)) {
            LuckyRewardSchema.migrate(old.pool);
            List<String> before = old.rows();

            for (String write : old.oldWrites()) {
                assertThatThrownBy(() -> old.execute(OldDatabase.statements(write)), "%s", write)
                        .isInstanceOf(SQLException.class)
                        .hasMessageFindingMatch("counters|paused|due_at");
            }

            assertThat(old.rows()).isNotEmpty().isEqualTo(before);
        }
    }

    @ParameterizedTest
    @EnumSource
    void severalNodesMayUpgradeAtOnce(TestDatabase database) throws Exception {
        int nodes = 3;
        ExecutorService threads = Executors.newFixedThreadPool(nodes);
        try (OldDatabase old = new OldDatabase(database)) {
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

    /** MySQL commits each statement of a file by itself, so a node that dies leaves some of them applied. */
    @Test
    void onMySqlAMigrationThatDiedAfterAnyStatementCanBeRunAgain() throws SQLException {
        try (OldDatabase old = new OldDatabase(TestDatabase.MYSQL)) {
            List<String> migration = old.migration();
            for (int applied = 1; applied < migration.size(); applied++) {
                old.execute(migration.subList(0, applied));
            }

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
        }
    }

    @Test
    void onMySqlTheFileChangesNothingWhenItIsAppliedAgain() throws SQLException {
        try (OldDatabase old = new OldDatabase(TestDatabase.MYSQL)) {
            old.execute(old.migration());
            old.execute(List.of("UPDATE lucky_reward_campaign SET upgraded_at = upgraded_at - 60000"));
            List<String> before = old.rows();

            old.execute(old.migration());

            assertThat(old.rows()).isEqualTo(before);
        }
    }

    @Test
    void onMySqlAMigrationThatFailedHalfwayCanBeRunAgain() throws SQLException {
        try (OldDatabase old = new OldDatabase(TestDatabase.MYSQL);
                HikariDataSource impatient = new HikariDataSource()) {
            impatient.setJdbcUrl(old.pool.getJdbcUrl());
            impatient.setMaximumPoolSize(3);
            impatient.setConnectionInitSql("SET SESSION lock_wait_timeout = 1");
            try (Connection report = old.pool.getConnection();
                    Statement statement = report.createStatement()) {
                report.setAutoCommit(false);
                statement.execute("SELECT COUNT(*) FROM lucky_reward_payout");

                assertThatThrownBy(() -> LuckyRewardSchema.migrate(impatient)).isInstanceOf(SetupException.class);
                report.rollback();
            }

            LuckyRewardSchema.migrate(old.pool);

            old.assertAnswersAsBefore();
        }
    }
}

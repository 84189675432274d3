package dev.luckyreward.example.spring;

import static dev.luckyreward.example.spring.Host.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** The library never joins a transaction of the host's, even through a data source that offers it one. */
@ExtendWith(SharedHost.class)
class HostTransactionTest {
    enum Source {
        PLAIN,
        TRANSACTION_AWARE;

        DataSource over(DataSource pool) {
            return this == PLAIN ? pool : new TransactionAwareDataSourceProxy(pool);
        }
    }

    @Service
    static class HostService {
        @Transactional
        void inTransaction(Runnable work) {
            work.run();
        }
    }

    private static final class HostFailure extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Host host;
    private final long uid;
    private final Campaign campaign = Campaign.builder(UUID.randomUUID().toString())
            .cycle(Cycle.perPlayer(Duration.ofDays(1)))
            .wheel(Prize.of("step", 1, Reward.progress(10)))
            .build();

    HostTransactionTest(Host host) {
        this.host = host;
        this.uid = host.newPlayer();
    }

    @ParameterizedTest
    @EnumSource
    void theHostsRollbackUndoesItsOwnWorkAndNoWin(Source source) {
        assertThatThrownBy(() -> host.bean(HostService.class).inTransaction(() -> {
                    workAroundTheLibrary(source);
                    throw new HostFailure();
                }))
                .isInstanceOf(HostFailure.class);

        assertThat(host.gems(uid)).isZero();
        assertWinsAreStored();
    }

    @ParameterizedTest
    @EnumSource
    void theHostsCommitKeepsAllOfItsWork(Source source) {
        host.bean(HostService.class).inTransaction(() -> workAroundTheLibrary(source));

        assertThat(host.gems(uid)).isEqualTo(2);
        assertWinsAreStored();
    }

    @ParameterizedTest
    @EnumSource
    void theFirstMigrationStaysOutOfTheHostsTransaction(Source source) {
        try (HikariDataSource pool = TestDatabase.POSTGRESQL.freshPool()) {
            JdbcClient sql = JdbcClient.create(pool);
            sql.sql("CREATE TABLE note (id INTEGER)").update();

            new TransactionTemplate(new JdbcTransactionManager(pool)).executeWithoutResult(status -> {
                sql.sql("INSERT INTO note VALUES (1)").update();
                LuckyRewardSchema.migrate(source.over(pool));
                assertThat(sql.sql("SELECT id FROM note").query().singleColumn())
                        .hasSize(1);
                status.setRollbackOnly();
            });

            assertThat(sql.sql("SELECT id FROM note").query().singleColumn()).isEmpty();
            assertThat(sql.sql("SELECT version FROM lucky_reward_schema")
                            .query()
                            .singleColumn())
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, 1", "SQLITE, 4"})
    void aCallFailsCleanlyWhileTheHostHoldsTheLastConnectionOrTheOnlyWriteLock(TestDatabase database, int poolSize) {
        String url = database.freshUrl();
        LuckyRewardSchema.migrate(new DriverManagerDataSource(url));
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(url);
            pool.setMaximumPoolSize(poolSize);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
                SpinEngine.Builder hasty = SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                        .deadline(Duration.ofMillis(500));
                SpinEngine engine = eventually().ignoreExceptions().until(hasty::build, Objects::nonNull);

                new TransactionTemplate(new JdbcTransactionManager(pool)).executeWithoutResult(status -> {
                    JdbcClient.create(pool)
                            .sql("CREATE TABLE note (id INTEGER)")
                            .update();
                    assertThatThrownBy(() -> engine.openChest(uid, "test")).isInstanceOf(UnavailableException.class);
                });

                assertThat(engineOn(repository).openChest(uid, "test").myAmount())
                        .isEqualTo(10);
            }
        }
    }

    /** Adds one gem before the library starts up, plays and refuses, and one after. */
    private void workAroundTheLibrary(Source source) {
        DataSource dataSource = source.over(host.bean(DataSource.class));
        // Through the same data source, which shows that it does lead into the transaction on this thread.
        JdbcClient.StatementSpec addGem = JdbcClient.create(dataSource)
                .sql("UPDATE account SET gems = gems + 1 WHERE uid = ?")
                .param(uid);
        addGem.update();

        LuckyRewardSchema.migrate(dataSource);
        try (JdbiSpinRepository repository = JdbiSpinRepository.create(dataSource)) {
            SpinEngine engine = engineOn(repository);
            engine.openChest(uid, "test");
            assertThatThrownBy(() -> engine.spin(uid, "test")).isInstanceOf(SpinRejectedException.class);
            engine.grant(uid, Grant.kept("gift:" + uid, 3));
            engine.spin(uid, "test");
            assertThat(engine.status(uid).keptSpins()).isEqualTo(2);
        }

        assertThat(host.bean(GemWallet.class).gems(uid))
                .as("gems inside the transaction")
                .isEqualTo(1);
        assertThat(host.gems(uid)).as("gems as another connection sees them").isZero();
        addGem.update();
    }

    private void assertWinsAreStored() {
        SpinEngine engine = engineOn(host.bean(SpinRepository.class));
        assertThat(engine.records(uid, 10)).hasSize(2);
        assertThat(engine.status(uid).myAmount()).isEqualTo(20);
        assertThat(engine.status(uid).keptSpins()).isEqualTo(2);
    }

    private SpinEngine engineOn(SpinRepository repository) {
        return SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                .deadline(Duration.ofMinutes(1))
                .build();
    }
}

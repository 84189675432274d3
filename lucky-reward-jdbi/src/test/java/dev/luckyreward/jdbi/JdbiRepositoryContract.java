package dev.luckyreward.jdbi;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.contract.SpinRepositoryContract;
import dev.luckyreward.port.SpinRepository;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** The repository's contract on one database and one pool, which all tests of a subclass share. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class JdbiRepositoryContract extends SpinRepositoryContract {
    private final TestDatabase database;
    private HikariDataSource pool;

    JdbiRepositoryContract(TestDatabase database) {
        this.database = database;
    }

    @BeforeAll
    void createDatabase() {
        pool = database.freshPool();
        LuckyRewardSchema.migrate(pool);
        afterMigration(pool.getJdbcUrl());
    }

    void afterMigration(String url) {}

    @AfterAll
    void closePool() {
        if (pool != null) {
            pool.close();
        }
    }

    @Override
    protected SpinRepository newRepository() {
        return JdbiSpinRepository.create(pool);
    }
}

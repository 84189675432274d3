package dev.luckyreward.faults;

import dev.luckyreward.contract.SpinRepositoryContract;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.port.SpinRepository;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;

/** The repository's contract on ShardingSphere over two MySQL servers. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ShardedContractTest extends SpinRepositoryContract {
    private ShardingSphereDataSource engine;

    @BeforeAll
    void createDatabases() throws Exception {
        engine = Shards.onTwoServers().open();
        LuckyRewardSchema.migrate(engine);
    }

    @AfterAll
    void closeEngine() throws Exception {
        if (engine != null) {
            engine.close();
        }
    }

    @Override
    protected SpinRepository newRepository() {
        return JdbiSpinRepository.create(engine);
    }
}

package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.simulation.Simulation;
import dev.luckyreward.simulation.Tally;
import java.util.List;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ShardedSimulationTest {
    @Test
    void theEnginesAgreeWithTheModelAtEveryStep() throws Exception {
        long seed = Long.getLong("simulation.seed", 4);
        int steps = Integer.getInteger("simulation.steps", 1_000);
        String replay = "mvn -q -Pfaults -pl lucky-reward-jdbi -am test -Dtest=ShardedSimulationTest"
                + " -Dsurefire.failIfNoSpecifiedTests=false -Dsimulation.seed=" + seed + " -Dsimulation.steps=" + steps;
        Tally tally = new Tally();
        Shards shards = Shards.onTwoServers();

        try (ShardingSphereDataSource engine = shards.open()) {
            LuckyRewardSchema.migrate(engine);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(engine)) {
                Simulation.run(repository, seed, steps, tally, replay);
            }
        }

        assertThat(tally.faults()).containsKeys("COMMIT_LOST", "REPLY_LOST");
        for (String name : Shards.PLAYERS) {
            List<Long> uids = shards.sql(name)
                    .withHandle(handle -> handle.select("SELECT uid FROM lucky_reward_spin_record")
                            .mapTo(long.class)
                            .list());
            assertThat(uids).isNotEmpty().allMatch(uid -> Shards.shardOf(uid).equals(name));
        }
    }
}

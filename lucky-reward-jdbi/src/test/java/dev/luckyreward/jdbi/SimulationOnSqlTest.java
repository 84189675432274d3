package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.simulation.Simulation;
import dev.luckyreward.simulation.Tally;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationOnSqlTest {
    @ParameterizedTest
    @EnumSource
    void theEnginesAgreeWithTheModelAtEveryStep(TestDatabase database) {
        long seed = Long.getLong("simulation.seed", 4);
        int steps = Integer.getInteger("simulation.steps", 250);
        String replay = "mvn -q -pl lucky-reward-jdbi -am test -Dtest=SimulationOnSqlTest"
                + " -Dsurefire.failIfNoSpecifiedTests=false -Dsimulation.seed=" + seed + " -Dsimulation.steps=" + steps;
        Tally tally = new Tally();

        try (HikariDataSource pool = database.freshPool()) {
            LuckyRewardSchema.migrate(pool);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
                Simulation.run(repository, seed, steps, tally, replay);
            }
        }

        assertThat(tally.faults()).containsKeys("COMMIT_LOST", "REPLY_LOST");
    }
}

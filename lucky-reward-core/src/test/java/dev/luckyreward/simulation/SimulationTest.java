package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.FaultyRepository;
import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.port.SpinRepository;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * The simulation in memory. A million operations:
 *
 * <pre>mvn -q -pl lucky-reward-core test -Dtest=SimulationTest -Dsimulation.seeds=500</pre>
 */
class SimulationTest {
    private static final int STEPS = 2_000;
    private static final int QUICK_SEEDS = 6;

    @Test
    void theEnginesAgreeWithTheModelAtEveryStep() {
        long first = Long.getLong("simulation.seed", 1);
        int seeds = Integer.getInteger("simulation.seeds", QUICK_SEEDS);

        Tally tally = run(first, seeds, STEPS);

        assertThat(tally.total()).isEqualTo((long) seeds * STEPS);
        if (Integer.getInteger("simulation.seeds") != null) {
            System.out.println(tally.report());
        }
    }

    @Test
    void aSeedRepeatsExactlyAndReachesEveryOperationOutcomeAndFault() {
        Tally tally = run(-6, 2, STEPS);

        assertThat(run(-6, 2, STEPS)).isEqualTo(tally);
        assertThat(tally.operations()).hasSize(Simulation.Operation.values().length);
        assertThat(tally.outcomes())
                .containsKeys(
                        "OK",
                        "APPLIED",
                        "REPLAYED",
                        "CAPPED",
                        "REVOKED",
                        "CONFLICT",
                        "SETUP",
                        "UNAVAILABLE",
                        "OUTCOME_UNKNOWN",
                        "PLAYER_ERASED",
                        "KEY_PURGED",
                        "CAMPAIGN_CLOSED",
                        "CAMPAIGN_PAUSED",
                        "CYCLE_COMPLETE",
                        "CHEST_NOT_OPENED",
                        "CHEST_ALREADY_OPENED",
                        "NO_SPINS",
                        "UNKNOWN_WHEEL",
                        "NOT_FOR_SALE",
                        "INSUFFICIENT_FUNDS",
                        "UNKNOWN_CHOICE",
                        "WHEEL_CLOSED",
                        "BOX_EMPTY",
                        "ALL_OWNED",
                        "draw CONVERTED",
                        "draw SOLD_OUT",
                        "draw CAPPED");
        assertThat(tally.faults())
                .containsKeys(
                        "STORE_DOWN",
                        "RERUN",
                        "COMMIT_LOST",
                        "REPLY_LOST",
                        "SECOND_TAP",
                        "LOCK_EXPIRES",
                        "CLOCK_JUMPS_AHEAD",
                        "CLOCK_JUMPS_BACK",
                        "CLOCK_SKEW",
                        "DEBIT_DECLINED",
                        "DEBIT_LATE",
                        "DEBIT_REPLY_LOST",
                        "FAULT_AT_OPENING",
                        "FAULT_AFTER_DEBIT",
                        "WALLET_FAILS",
                        "WALLET_CREDITS_THEN_FAILS");
    }

    @Test
    void aFaultThatTheModelDoesNotExpectFailsTheRunAndSaysHowToReplayIt() {
        FaultyRepository broken = new FaultyRepository(SpinRepository.inMemory());
        broken.next(Fault.NONE, Fault.STORE_DOWN);

        assertThatThrownBy(() -> Simulation.run(broken, 7, 100, new Tally(), replay(7)))
                .hasMessageContainingAll("Seed 7 failed at step", "-Dsimulation.seed=7");
    }

    private static Tally run(long first, int seeds, int steps) {
        Tally tally = new Tally();
        LongStream.range(first, first + seeds)
                .parallel()
                .forEach(seed -> Simulation.run(SpinRepository.inMemory(), seed, steps, tally, replay(seed)));
        return tally;
    }

    private static String replay(long seed) {
        return "mvn -q -pl lucky-reward-core test -Dtest=SimulationTest -Dsimulation.seeds=1 -Dsimulation.seed=" + seed;
    }
}

package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.Trap.Damage;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class PauseTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aNodePausedWithThePlayersLockAndRowHoldsNeitherPastTheTtl(Database database) throws Exception {
        try (Scenario scenario = new Scenario("SIGSTOP past the lock's TTL", database)) {
            Proxy proxy = scenario.proxyFor(scenario.a);
            scenario.start();
            List<Long> player = scenario.newPlayers(1);
            assertThat(scenario.a.play(Kind.CHEST, player)).allMatch(call -> call.is(Outcome.WON));

            // The proxy keeps the transaction open until the signal has arrived.
            Trap trap = proxy.set(new Trap(Damage.SILENCE_BEFORE_COMMIT, Node.AIMED, 1));
            List<String> frozen = scenario.a.begin(Kind.SPIN, player);
            Await.until("the spin is about to commit", () -> !trap.caught().isEmpty());
            assertThat(scenario.a.pause()).extracting(Attempt::source).containsAll(frozen);

            assertThat(scenario.b.play(Kind.SPIN, player).get(0).details()).containsExactly("SPIN_IN_PROGRESS");
            Await.until(
                    "the other node spins for the player",
                    () -> scenario.b.play(Kind.SPIN, player).get(0).is(Outcome.WON));
            scenario.b.awaitService(scenario.b.mark());
            scenario.a.resume();

            assertThat(scenario.a.outcomes(frozen)).allMatch(Attempt::isFault);
            scenario.verify();
        }
    }
}

package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.Trap.Damage;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both nodes carry the load through the proxy, on the default deadline. */
@Tag("slow")
class NetworkTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void commitsDamagedInEveryWayLoseAndDoubleNothing(Database database) throws Exception {
        try (Scenario scenario = new Scenario("every damage under load", database)) {
            Proxy proxy = scenario.proxyFor(scenario.a, scenario.b);
            scenario.start();

            for (Damage damage : Damage.values()) {
                List<Attempt> draws = callsCaught(scenario, proxy.set(new Trap(damage, Node.LOAD, 2)));
                assertThat(draws).hasSizeGreaterThan(1).noneMatch(call -> call.kind() == Kind.GRANT);
                if (damage == Damage.CUT_BEFORE_REPLY || damage == Damage.SILENCE_BEFORE_REPLY) {
                    assertThat(draws).as("draws after %s", damage).allMatch(call -> call.is(Outcome.WON));
                }
                // A grant in doubt is not looked for, since it is safe to repeat. The invariants judge its outcome.
                assertThat(callsCaught(scenario, proxy.set(new Trap(damage, Node.GRANTS, 1))))
                        .isNotEmpty()
                        .allMatch(call -> call.kind() == Kind.GRANT);
            }

            scenario.verify();
            assertThat(scenario.calls(Attempt::isFault)).isNotEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void serviceResumesAfterEveryConnectionIsCutAndThenSilenced(Database database) throws Exception {
        try (Scenario scenario = new Scenario("all connections cut, then black-holed", database)) {
            Proxy proxy = scenario.proxyFor(scenario.a, scenario.b);
            scenario.start();

            Await.until("a cut hits a call", () -> {
                proxy.cutAll();
                return !scenario.calls(Attempt::isFault).isEmpty();
            });
            scenario.awaitService();
            proxy.hold();
            proxy.silenceAll();
            scenario.a.awaitFaults();
            scenario.b.awaitFaults();
            proxy.release();

            scenario.verify();
            assertThat(scenario.b.calls(Attempt::isFault)).isNotEmpty();
        }
    }

    /** Waits for the trap to spring and for service to resume, and returns the calls whose commit it damaged. */
    private static List<Attempt> callsCaught(Scenario scenario, Trap trap) throws Exception {
        Await.until("a batch meets " + trap.damage, () -> !trap.caught().isEmpty());
        Predicate<Attempt> caught = call -> trap.caught().contains(call.source());
        Await.until(
                "its calls end", () -> scenario.calls(caught).stream().noneMatch(call -> call.is(Outcome.UNFINISHED)));
        scenario.awaitService();
        return scenario.calls(caught);
    }
}

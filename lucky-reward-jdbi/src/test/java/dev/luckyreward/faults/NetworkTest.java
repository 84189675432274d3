package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.Trap.Damage;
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
                Trap trap = proxy.set(new Trap(damage, Node.LOAD, 2));
                Await.until("a batch meets " + damage, () -> !trap.caught().isEmpty());
                Await.until(
                        "its calls end",
                        () -> scenario.calls(call -> call.is(Outcome.UNFINISHED)
                                        && trap.caught().contains(call.source()))
                                .isEmpty());
                if (damage == Damage.CUT_BEFORE_REPLY || damage == Damage.SILENCE_BEFORE_REPLY) {
                    // A grant in doubt is not looked for, since it is safe to repeat.
                    assertThat(scenario.calls(call ->
                                    call.kind() != Kind.GRANT && trap.caught().contains(call.source())))
                            .as("spins after %s", damage)
                            .noneMatch(call -> call.is(Outcome.UNKNOWN));
                }
                scenario.awaitService();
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
            proxy.release();

            scenario.verify();
            assertThat(scenario.b.calls(Attempt::isFault)).isNotEmpty();
        }
    }
}

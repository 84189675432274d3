package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.Trap.Damage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One node makes the calls whose commit is damaged, while the other carries the load. */
@Tag("slow")
class DamagedCommitTest {
    private static final int BATCH = 12;
    private static final int TRIES = 10;

    static Stream<Arguments> damages() {
        return Stream.of(Database.POSTGRESQL, Database.MYSQL)
                .flatMap(database -> Stream.of(Damage.values()).map(damage -> Arguments.of(database, damage)));
    }

    @ParameterizedTest
    @MethodSource("damages")
    void theCallerLearnsWhatBecameOfItsCommit(Database database, Damage damage) throws Exception {
        try (Scenario scenario = new Scenario(damage.name(), database)) {
            scenario.deadline(Duration.ofSeconds(5));
            Proxy proxy = scenario.proxyFor(scenario.a);
            scenario.observer();
            scenario.startNodes();
            scenario.load(List.of(scenario.b));

            try (Handle handle = scenario.sql.open()) {
                boolean slow = damage == Damage.CUT_WITH_COMMIT_RUNNING;
                if (slow) {
                    database.server().slowCommits(handle, true);
                }
                try {
                    for (Kind kind : List.of(Kind.SPIN, Kind.CHEST)) {
                        for (int players : List.of(1, BATCH)) {
                            assertThat(damaged(scenario, proxy, damage, kind, players))
                                    .as("%s for %d", kind, players)
                                    .isNotEmpty()
                                    .extracting(Attempt::outcome)
                                    .isSubsetOf(expected(database, damage, kind));
                        }
                    }
                } finally {
                    if (slow) {
                        database.server().slowCommits(handle, false);
                    }
                }
            }

            scenario.load(List.of(scenario.a));
            scenario.verify();
        }
    }

    private static List<Outcome> expected(Database database, Damage damage, Kind kind) {
        if (damage.losesTheCommit()) {
            return List.of(Outcome.NOTHING_WRITTEN);
        }
        // PostgreSQL gets the writes together with the commit, so a new player's row goes to whoever comes first.
        boolean race = damage == Damage.CUT_WITH_COMMIT_HELD && database == Database.POSTGRESQL && kind == Kind.CHEST;
        return race ? List.of(Outcome.WON, Outcome.NOTHING_WRITTEN) : List.of(Outcome.WON);
    }

    /** The calls of a damaged commit. Neither a batch nor a look in flight can be forced, so it may take some tries. */
    private static List<Attempt> damaged(Scenario scenario, Proxy proxy, Damage damage, Kind kind, int players)
            throws Exception {
        boolean inFlight = damage == Damage.CUT_WITH_COMMIT_HELD || damage == Damage.CUT_WITH_COMMIT_RUNNING;
        for (int i = 0; i < TRIES; i++) {
            List<Long> uids = scenario.newPlayers(players);
            if (kind == Kind.SPIN) {
                assertThat(scenario.a.play(Kind.CHEST, uids)).allMatch(call -> call.is(Outcome.WON));
            }
            Trap trap = proxy.set(new Trap(damage, Node.AIMED, Math.min(players, 4)));
            // Calls that queue behind a stalled connection leave together.
            proxy.hold();
            List<String> sources = scenario.a.begin(kind, uids);
            Await.until(
                    "the calls begin",
                    () -> scenario.a
                                    .calls(call -> sources.contains(call.source()))
                                    .size()
                            == players);
            proxy.release();
            scenario.a.outcomes(sources);
            proxy.disarm();
            if (!trap.caught().isEmpty() && (!inFlight || trap.wasLookedForInFlight())) {
                return scenario.a.outcomes(trap.caught());
            }
        }
        throw new AssertionError("The damage never hit " + kind + " for " + players);
    }
}

package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.Trap.Damage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two game servers under load, on two shards and a third server for the shared tables. */
@Tag("slow")
class ShardedFaultTest {

    @Test
    void aCommitThatIsCutOnAnyDatabaseLosesDoublesAndOversellsNothing() throws Exception {
        Shards shards = Shards.onThreeServers();
        Map<String, Proxy> proxies = shards.newProxies();
        try (Scenario scenario = new Scenario("cuts around COMMIT", shards)) {
            String rules = shards.fileThrough(proxies).toString();
            scenario.nodes.forEach(node -> node.url = rules);
            scenario.start();

            for (String name : proxies.keySet()) {
                Pattern grant = name.equals(Shards.SHARED) ? Shards.TIES_KEY : Trap.idAfter(Node.GRANTS);
                for (Damage damage : List.of(Damage.CUT_BEFORE_COMMIT, Damage.CUT_BEFORE_REPLY)) {
                    for (Pattern mark : List.of(grant, Trap.idAfter(Shards.TAKES_STOCK))) {
                        Trap trap = proxies.get(name).set(new Trap(damage, mark, 1));
                        Await.until(
                                damage + " hits " + name, () -> !trap.caught().isEmpty());
                        scenario.awaitService();
                    }
                }
            }
            scenario.verify();

            assertThat(scenario.calls(Attempt::isFault)).isNotEmpty();
            assertEveryGrantCanBeCompleted(scenario, shards);
        } finally {
            proxies.values().forEach(Proxy::close);
        }
    }

    @Test
    void whileAShardIsDeadTheOthersPlayersPlayAndArePaid() throws Exception {
        Shards shards = Shards.onThreeServers();
        try (Scenario scenario = new Scenario("kill -9 of each database", shards)) {
            scenario.start();

            for (String dead : Shards.PLAYERS) {
                Shards.server(dead).process().kill();
                for (Node node : scenario.nodes) {
                    node.awaitFaults();
                    Map<Boolean, List<Long>> cutOff = scenario.newPlayers(16).stream()
                            .collect(Collectors.partitioningBy(
                                    uid -> Shards.shardOf(uid).equals(dead)));
                    List<String> waiting = node.begin(Kind.CHEST, cutOff.get(true));
                    assertPlayAndArePaid(scenario, node, cutOff.get(false));
                    assertThat(node.outcomes(waiting)).allMatch(call -> call.is(Outcome.NOTHING_WRITTEN));
                }
                Shards.server(dead).start();
                for (Node node : scenario.nodes) {
                    Await.until(
                            "both shards serve",
                            () -> node.play(Kind.CHEST, scenario.newPlayers(2)).stream()
                                    .allMatch(call -> call.is(Outcome.WON)));
                }
            }
            Shards.server(Shards.SHARED).process().kill();
            scenario.a.awaitFaults();
            Shards.server(Shards.SHARED).start();
            scenario.verify();

            assertEveryGrantCanBeCompleted(scenario, shards);
        }
    }

    private static void assertPlayAndArePaid(Scenario scenario, Node node, List<Long> uids) throws Exception {
        assertThat(node.play(Kind.CHEST, uids)).allMatch(call -> call.is(Outcome.WON));
        assertThat(node.play(Kind.GRANT, uids)).allMatch(call -> call.is(Outcome.GRANTED));
        for (int i = 0; i < 3; i++) {
            assertThat(node.play(Kind.SPIN, uids)).allMatch(call -> call.is(Outcome.WON));
        }
        Await.until("their chests are paid", () -> {
            Set<Long> paid = new HashSet<>();
            for (Node any : scenario.nodes) {
                any.journal.deliveries().forEach(delivery -> paid.add(delivery.uid()));
            }
            return paid.containsAll(uids);
        });
    }

    /** A host repeats each grant that failed. No key may be used up with no spins given. */
    private static void assertEveryGrantCanBeCompleted(Scenario scenario, Shards shards) throws Exception {
        for (Attempt call : scenario.calls(call -> call.kind() == Kind.GRANT && call.isFault())) {
            scenario.observer().grant(call.uid(), Grant.kept(call.source(), call.count()));
        }
        assertThat(shards.sum("SELECT COUNT(*) FROM lucky_reward_ledger"))
                .isEqualTo(shards.sum("SELECT COUNT(*) FROM lucky_reward_grant_key") - OldHistory.ORDERS)
                .isEqualTo(scenario.calls(call -> call.kind() == Kind.GRANT).size());
    }
}

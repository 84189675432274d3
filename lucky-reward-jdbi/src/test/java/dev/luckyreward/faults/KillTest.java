package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.Trap.Damage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class KillTest {
    @ParameterizedTest
    @EnumSource
    void aGameServerKilledMidCallLosesNothing(Database database) throws Exception {
        try (Scenario scenario = new Scenario("kill -9 of a game server", database)) {
            scenario.start();

            scenario.a.killMidCall();
            scenario.b.awaitService(scenario.b.mark());
            scenario.restart(scenario.a);

            scenario.verify();
            assertThat(scenario.a.calls(call -> call.is(Outcome.UNFINISHED))).isNotEmpty();
        }
    }

    @Test
    void sqliteRecoversWhenEveryProcessThatHasItOpenIsKilled() throws Exception {
        try (Scenario scenario = new Scenario("kill -9 of both game servers", Database.SQLITE)) {
            // Started without the observer, whose open connections would spare SQLite the recovery of its log.
            scenario.startNodes();
            scenario.load(scenario.nodes);
            scenario.awaitService();

            scenario.a.killMidCall();
            scenario.b.killMidCall();
            scenario.startNodes();
            scenario.load(scenario.nodes);

            scenario.verify();
            assertThat(scenario.calls(call -> call.is(Outcome.UNFINISHED))).isNotEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aWinCommittedJustBeforeTheKillIsInTheRecordsAndIsPaidOnce(Database database) throws Exception {
        try (Scenario scenario = new Scenario("kill -9 just after a commit", database)) {
            scenario.deadline(Duration.ofSeconds(20));
            Proxy proxy = scenario.proxyFor(scenario.a);
            scenario.start();
            long uid = scenario.newPlayers(1).get(0);

            Trap trap = proxy.set(new Trap(Damage.SILENCE_BEFORE_REPLY, Node.AIMED, 1));
            String source = scenario.a.begin(Kind.CHEST, List.of(uid)).get(0);
            Await.until("the chest is committed", trap::wasAnswered);
            scenario.a.jvm.process.kill();
            scenario.restart(scenario.a);

            scenario.verify();
            assertThat(scenario.calls(call -> call.source().equals(source)))
                    .extracting(Attempt::outcome)
                    .containsExactly(Outcome.UNFINISHED);
            assertThat(scenario.observer().records(uid, 10))
                    .extracting(SpinRecord::source)
                    .containsExactly(source);
            assertThat(Stream.concat(scenario.a.journal.deliveries().stream(), scenario.b.journal.deliveries().stream())
                            .filter(paid -> paid.uid() == uid)
                            .distinct())
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aKilledDatabaseKeepsEveryWin(Database database) throws Exception {
        try (Scenario scenario = new Scenario("kill -9 of the database", database)) {
            SqlServer server = database.server();
            Proxy proxy = scenario.proxyFor(scenario.a);
            scenario.start();

            // The kill follows a commit whose caller is left in doubt.
            Trap trap = proxy.set(new Trap(Damage.SILENCE_BEFORE_REPLY, Node.LOAD, 1));
            Await.until("a commit is answered", trap::wasAnswered);
            server.process().kill();
            scenario.a.awaitFaults();
            scenario.b.awaitFaults();
            server.start();

            scenario.verify();
            assertThat(scenario.a.calls(Attempt::isFault)).isNotEmpty();
        }
    }

    @Test
    void withoutRedisSpinsFailAsFaultsAndGrantsGoOn() throws Exception {
        try (Scenario scenario = new Scenario("kill -9 of Redis", Database.POSTGRESQL)) {
            scenario.start();

            scenario.redis().kill();
            for (Node node : scenario.nodes) {
                node.awaitFaults();
                assertThat(node.play(Kind.CHEST, scenario.newPlayers(4)))
                        .allMatch(call -> call.is(Outcome.NOTHING_WRITTEN));
                assertThat(node.play(Kind.GRANT, scenario.newPlayers(4))).allMatch(call -> call.is(Outcome.GRANTED));
            }
            scenario.redis().start();

            scenario.verify();
        }
    }
}

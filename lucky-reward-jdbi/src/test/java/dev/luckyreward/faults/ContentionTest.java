package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import java.time.Duration;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ContentionTest {
    private static final String LOCK_STOCK = "SELECT won FROM lucky_reward_stock ORDER BY prize_id FOR UPDATE";

    @ParameterizedTest
    @ValueSource(strings = {"sql", "redis"})
    void anExhaustedPoolFailsCallsByTheirDeadline(String pool) throws Exception {
        try (Scenario scenario = new Scenario("exhausted " + pool + " pool", Database.POSTGRESQL)) {
            scenario.start();

            scenario.a.order("exhaust-" + pool);
            assertThat(scenario.a.play(Kind.CHEST, scenario.newPlayers(8)))
                    .allMatch(call -> call.is(Outcome.NOTHING_WRITTEN));
            scenario.a.order("give-back");

            scenario.verify();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void deadlocksAndLockTimeoutsAreRetriedUnseen(Database database) throws Exception {
        try (Scenario scenario = new Scenario("deadlocks and lock time-outs", database);
                Handle rival = scenario.sql.open()) {
            scenario.deadline(Duration.ofSeconds(30));
            SqlServer server = database.server();
            scenario.start();

            long deadlocks = server.deadlocks();
            Await.until("spins lose three deadlocks", () -> {
                rival.begin();
                server.favour(rival);
                lock(rival, LOCK_STOCK);
                // Meanwhile a spin locks its player and comes to wait for the stock.
                Thread.sleep(250);
                lock(rival, "SELECT uid FROM lucky_reward_player FOR UPDATE");
                rival.rollback();
                scenario.awaitService();
                return server.deadlocks() >= deadlocks + 3;
            });

            long timeouts = server.lockTimeouts();
            rival.begin();
            lock(rival, LOCK_STOCK);
            Await.until("three waits time out", () -> server.lockTimeouts() >= timeouts + 3);
            rival.rollback();

            scenario.verify();
            assertThat(scenario.calls(Attempt::isFault)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aLockHeldPastTheDeadlineFailsCallsWithNothingWritten(Database database) throws Exception {
        try (Scenario scenario = new Scenario("stock locked past the deadline", database);
                Handle rival = scenario.sql.open()) {
            scenario.start();

            rival.begin();
            lock(rival, LOCK_STOCK);
            scenario.a.awaitFaults();
            rival.rollback();

            scenario.verify();
            assertThat(scenario.calls(call -> call.is(Outcome.NOTHING_WRITTEN))).isNotEmpty();
        }
    }

    private static void lock(Handle transaction, String query) {
        assertThat(transaction.createQuery(query).mapTo(long.class).list()).isNotEmpty();
    }
}

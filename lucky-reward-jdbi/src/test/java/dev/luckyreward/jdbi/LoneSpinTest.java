package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A spin that arrives alone is decided on the row that the node last saw. */
class LoneSpinTest {
    /** A spin that wins an asset. MySQL's count leaves out the COMMIT. */
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, 1", "MYSQL, 3"})
    void itNeedsNoReadOfThePlayer(TestDatabase database, int roundTrips) {
        try (Rig rig = guessing(database)) {
            List<SpinResult> wins = new ArrayList<>();

            assertThat(sentBy(rig, () -> wins.add(rig.engine.spin(1, "test")))).hasSize(roundTrips);
            assertThat(sentBy(rig, () -> wins.add(rig.engine.spin(1, "test")))).hasSize(roundTrips);

            rig.assertStored(1, wins.toArray(SpinResult[]::new));
            rig.assertBalanced();
        }
    }

    @Test
    void onPostgresItIsOneStatementUnderTheServersTimeLimits() {
        try (Rig rig = guessing(TestDatabase.POSTGRESQL)) {
            String trip = sentBy(rig, () -> rig.engine.spin(1, "test")).get(0);

            assertThat(trip.split("; ", -1))
                    .extracting(statement -> statement.replaceFirst("(?s) (=|AS) .*", ""))
                    .containsExactly(
                            "SET LOCAL statement_timeout",
                            "SET LOCAL application_name",
                            "SET LOCAL lock_timeout",
                            "SET LOCAL idle_in_transaction_session_timeout",
                            "SET LOCAL synchronous_commit",
                            "WITH seen",
                            "COMMIT");
        }
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, 1", "MYSQL, 3"})
    void aStatusBringsTheNodeUpToDate(TestDatabase database, int roundTrips) {
        try (Rig rig = guessing(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            engineOn(otherNode, rig).spin(1, "test");
            rig.engine.status(1);

            assertThat(sentBy(rig, () -> rig.engine.spin(1, "test"))).hasSize(roundTrips);
        }
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, 3", "MYSQL, 5"})
    void aStaleGuessCostsOneRoundTripAndNoErrorAndIsDecidedAgainWithTheSameRolls(
            TestDatabase database, int roundTrips) {
        try (Rig rig = guessing(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            SpinResult elsewhere = engineOn(otherNode, rig).spin(1, "test");
            List<SpinResult> here = new ArrayList<>();
            rig.decided.clear();

            assertThat(sentBy(rig, () -> here.add(rig.engine.spin(1, "test")))).hasSize(roundTrips);

            rig.assertStored(1, elsewhere, here.get(0));
            assertThat(rig.wire.errors).isEmpty();
            assertThat(rig.decided)
                    .hasSize(2)
                    .extracting(change -> change.records().get(0).draw().rolls())
                    .containsOnly(rig.engine.records(1, 1).get(0).draw().rolls());
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aRefusalIsNeverGivenFromMemory(TestDatabase database) {
        try (Rig rig = guessing(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            rig.engine.spin(1, "test", Rig.SPINS);
            engineOn(otherNode, rig).grant(1, Grant.kept("one more", 1));

            assertThat(rig.engine.spin(1, "test").spinAvailable()).isZero();
        }
    }

    /** So it is after a failover that lost a commit, or an edit by hand. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void anotherRowUnderTheSameRevisionIsNotWrittenOver(TestDatabase database) {
        try (Rig rig = guessing(database)) {
            rig.sql.execute(
                    "UPDATE lucky_reward_player SET kept_spins = 0 WHERE campaign_no = ? AND uid = 1", rig.campaignNo);

            assertThatThrownBy(() -> rig.engine.spin(1, "test")).isInstanceOf(SpinRejectedException.class);
            assertThat(rig.storedSpinIds(1)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aGuessWaitsForNoLockedPlayer(TestDatabase database) throws SQLException {
        try (Rig rig = guessing(database)) {
            Caller<SpinResult> spin;
            try (OpenTransaction other = rig.transaction()) {
                other.lockPlayer(1);
                Queue<String> sent = watchWriters(rig);
                spin = rig.queue(() -> rig.engine.spin(1, "test"));
                Caller.until("the spin has tried again", () -> sent.size() > 2);
                assertThat(rig.wire.errors).as("waits for a lock").isEmpty();
            }
            rig.assertStored(1, spin.answer());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aPlayerWhoseRowIsStaleCostsThoseInTheSameBatchNothing(TestDatabase database) {
        try (Rig rig = guessing(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            rig.seat(2, 3, 4);
            engineOn(otherNode, rig).spin(1, "test");
            rig.decided.clear();

            rig.together(4, uid -> rig.engine.spin(uid, "test")).forEach(Caller::answer);

            assertThat(rig.decided).extracting(change -> change.player().uid()).containsExactly(1L, 2L, 3L, 4L);
        }
    }

    /** Two round trips a spin is what a node that never guesses takes. */
    @ParameterizedTest
    @CsvSource({"in turn, 0", "at random, 2"})
    void playersWhoMoveBetweenTwoNodesCostNoMoreRoundTrips(String how, int leeway) {
        try (Rig rig = new Rig(TestDatabase.POSTGRESQL);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.wire.dataSource)) {
            List<SpinEngine> nodes = List.of(rig.engine, engineOn(otherNode, rig));
            rig.seat(1);
            rig.engine.grant(1, Grant.kept("plenty", 100));
            Random random = new Random(1);

            List<String> sent = sentBy(rig, () -> {
                for (int spin = 0; spin < 100; spin++) {
                    nodes.get(how.equals("in turn") ? spin % 2 : random.nextInt(2))
                            .spin(1, "test");
                }
            });

            assertThat(sent).hasSizeBetween(200 - leeway, 200);
        }
    }

    @Test
    void aNodeStopsGuessingAfterThreeStaleGuessesInARow() {
        try (Rig rig = guessing(TestDatabase.POSTGRESQL);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            SpinEngine other = engineOn(otherNode, rig);
            rig.engine.grant(1, Grant.kept("plenty", 100));

            List<String> sent = sentBy(rig, () -> {
                for (int turn = 0; turn < 20; turn++) {
                    other.spin(1, "test");
                    rig.engine.spin(1, "test");
                }
            });

            assertThat(sent).hasSizeBetween(2 * 20 + 1, 2 * 20 + 3);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aLostReplyIsLookedInto(TestDatabase database) {
        try (Rig rig = guessing(database)) {
            List<SpinResult> won = new ArrayList<>();
            rig.wire.loseNextCommitReply();

            List<String> sent = sentBy(rig, () -> won.add(rig.engine.spin(1, "test")));

            assertThat(sent.get(0)).contains("INTO lucky_reward_spin_record");
            assertThat(rig.wire.faultHasStruck()).isTrue();
            rig.assertStored(1, won.get(0));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aConnectionCutBeforeTheCommitCostsNoSpin(TestDatabase database) {
        try (Rig rig = guessing(database)) {
            rig.wire.cutBeforeNextCommit();

            assertThatThrownBy(() -> rig.engine.spin(1, "test")).isInstanceOf(UnavailableException.class);

            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aCallerWhoGaveUpIsNotCommitted(TestDatabase database) {
        try (Rig rig = guessing(database)) {
            SpinEngine impatient = rig.engineWithDeadline(Duration.ofMillis(500));
            rig.wire.holdWriters();

            Caller.until("a spin has reached a writer before its deadline", () -> {
                assertThatThrownBy(() -> impatient.spin(1, "test")).isInstanceOf(UnavailableException.class);
                return rig.wire.heldWriters.get() > 0;
            });

            assertThat(rig.wire.heldWriters).hasValue(1);
            rig.wire.releaseWriters();
            rig.repository.close();
            rig.assertStored(1);
        }
    }

    @Test
    void aNodeRemembersABoundedNumberOfPlayers() {
        try (Rig rig = guessing(TestDatabase.POSTGRESQL)) {
            rig.sql.execute(
                    OpenTransaction.copy(
                            PlayerRow.TABLE,
                            Map.of("uid", "other"),
                            ", generate_series(10001, 15000) other WHERE campaign_no = ? AND uid = 1"),
                    rig.campaignNo);
            LongStream.rangeClosed(10_001, 15_000)
                    .forEach(uid -> rig.repository
                            .player(rig.campaignId, uid, Call.within(Caller.PATIENCE))
                            .join());

            assertThat(sentBy(rig, () -> rig.engine.spin(15_000, "test"))).hasSize(1);
            assertThat(sentBy(rig, () -> rig.engine.spin(10_001, "test"))).hasSize(2);
        }
    }

    private static Rig guessing(TestDatabase database) {
        Rig rig = new Rig(database);
        rig.seat(1);
        rig.startGuessing();
        return rig;
    }

    private static SpinEngine engineOn(JdbiSpinRepository node, Rig rig) {
        return Rig.engine(node, Rig.campaign(rig.campaignId), Caller.PATIENCE);
    }

    private static List<String> sentBy(Rig rig, Runnable calls) {
        Queue<String> sent = watchWriters(rig);
        calls.run();
        return List.copyOf(sent);
    }

    /** Leaves out the setting up of a MySQL connection, which follows the clock. */
    private static Queue<String> watchWriters(Rig rig) {
        Queue<String> sent = new ConcurrentLinkedQueue<>();
        rig.wire.rewrite(text -> {
            if (Thread.currentThread().getName().equals("lucky-reward-commit") && text.contains(" lucky_reward_")) {
                sent.add(text);
            }
            return text;
        });
        return sent;
    }
}

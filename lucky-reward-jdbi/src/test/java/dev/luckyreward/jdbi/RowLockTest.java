package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.Change;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** SQLite has one writer and no row locks, so most of this does not apply to it. */
class RowLockTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void playersWhoseRowsAreLockedHoldUpNobodyElseAndAreServedAfterwards(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2, 3, 4, 5, 6, 7, 8);
            List<Caller<SpinResult>> spins;
            try (OpenTransaction other = rig.transaction()) {
                LongStream.of(1, 3, 5, 7).forEach(other::lockPlayer);

                spins = rig.together(8, uid -> rig.engine.spin(uid, "test"));

                IntStream.of(2, 4, 6, 8)
                        .forEach(uid -> rig.assertStored(uid, spins.get(uid - 1).answer()));
                assertThat(spins).filteredOn(Caller::isDone).hasSize(4);
                assertThat(rig.wire.errors).as("waits for a lock").isEmpty();
            }
            IntStream.of(1, 3, 5, 7)
                    .forEach(uid -> rig.assertStored(uid, spins.get(uid - 1).answer()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aNewPlayerWhomAnotherNodeIsInsertingCostsTheRestOfTheBatchOneWaitAtMost(TestDatabase database)
            throws SQLException {
        try (Rig rig = new Rig(database)) {
            rig.seat(100);
            List<Caller<SpinResult>> chests;
            try (OpenTransaction other = rig.transaction()) {
                other.insertPlayer(1, 100);

                chests = rig.together(30, uid -> rig.engine.openChest(uid, "test"));

                chests.subList(1, 30).forEach(Caller::answer);
                assertThat(timesDecided(rig).subList(1, 30)).allMatch(times -> times <= 2);
            }
            assertThat(chests.get(0).answer().prizeId()).isEqualTo("opening");
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aSpinThatWinsNothingLimitedWorksWhileTheStockIsLocked(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            stockTheChest(rig);
            try (OpenTransaction other = rig.transaction()) {
                other.lockStock();

                rig.assertStored(1, rig.engine.spin(1, "test"));
                assertThat(rig.wire.errors).as("waits for a lock").isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void spinsThatShareABatchWithWinnersOfLockedStockAreServedBeforeItIsFree(TestDatabase database)
            throws SQLException {
        try (Rig rig = new Rig(database)) {
            rig.seat(LongStream.rangeClosed(1, 10).map(n -> 2 * n).toArray());
            stockTheChest(rig);
            List<Caller<SpinResult>> calls;
            try (OpenTransaction other = rig.transaction()) {
                other.lockStock();

                calls = rig.together(
                        20, uid -> uid % 2 == 0 ? rig.engine.spin(uid, "test") : rig.engine.openChest(uid, "test"));

                IntStream.rangeClosed(1, 10)
                        .forEach(n ->
                                rig.assertStored(2L * n, calls.get(2 * n - 1).answer()));
                assertThat(rig.wire.errors).as("waits for a lock").hasSizeLessThanOrEqualTo(3);
            }
            calls.forEach(Caller::answer);
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSpinWhoseWaitForALockTimesOutIsTriedAgainWithTheSameRolls(TestDatabase database) throws SQLException {
        String options = database == TestDatabase.SQLITE ? "busy_timeout=1000" : "";
        try (Rig rig = new Rig(SharedSchema.url(database), options, config -> {})) {
            rig.seat(1);
            rig.decided.clear();
            Caller<SpinResult> spin;
            try (OpenTransaction other = rig.transaction()) {
                other.insertRecord(1, 1);
                spin = rig.queue(() -> rig.engine.spin(1, "test"));
                Caller.until("the wait times out", () -> !rig.wire.errors.isEmpty());
            }

            rig.assertStored(1, spin.answer());
            // SQLite waits for its one lock before anything is decided.
            assertDecidedAlike(rig, database == TestDatabase.SQLITE ? 1 : 2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aSpinThatLosesADeadlockIsTriedAgainWithTheSameRolls(TestDatabase database) throws SQLException {
        // PostgreSQL ends whichever side looks for a deadlock first, and InnoDB the one that has written less.
        String options = database == TestDatabase.POSTGRESQL ? "options=-c%20deadlock_timeout=500ms" : "";
        try (Rig rig = new Rig(SharedSchema.url(database), options, config -> {})) {
            rig.seat(1);
            rig.decided.clear();
            Caller<SpinResult> spin;
            try (OpenTransaction other = rig.transaction()) {
                IntStream.rangeClosed(1, 20).forEach(places -> other.insertRecord(1, places));
                int inserts = rig.wire.recordInserts.get();
                spin = rig.queue(() -> rig.engine.spin(1, "test"));
                Caller.until("the spin holds the player", () -> rig.wire.recordInserts.get() > inserts);
                other.lockPlayer(1);
            }

            rig.assertStored(1, spin.answer());
            assertThat(rig.wire.errors).isNotEmpty();
            assertDecidedAlike(rig, 2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aDrawOfAPrizeThatIsSoldOutNeedsNoLockOnTheStock(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database)) {
            stockTheChest(rig);
            rig.sql.execute("UPDATE lucky_reward_stock SET won = 100 WHERE campaign = ?", rig.campaignId);
            SpinEngine engine = rig.engineWithDeadline(Duration.ofSeconds(20));
            try (OpenTransaction other = rig.transaction()) {
                other.lockStock();

                assertThat(engine.openChest(1, "test").prizeId()).isEqualTo("none");
            }
        }
    }

    private static void stockTheChest(Rig rig) {
        rig.engine
                .operator()
                .publish(Rig.campaign(rig.campaignId)
                        .version(2)
                        .chest(
                                Prize.of("phone", 1, Reward.asset("phone", 1))
                                        .stock(100)
                                        .fallback("none"),
                                Prize.of("none", 0, Reward.nothing()))
                        .build());
    }

    private static List<Long> timesDecided(Rig rig) {
        return LongStream.rangeClosed(1, 30)
                .mapToObj(uid -> rig.decided.stream()
                        .filter(change -> change.player().uid() == uid)
                        .count())
                .toList();
    }

    private static void assertDecidedAlike(Rig rig, int leastTimes) {
        assertThat(rig.decided)
                .hasSizeGreaterThanOrEqualTo(leastTimes)
                .extracting(Change::records)
                .containsOnly(rig.engine.records(1, 1));
    }
}

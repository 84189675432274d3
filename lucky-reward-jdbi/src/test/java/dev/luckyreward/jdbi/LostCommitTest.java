package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Change;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LostCommitTest {
    @ParameterizedTest
    @EnumSource
    void whenTheReplyToCommitIsLostTheStoredWinComesBackAndFourOfFiveSpinsRemain(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            rig.wire.loseNextCommitReply();

            SpinResult won = rig.engine.spin(1, "test");

            assertThat(rig.wire.faultHasStruck()).isTrue();
            assertThat(won.spinAvailable()).isEqualTo(4);
            rig.assertStored(1, won);
            assertThat(rig.payEverything()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aConnectionCutBeforeTheCommitCostsNoSpinAndNoPlaceInThePool(TestDatabase database) {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(1))) {
            rig.seat(1);
            rig.wire.cutBeforeNextCommit();

            assertThatThrownBy(() -> rig.engine.spin(1, "test")).isInstanceOf(UnavailableException.class);

            rig.assertStored(1);
            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void newPlayersWhoseBatchLosesItsReplyEachGetTheStoredChest(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.wire.loseNextCommitReply();

            List<Caller<SpinResult>> chests = rig.together(8, uid -> rig.engine.openChest(uid, "test"));

            for (int uid = 1; uid <= chests.size(); uid++) {
                SpinResult won = chests.get(uid - 1).answer();
                assertThat(rig.engine.records(uid, 10))
                        .extracting(SpinRecord::reward)
                        .containsExactly(won.reward());
            }
            assertThat(rig.wire.faultHasStruck()).isTrue();
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNewPlayersChestThatWasCutBeforeItsCommitCanBeOpenedAgain(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.wire.cutBeforeNextCommit();

            assertThatThrownBy(() -> rig.engine.openChest(1, "test")).isInstanceOf(UnavailableException.class);

            assertThat(rig.engine.status(1).chestOpened()).isFalse();
            SpinResult won = rig.engine.openChest(1, "test");
            assertThat(rig.engine.records(1, 10)).extracting(SpinRecord::reward).containsExactly(won.reward());
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource
    void whenTheDatabaseStaysOutOfReachTheFaultCarriesTheIdOfTheStoredSpin(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            rig.wire.atNextCommit((commit, connection) -> {
                commit.proceed();
                SQLException lost = rig.wire.cut(connection);
                rig.wire.closeGate();
                throw lost;
            });
            Caller<SpinResult> spin = new Caller<>(
                    () -> rig.engineWithDeadline(Duration.ofSeconds(3)).spin(1, "test"));

            assertThatThrownBy(spin::answer)
                    .isInstanceOfSatisfying(
                            OutcomeUnknownException.class,
                            doubt -> assertThat(doubt.spinIds()).hasSize(1).isEqualTo(rig.storedSpinIds(1)));
        }
    }

    /** Galera and Group Replication find a conflict with another writer only at the commit, and roll back. */
    @ParameterizedTest
    @CsvSource({"40001, 1213", "40000, 3101"})
    void aConflictAtTheCommitIsAKnownRollbackAndIsTriedAgainWithTheSameRolls(String state, int code) {
        try (Rig rig = new Rig(TestDatabase.MYSQL)) {
            rig.seat(1);
            rig.decided.clear();
            rig.wire.atNextCommit((commit, connection) -> {
                connection.rollback();
                throw new SQLException("Rolled back", state, code);
            });

            rig.assertStored(1, rig.engine.spin(1, "test"));
            assertThat(rig.decided).hasSize(2).extracting(Change::records).containsOnly(rig.engine.records(1, 1));
        }
    }

    /**
     * The SQLite driver begins the next transaction inside commit(), and a proxy may report a time-out as late. A primary
     * of Group Replication that is cut off reports 3100 for a commit that the rest of its group goes on to make.
     */
    @ParameterizedTest
    @CsvSource({"SQLITE, 5", "MYSQL, 1205", "MYSQL, 3100"})
    void anErrorFromACommitThatWentThroughIsNotRetried(TestDatabase database, int code) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            rig.wire.atNextCommit((commit, connection) -> {
                commit.proceed();
                throw new SQLException("Failed", null, code);
            });

            rig.assertStored(1, rig.engine.spin(1, "test"));
            assertThat(rig.wire.faultHasStruck()).isTrue();
        }
    }
}

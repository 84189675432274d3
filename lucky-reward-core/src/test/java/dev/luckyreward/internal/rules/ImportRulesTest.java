package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Taking players over from another service. */
@ExtendWith(Rig.InMemory.class)
class ImportRulesTest {
    @Test
    void aTargetReachedInTheOldServiceIsNotPaidAgain(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().target(500, CROWN));

        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(1).cycle(1, START, 500, 2));

        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.spin(UID, WEB));
        assertThat(engine.operator().payoutBacklog().pending()).isZero();
        assertSpins(engine, 0, 0, 1, 0);
    }

    @Test
    void aCycleOrAnAllowanceThatHasEndedBringsNoSpins(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));

        engine.operator()
                .importPlayer(
                        UID,
                        PlayerImport.withKeptSpins(0)
                                .cycle(7, START.minus(CYCLE), 50, 2)
                                .allowance(START.minus(DAY), 1));

        assertSpins(engine, 3, 0, 0, 0);
        assertThat(engine.openChest(UID, WEB))
                .extracting(SpinResult::cycleId, SpinResult::myAmount)
                .containsExactly(8L, 100L);
    }

    @Test
    void aCalendarCycleTakesItsIdFromTheCalendar(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().cycle(Cycle.daily(SHANGHAI, RESET)));

        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(0).cycle(7, START, 50, 1));

        assertThat(engine.spin(UID, WEB).cycleId()).isEqualTo(20260302);
    }

    @Test
    void anImportKeepsWhatWasGrantedHereAndGivesNoSecondAllowance(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));
        engine.grant(UID, Grant.kept("order", 5));
        engine.grant(UID, Grant.forCycle("invite", 1));

        engine.operator()
                .importPlayer(
                        UID, PlayerImport.withKeptSpins(4).cycle(1, START, 0, 2).allowance(START, 0));

        assertSpins(engine, 0, 3, 9, 0);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(5, 0));
    }

    @Test
    void anImportThatCannotBeRightIsRefused(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        Operator operator = engine.operator();
        PlayerImport none = PlayerImport.withKeptSpins(0);
        Instant slightlyAhead = START.plus(Duration.ofMinutes(5));

        assertConflict("already opened a chest", () -> operator.importPlayer(UID, none));
        assertConflict("no daily spins", () -> operator.importPlayer(1, none.allowance(START, 1)));
        assertConflict("openedAt", () -> operator.importPlayer(1, none.cycle(1, slightlyAhead.plus(MILLI), 0, 0)));
        assertConflict("openedAt", () -> operator.importPlayer(1, none.cycle(1, Instant.EPOCH.minus(MILLI), 0, 0)));
        assertBadInput("kept spins", () -> PlayerImport.withKeptSpins(-1));
        assertBadInput("cycleId", () -> none.cycle(0, START, 0, 0));
        assertBadInput("myAmount", () -> none.cycle(1, START, Long.MAX_VALUE, 0));
        assertBadInput("cycle spins", () -> none.cycle(1, START, 0, Grant.MAX_SPINS + 1));
        assertBadInput("allowance", () -> none.allowance(START, -1));
        assertThat(rig.stored(1)).isEqualTo(PlayerState.blank(1));

        operator.importPlayer(1, none.cycle(1, slightlyAhead, 0, Grant.MAX_SPINS));
        assertThat(engine.status(1).cycleEndsAt()).isEqualTo(START.plus(CYCLE));
    }
}

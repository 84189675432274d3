package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.Rollover;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

/** Cycles, the daily allowance, and clocks that disagree. */
interface CycleCases {
    @Test
    default void aPerPlayerCycleRunsFromTheChestAndTakesItsSpinsWithIt(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        rig.advance(DAY);
        rig.join(engine, UID, 2);
        engine.grant(UID, Grant.forCycle("invite", 4));

        rig.advance(CYCLE.minus(MILLI));
        assertThat(engine.spin(UID, WEB).myAmount()).isEqualTo(110);
        rig.advance(MILLI);

        assertThat(engine.status(UID))
                .isEqualTo(new PlayerStatus(
                        1, false, false, 2, 0, 0, 2, 0, 0, null, null, null, null, 0, "", CampaignState.OPEN));
        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID, WEB));
        rig.advance(CYCLE.multipliedBy(5));
        assertThat(engine.openChest(UID, WEB))
                .extracting(SpinResult::spinId, SpinResult::myAmount)
                .containsExactly("auto_first:42:2", 100L);
        assertThat(engine.records(UID, 1).get(0).rollover()).isEqualTo(new Rollover(0, 3, 0));
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(rig.now().plus(CYCLE));
        assertThat(engine.spin(UID, WEB).spinId()).startsWith("manual:42:2:");
    }

    @Test
    default void aDailyCycleTurnsAtTheLocalTime(Rig rig) {
        assertTurns(rig, Cycle.daily(SHANGHAI, RESET), 20260302, NEXT_RESET, 20260303);
    }

    @Test
    default void aWeeklyCycleTurnsOnItsDay(Rig rig) {
        assertTurns(
                rig,
                Cycle.weekly(DayOfWeek.THURSDAY, SHANGHAI, RESET),
                20260226,
                Instant.parse("2026-03-04T21:00:00Z"),
                20260305);
    }

    @Test
    default void aMonthlyCycleTurnsOnTheFirst(Rig rig) {
        assertTurns(rig, Cycle.monthly(SHANGHAI, RESET), 20260301, Instant.parse("2026-03-31T21:00:00Z"), 20260401);
    }

    @Test
    default void theAllowanceLapsesAtTheResetAndNeverPilesUp(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(3), 0);
        rig.setTime(NEXT_RESET.minus(MILLI));
        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(2);

        rig.setTime(NEXT_RESET);
        assertSpins(engine, 3, 0, 0, 0);
        assertThat(engine.status(UID).nextDailyReset()).isEqualTo(NEXT_RESET.plus(DAY));
        rig.advance(DAY);

        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(2);
        assertThat(engine.records(UID, 1).get(0).rollover()).isEqualTo(new Rollover(2, 0, 3));
    }

    @Test
    default void aNewCycleDoesNotRefillTheAllowance(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(3).cycle(Cycle.perPlayer(Duration.ofHours(1))), 0);
        engine.spin(UID, WEB, 2);
        rig.advance(Duration.ofHours(1));

        assertThat(engine.openChest(UID, WEB).spinAvailable()).isEqualTo(1);
    }

    @Test
    default void aResetTimeThatComesTwiceGivesOneAllowance(Rig rig) {
        ZoneId newYork = ZoneId.of("America/New_York");
        LocalTime reset = LocalTime.of(1, 30);
        Instant firstTime = Instant.parse("2026-11-01T05:30:00Z");
        rig.setTime(firstTime.minus(MILLI));
        SpinEngine engine = rig.playing(rig.campaign().dailySpins(1, newYork, reset), 0);
        engine.spin(UID, WEB);

        rig.setTime(firstTime);
        assertThat(engine.spin(UID, WEB).spinAvailable()).isZero();
        for (int minutes : new int[] {29, 30, 59, 60, 61, 25 * 60 - 1}) {
            rig.setTime(firstTime.plus(Duration.ofMinutes(minutes)));
            assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));
        }

        rig.setTime(firstTime.plus(Duration.ofHours(25)));
        assertSpins(engine, 1, 0, 0, 0);
    }

    @Test
    default void aLaggingNodeNeverTakesAPlayerBackToYesterday(Rig rig) {
        Campaign.Builder campaign = rig.daily(2).cycle(Cycle.daily(SHANGHAI, RESET));
        SpinEngine engine = rig.playing(campaign, 0);
        SpinEngine lagging = rig.stoppedAt(NEXT_RESET.minus(SECOND), campaign);
        rig.setTime(NEXT_RESET);
        engine.openChest(UID, WEB);
        engine.spin(UID, WEB);

        assertThat(lagging.status(UID)).isEqualTo(engine.status(UID));
        assertRefused(Reason.CHEST_ALREADY_OPENED, () -> lagging.openChest(UID, WEB));
        assertThat(lagging.spin(UID, WEB).cycleId()).isEqualTo(20260303);

        assertThat(engine.records(UID, 1).get(0).at()).isEqualTo(NEXT_RESET);
        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));
    }

    @Test
    default void aLaggingNodeDoesNotReviveACycleThatHasEnded(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 1);
        SpinEngine lagging = rig.stoppedAt(START, rig.campaign());
        rig.advance(CYCLE);
        engine.grant(UID, Grant.kept("order", 1));

        assertRefused(Reason.CHEST_NOT_OPENED, () -> lagging.spin(UID, WEB));
        assertThat(lagging.openChest(UID, WEB).cycleId()).isEqualTo(2);
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(rig.now().plus(CYCLE));
    }

    @Test
    default void theStoreTellsATimeThatTheSystemClockCanWriteBy(Rig rig) {
        SpinEngine engine = SpinEngine.builder(rig.campaign().build(), rig.store, rig.lock)
                .deadline(Duration.ofMinutes(1))
                .build();

        assertThat(engine.openChest(UID, WEB).myAmount()).isEqualTo(100);
    }

    private static void assertTurns(Rig rig, Cycle cycle, long firstId, Instant turn, long nextId) {
        SpinEngine engine = rig.start(rig.campaign().cycle(cycle));
        assertThat(engine.status(UID))
                .extracting(PlayerStatus::cycleId, PlayerStatus::chestOpened, PlayerStatus::cycleEndsAt)
                .containsExactly(firstId, false, turn);
        assertThat(engine.openChest(UID, WEB).spinId()).isEqualTo("auto_first:42:" + firstId);
        engine.grant(UID, Grant.forCycle("invite", 3));

        rig.setTime(turn.minus(MILLI));
        assertThat(engine.spin(UID, WEB).cycleId()).isEqualTo(firstId);

        rig.setTime(turn);
        assertThat(engine.status(UID))
                .extracting(PlayerStatus::cycleId, PlayerStatus::chestOpened, PlayerStatus::myAmount)
                .containsExactly(nextId, false, 0L);
        assertThat(engine.openChest(UID, WEB))
                .extracting(SpinResult::spinId, SpinResult::spinAvailable, SpinResult::myAmount)
                .containsExactly("auto_first:42:" + nextId, 0L, 100L);
    }
}

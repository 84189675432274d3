package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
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
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.contract.Rig;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** When a cycle begins and ends, also on clocks that disagree. */
@ExtendWith(Rig.InMemory.class)
class CycleRulesTest {
    private static final Duration HOUR = Duration.ofHours(1);

    @Test
    void aPerPlayerCycleRunsFromTheChestAndTakesItsSpinsWithIt(Rig rig) {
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
    void aDailyCycleTurnsAtTheLocalTime(Rig rig) {
        assertTurns(rig, Cycle.daily(SHANGHAI, RESET), 20260302, NEXT_RESET, 20260303);
    }

    @Test
    void aWeeklyCycleTurnsOnItsDay(Rig rig) {
        assertTurns(
                rig,
                Cycle.weekly(DayOfWeek.THURSDAY, SHANGHAI, RESET),
                20260226,
                Instant.parse("2026-03-04T21:00:00Z"),
                20260305);
    }

    @Test
    void aMonthlyCycleTurnsOnTheFirst(Rig rig) {
        assertTurns(rig, Cycle.monthly(SHANGHAI, RESET), 20260301, Instant.parse("2026-03-31T21:00:00Z"), 20260401);
    }

    @Test
    void aLaggingNodeNeverTakesAPlayerBackToYesterday(Rig rig) {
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
    void aLaggingNodeDoesNotReviveACycleThatHasEnded(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 1);
        SpinEngine lagging = rig.stoppedAt(START, rig.campaign());
        rig.advance(CYCLE);
        engine.grant(UID, Grant.kept("order", 1));

        assertRefused(Reason.CHEST_NOT_OPENED, () -> lagging.spin(UID, WEB));
        assertThat(lagging.openChest(UID, WEB).cycleId()).isEqualTo(2);
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(rig.now().plus(CYCLE));
    }

    @Test
    void aCampaignWithNoCycleIsSpunAtOnceAndHasNoChest(Rig rig) {
        SpinEngine engine = rig.start(
                Campaign.builder(rig.id).dailySpins(1, SHANGHAI, RESET).wheel(STEP));
        engine.grant(UID, Grant.forCycle("invite", 2));

        assertThat(engine.status(UID))
                .extracting(PlayerStatus::chestOpened, PlayerStatus::cycleEndsAt)
                .containsExactly(true, null);
        assertSpins(engine, 1, 2, 0, 0);
        assertRefused(Reason.CHEST_ALREADY_OPENED, () -> engine.openChest(UID, WEB));
        assertThat(engine.spin(UID, WEB).spinId()).startsWith("manual:42:1:");
        rig.advance(Duration.ofDays(400));
        assertThat(engine.spin(UID, WEB, 3)).extracting(SpinResult::myAmount).containsExactly(20L, 30L, 40L);
    }

    @Test
    void aCycleWithoutAChestBeginsWithItsFirstSpin(Rig rig) {
        SpinEngine engine =
                rig.start(rig.daily(2).chest(List.of()).withoutChest().target(20, CROWN));
        rig.advance(HOUR);

        assertThat(engine.spin(UID, WEB, 2))
                .extracting(SpinResult::targetReward)
                .containsExactly(null, CROWN);

        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(rig.now().plus(CYCLE));
        rig.advance(DAY);
        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.spin(UID, WEB));
        rig.advance(CYCLE);
        assertThat(engine.spin(UID, WEB))
                .extracting(SpinResult::cycleId, SpinResult::myAmount)
                .containsExactly(2L, 10L);
    }

    @Test
    void readingShowsARolloverWithoutStoringIt(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(2), 0);
        engine.spin(UID, WEB);
        PlayerExport before = engine.operator().exportPlayer(UID);
        rig.advance(CYCLE);

        assertSpins(engine, 2, 0, 0, 0);
        engine.odds(UID);
        engine.operator().timeline(UID, 10);

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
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

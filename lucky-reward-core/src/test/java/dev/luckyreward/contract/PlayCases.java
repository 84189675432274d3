package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.Rollover;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.internal.result.SpinWin;
import dev.luckyreward.payout.Payout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The chest, the spin, and what a player reads back. */
interface PlayCases {
    @Test
    default void theChestIsFreeAndIsRecordedUnderItsFixedId(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(2));

        SpinResult won = engine.openChest(UID, "android");

        assertThat(won)
                .isEqualTo(new SpinWin(
                        "auto_first:42:1",
                        1,
                        "",
                        "opening",
                        Reward.progress(100),
                        false,
                        List.of(),
                        2,
                        100,
                        1,
                        null,
                        null,
                        false));
        Draw draw =
                Campaigns.draw(1, 0, List.of(0L), "opening", Availability.AVAILABLE, "opening", Reward.progress(100));
        assertThat(engine.records(UID, 10))
                .containsExactly(new SpinRecord(
                        UID,
                        1,
                        won.spinId(),
                        1,
                        "android",
                        START,
                        PaidWith.CHEST,
                        draw,
                        100,
                        null,
                        2,
                        new Rollover(0, 0, 2),
                        List.of(),
                        "",
                        null));
    }

    @Test
    default void laterSpinsHaveLaterIdsSoThatAnIndexOfThemGrowsAtOneEnd(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(12), 0);
        List<String> ids = new ArrayList<>();

        for (int spin = 0; spin < 12; spin++) {
            rig.advance(Duration.ofSeconds(1L << spin));
            ids.add(engine.spin(UID, WEB).spinId());
        }

        assertThat(ids).isSorted();
    }

    @Test
    default void aSpinCostsOneAndIsSeenByAnotherNodeOnReturn(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(2), 0);
        SpinEngine other = rig.start(rig.daily(2));
        rig.advance(Duration.ofNanos(1_234_567));

        SpinResult won = engine.spin(UID, "ios");

        assertThat(won.spinId()).matches("manual:42:1:[0-9a-f]{24}");
        assertThat(won)
                .isEqualTo(new SpinWin(
                        won.spinId(),
                        1,
                        "",
                        "step",
                        Reward.progress(10),
                        false,
                        List.of(),
                        1,
                        110,
                        1,
                        null,
                        null,
                        false));
        Draw draw = Campaigns.draw(1, 0, List.of(0L), "step", Availability.AVAILABLE, "step", Reward.progress(10));
        assertThat(other.records(UID, 1))
                .containsExactly(new SpinRecord(
                        UID,
                        2,
                        won.spinId(),
                        1,
                        "ios",
                        START.plus(MILLI),
                        PaidWith.DAILY,
                        draw,
                        110,
                        null,
                        1,
                        new Rollover(0, 0, 0),
                        List.of(),
                        "",
                        null));
        assertThat(other.status(UID))
                .isEqualTo(new PlayerStatus(
                        1,
                        true,
                        false,
                        1,
                        1,
                        0,
                        0,
                        0,
                        110,
                        null,
                        START.plus(CYCLE),
                        NEXT_RESET,
                        null,
                        1,
                        "",
                        CampaignState.OPEN));
    }

    @Test
    default void statusCountsTheAllowanceBeforeTheChestAndWritesNothing(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3).target(500, CROWN));

        assertThat(engine.status(UID))
                .isEqualTo(new PlayerStatus(
                        0,
                        false,
                        false,
                        3,
                        3,
                        0,
                        0,
                        0,
                        0,
                        new Target(500, CROWN),
                        null,
                        NEXT_RESET,
                        null,
                        0,
                        "",
                        CampaignState.OPEN));
        assertThat(engine.records(UID, 10)).isEmpty();
        assertThat(engine.operator().reconcile().players()).isZero();
    }

    @Test
    default void recordsPageNewestFirstAndNewSpinsDoNotShiftAPage(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9), 0);
        engine.spin(UID, WEB, 4);
        rig.join(engine, UID + 1, 0);

        List<SpinRecord> first = engine.records(UID, 2);
        engine.spin(UID, WEB);
        List<SpinRecord> second = engine.records(UID, 2, first.get(1).cursor());
        List<SpinRecord> third = engine.records(UID, 1_000, second.get(1).cursor());

        assertThat(first).extracting(SpinRecord::sequence).containsExactly(5L, 4L);
        assertThat(second).extracting(SpinRecord::sequence).containsExactly(3L, 2L);
        assertThat(third).extracting(SpinRecord::spinId).containsExactly("auto_first:42:1");
        assertThat(engine.records(UID, 2, third.get(0).cursor())).isEmpty();
    }

    @Test
    default void spinsAreSpentDailyThenCycleThenKept(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(1), 2);
        engine.grant(UID, Grant.forCycle("invite", 2));
        assertSpins(engine, 1, 2, 2, 0);

        assertThat(engine.spin(UID, WEB, 5))
                .extracting(SpinResult::spinAvailable)
                .containsExactly(4L, 3L, 2L, 1L, 0L);

        assertThat(engine.records(UID, 5))
                .extracting(SpinRecord::paidWith)
                .containsExactly(PaidWith.KEPT, PaidWith.KEPT, PaidWith.CYCLE, PaidWith.CYCLE, PaidWith.DAILY);
    }

    @Test
    default void theSpinThatReachesTheTargetOwesItsRewardAndLeavesTheRestUnspent(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(120, CROWN), 5);

        assertThat(engine.spin(UID, WEB, 5))
                .extracting(SpinResult::myAmount, SpinResult::targetReward)
                .containsExactly(tuple(110L, null), tuple(120L, CROWN));

        assertThat(engine.status(UID))
                .isEqualTo(new PlayerStatus(
                        1,
                        true,
                        true,
                        3,
                        0,
                        0,
                        3,
                        0,
                        120,
                        new Target(120, CROWN),
                        START.plus(CYCLE),
                        null,
                        null,
                        2,
                        "",
                        CampaignState.OPEN));
        assertThat(engine.records(UID, 1).get(0).targetReward()).isEqualTo(CROWN);
        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::sequence, Payout::cause, Payout::asset, Payout::amount)
                .containsExactly(tuple(4L, Payout.Cause.TARGET, "crown", 1L));
    }

    @Test
    default void aRefusalStoresNeitherANewPlayerNorARollover(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(1), 0);
        PlayerExport before = engine.operator().exportPlayer(UID);
        rig.advance(CYCLE);

        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID, WEB));
        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID + 1, WEB));

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        assertThat(engine.operator().reconcile().players()).isEqualTo(1);
    }
}

package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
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
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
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
                        "auto_first:42:1", "", "opening", Reward.progress(100), 2, 100, 1, null, null, false));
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
                        new Rollover(0, 0, 2)));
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
                .isEqualTo(new SpinWin(won.spinId(), "", "step", Reward.progress(10), 1, 110, 1, null, null, false));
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
                        new Rollover(0, 0, 0)));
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
                        0,
                        "",
                        CampaignState.OPEN));
    }

    @Test
    default void aChestWithNoTableDrawsFromTheWheel(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().chest(List.of()));

        assertThat(engine.openChest(UID, WEB).prizeId()).isEqualTo("step");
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
    default void readingShowsARolloverWithoutStoringIt(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(2), 0);
        engine.spin(UID, WEB);
        PlayerExport before = engine.operator().exportPlayer(UID);
        rig.advance(CYCLE);

        assertSpins(engine, 2, 0, 0, 0);
        engine.odds(UID);
        engine.operator().timeline(UID, 10);

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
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
    default void aWonSpinIsKeptOnlyIfAKeptSpinPaidForIt(Rig rig) {
        Campaign.Builder everySecondWins = rig.daily(2)
                .wheel(STEP, Prize.of("again", 0, Reward.spins(1)))
                .pity(Pity.of("again").guaranteedAt(2));
        SpinEngine engine = rig.playing(everySecondWins, 5);

        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("step", "again");
        assertSpins(engine, 0, 1, 5, 0);
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("step", "again");
        assertSpins(engine, 0, 0, 5, 0);
    }

    @Test
    default void aRangeOfProgressIncludesBothEnds(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(Prize.of("range", 1, Reward.progress(7, 9))), 100);

        List<Long> amounts = engine.spin(UID, WEB, 100).stream()
                .map(won -> won.reward().amount())
                .toList();

        // One of the three is missing about once in 10^17 runs.
        assertThat(amounts).containsOnly(7L, 8L, 9L);
        assertThat(engine.status(UID).myAmount())
                .isEqualTo(100 + amounts.stream().mapToLong(Long::longValue).sum());
        assertThat(engine.records(UID, 100))
                .extracting(SpinRecord::spinId)
                .hasSize(100)
                .doesNotHaveDuplicates();
    }

    @Test
    default void severalSpinsNeedAllTheirSpinsUpFront(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 3);

        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB, 4));

        assertThat(engine.spin(UID, WEB, 3)).extracting(SpinResult::myAmount).containsExactly(110L, 120L, 130L);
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
                        0,
                        "",
                        CampaignState.OPEN));
        assertThat(engine.records(UID, 1).get(0).targetReward()).isEqualTo(CROWN);
        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::sequence, Payout::cause, Payout::asset, Payout::amount)
                .containsExactly(tuple(4L, Payout.Cause.TARGET, "crown", 1L));
    }

    @Test
    default void aChestCanCompleteTheCycleAndTheNextComesWhenItEnds(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().target(99, CROWN));
        assertThat(engine.openChest(UID, WEB).targetReward()).isEqualTo(CROWN);

        rig.advance(CYCLE.minus(MILLI));
        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.openChest(UID, WEB));
        rig.advance(MILLI);

        assertThat(engine.openChest(UID, WEB).spinId()).isEqualTo("auto_first:42:2");
        assertThat(engine.operator().payoutBacklog().pending()).isEqualTo(2);
    }
}

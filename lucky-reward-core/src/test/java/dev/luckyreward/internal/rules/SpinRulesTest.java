package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a chest, a spin or a purchase gives, and when it is refused. */
@ExtendWith(Rig.InMemory.class)
class SpinRulesTest {
    @Test
    void milestonesCountTheSpinsOfEachCycleAndNotItsChest(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .chest(List.of())
                        .milestone(Milestone.at(1, CROWN))
                        .milestone(Milestone.every(3, GEMS.reward())),
                20);

        assertThat(engine.spin(UID, WEB, 7))
                .extracting(SpinResult::milestoneReward)
                .containsExactly(CROWN, null, GEMS.reward(), null, null, GEMS.reward(), null);

        assertThat(engine.status(UID).spinsMade()).isEqualTo(7);
        rig.advance(CYCLE);
        assertThat(engine.status(UID).spinsMade()).isZero();
        assertThat(engine.openChest(UID, WEB).milestoneReward()).isNull();
        assertThat(engine.spin(UID, WEB).milestoneReward()).isEqualTo(CROWN);
    }

    @Test
    void aChestWithNoTableDrawsFromTheWheel(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().chest(List.of()));

        assertThat(engine.openChest(UID, WEB).prizeId()).isEqualTo("step");
    }

    @Test
    void aRangeOfProgressIncludesBothEnds(Rig rig) {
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
    void severalSpinsNeedAllTheirSpinsUpFront(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 3);

        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB, 4));

        assertThat(engine.spin(UID, WEB, 3)).extracting(SpinResult::myAmount).containsExactly(110L, 120L, 130L);
    }

    @Test
    void aChestCanCompleteTheCycleAndTheNextComesWhenItEnds(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().target(99, CROWN));
        assertThat(engine.openChest(UID, WEB).targetReward()).isEqualTo(CROWN);

        rig.advance(CYCLE.minus(MILLI));
        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.openChest(UID, WEB));
        rig.advance(MILLI);

        assertThat(engine.openChest(UID, WEB).spinId()).isEqualTo("auto_first:42:2");
        assertThat(engine.operator().payoutBacklog().pending()).isEqualTo(2);
    }

    @Test
    void aRefusedPurchaseUsesNothingUp(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().wheel(STEP.copies(3)));

        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.buyAndSpin(UID, WEB, 3, "order"));
        engine.openChest(UID, WEB);
        assertRefused(Reason.BOX_EMPTY, () -> engine.buyAndSpin(UID, WEB, 4, "order"));

        assertThat(engine.operator().exportPlayer(UID).ledger()).isEmpty();
        assertThat(engine.buyAndSpin(UID, WEB, 3, "order")).hasSize(3);
    }

    @Test
    void eachRefusalGivesWayToTheOneBeforeIt(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().target(110, CROWN).endsAt(START.plus(DAY)));
        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID, WEB));

        engine.openChest(UID, WEB);
        assertRefused(Reason.CHEST_ALREADY_OPENED, () -> engine.openChest(UID, WEB));
        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));

        engine.grant(UID, Grant.kept("order", 1));
        engine.spin(UID, WEB);
        assertBothRefused(Reason.CYCLE_COMPLETE, engine);

        engine.operator().pause();
        assertBothRefused(Reason.CAMPAIGN_PAUSED, engine);

        rig.advance(DAY);
        assertBothRefused(Reason.CAMPAIGN_CLOSED, engine);

        rig.dispatcher(engine.payouts(payout -> {})).drain();
        engine.operator().erase(UID);
        assertBothRefused(Reason.PLAYER_ERASED, engine);

        assertThat(await(call -> rig.lock.tryAcquire(UID, call)).isPresent()).isTrue();
        assertBothRefused(Reason.SPIN_IN_PROGRESS, engine);
    }

    @Test
    void aCampaignRunsFromItsStartToJustBeforeItsEnd(Rig rig) {
        Instant start = START.plus(SECOND);
        Instant end = start.plus(DAY);
        SpinEngine engine = rig.start(rig.daily(2).startsAt(start).endsAt(end));

        rig.setTime(start.minus(MILLI));
        assertBothRefused(Reason.CAMPAIGN_CLOSED, engine);
        assertThat(engine.status(UID).campaignState()).isEqualTo(CampaignState.NOT_STARTED);
        assertSpins(engine, 0, 0, 0, 0);

        rig.setTime(start);
        engine.openChest(UID, WEB);
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(end);
        rig.setTime(end.minus(MILLI));
        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(1);

        rig.setTime(end);
        assertBothRefused(Reason.CAMPAIGN_CLOSED, engine);
        assertThat(engine.operator().state()).isEqualTo(CampaignState.ENDED);
        assertSpins(engine, 0, 0, 0, 0);
    }

    @Test
    void aSpinThatCouldOverflowMyAmountIsRefused(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 2);
        PlayerState state = rig.stored(UID);
        long limit = 9_000_000_000_000_000_000L;
        PlayerState.CurrentCycle rich =
                new PlayerState.CurrentCycle(1, PlayerState.Phase.PLAYING, START.plus(CYCLE), limit, null);
        rig.write(
                Change.of(new PlayerState(UID, state.sequence(), START, 0, state.spins(), rich, Map.of(), "", false)));

        assertThat(engine.spin(UID, WEB).myAmount()).isEqualTo(limit + 10);

        assertConflict("overflow", () -> engine.spin(UID, WEB));
        assertSpins(engine, 0, 0, 1, 0);
    }

    private static void assertBothRefused(Reason reason, SpinEngine engine) {
        assertRefused(reason, () -> engine.openChest(UID, WEB));
        assertRefused(reason, () -> engine.spin(UID, WEB));
    }
}

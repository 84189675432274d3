package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertRefused;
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
import static dev.luckyreward.contract.Waiting.eventually;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Versions of a campaign, and its pause switch, as every node sees them. */
interface VersionCases {
    @Test
    default void theSameVersionWithOtherContentFailsAtStartUpNamingTheDifference(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());

        assertThatThrownBy(() -> rig.start(rig.campaign().wheel(Prize.of("step", 2, Reward.progress(10)))))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("The weight of prize 'step' was 1, and is now 2");
        assertThatThrownBy(() -> rig.start(rig.campaign().target(500, CROWN)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("The target is new: amount 500");
        assertBadInput(
                "not 'other'",
                () -> engine.operator().publish(rig.campaign("other").build()));

        assertThat(engine.operator().campaign().definition())
                .isEqualTo(rig.campaign().build().definition());
    }

    @Test
    default void ofNodesThatStartAtOnceOnlyThoseThatAgreeWithTheFirstComeUp(Rig rig) {
        List<Boolean> started = together(6, thread -> {
            try {
                rig.stoppedAt(START, rig.campaign().wheel(thread % 2 == 0 ? STEP : GEMS));
                return true;
            } catch (SetupException e) {
                return false;
            }
        });

        assertThat(started)
                .isIn(List.of(true, false, true, false, true, false), List.of(false, true, false, true, false, true));
    }

    @Test
    default void everyNodeDrawsFromTheHighestVersionWithinASecondAndARollbackChangesNothing(Rig rig) {
        SpinEngine old = rig.playing(rig.daily(9), 0);
        SpinEngine fresh = rig.start(rig.daily(9).version(10).wheel(GEMS));
        assertThat(fresh.spin(UID, WEB).prizeId()).isEqualTo("gems");
        rig.advance(SECOND);

        assertThat(old.spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(rig.start(rig.daily(9)).spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(rig.start(rig.daily(9).version(2)).spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(old.records(UID, 9))
                .extracting(record -> record.draw().version())
                .containsExactly(10, 10, 10, 10, 1);
    }

    @Test
    default void aVersionWaitsForItsEffectiveTime(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 9);
        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .effectiveAt(START.plus(DAY))
                        .wheel(GEMS)
                        .build());

        rig.advance(DAY.minus(MILLI));
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("step");
        assertThat(engine.operator().campaign().version()).isEqualTo(1);

        rig.advance(MILLI);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(engine.odds(UID).version()).isEqualTo(2);
        assertThat(rig.stoppedAt(START, rig.campaign()).spin(UID, WEB).prizeId())
                .as("on a lagging node")
                .isEqualTo("gems");
    }

    @Test
    default void aRunningCycleKeepsTheTargetRewardAndEndThatItOpenedWith(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(120, CROWN), 9);
        Reward gems = Reward.asset("gem", 9);
        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .cycle(Cycle.perPlayer(DAY))
                        .target(110, gems)
                        .build());
        rig.advance(DAY);

        assertThat(engine.status(UID))
                .extracting(PlayerStatus::target, PlayerStatus::cycleEndsAt)
                .containsExactly(new Target(120, CROWN), START.plus(CYCLE));
        assertThat(engine.spin(UID, WEB, 9))
                .extracting(SpinResult::targetReward)
                .containsExactly(null, CROWN);

        rig.setTime(START.plus(CYCLE));
        engine.openChest(UID, WEB);
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(rig.now().plus(DAY));
        assertThat(engine.spin(UID, WEB).targetReward()).isEqualTo(gems);
    }

    @Test
    default void aNodeThatCannotUnderstandTheVersionInEffectTakesNothing(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 5);
        Map<String, String> newer = new HashMap<>(
                rig.campaign().version(2).effectiveAt(START.plus(DAY)).build().definition());
        newer.put("luckyHour", "20:00");
        RawVersions.store(rig.store, rig.id, 2, newer);
        rig.advance(DAY.minus(MILLI));
        engine.spin(UID, WEB);
        PlayerExport before = engine.operator().exportPlayer(UID);
        rig.advance(MILLI);

        assertThatThrownBy(() -> engine.spin(UID, WEB))
                .isInstanceOfSatisfying(
                        SetupException.class,
                        fault -> assertThat(fault.mayHaveWritten()).isFalse())
                .hasMessageContainingAll("version 2", "luckyHour");

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        engine.operator().publish(rig.campaign().version(3).build());
        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(3);
    }

    @Test
    default void aPauseReachesEveryNodeWithinASecondAndOutlivesARestart(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 5);
        SpinEngine other = rig.start(rig.campaign());

        other.operator().pause();
        other.operator().pause();
        assertRefused(Reason.CAMPAIGN_PAUSED, () -> other.spin(UID, WEB));
        rig.advance(SECOND);
        assertRefused(Reason.CAMPAIGN_PAUSED, () -> engine.spin(UID, WEB));
        assertThat(rig.start(rig.campaign().version(2)).status(UID).campaignState())
                .isEqualTo(CampaignState.PAUSED);

        other.operator().resume();
        rig.advance(SECOND);
        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(4);
    }

    @Test
    default void aPauseReachesANodeWhoseClockStandsStill(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());

        rig.start(rig.campaign()).operator().pause();

        eventually("the pause is seen", () -> engine.status(UID).campaignState() == CampaignState.PAUSED);
    }

    @Test
    default void everyStoredRecordCanBeCheckedAgainOnAnyNodeUnderItsOwnVersion(Rig rig) {
        SpinEngine auditor = rig.start(rig.campaign());
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .version(2)
                        .wheel(
                                Prize.of("range", 50, Reward.progress(1, 1_000_000_000_000L)),
                                GEMS.stock(2).fallback("range"))
                        .pity(Pity.of("gems").rampFrom(2, 2_000)),
                61);
        engine.spin(UID, WEB, 60);
        engine.operator().publish(rig.campaign().version(3).build());
        engine.spin(UID, WEB);

        assertThat(engine.records(UID, 100)).hasSize(62).allMatch(auditor.operator()::verify);
    }

    @Test
    default void aScheduledVersionCanBeWithdrawnOnEveryNodeAndItsNumberStaysUsed(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 9);
        Operator operator = rig.start(rig.campaign()).operator();
        Campaign.Builder scheduled =
                rig.campaign().version(2).effectiveAt(START.plus(DAY)).wheel(GEMS);
        operator.publish(scheduled.build());
        rig.advance(SECOND);
        engine.status(UID);

        operator.withdraw(2);
        operator.withdraw(2);

        rig.advance(DAY);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("step");
        assertThat(rig.start(scheduled).spin(UID, WEB).prizeId())
                .as("after a restart with it")
                .isEqualTo("step");
        assertNotPublished(operator, scheduled, "was withdrawn");
        assertThatThrownBy(() -> operator.withdraw(1))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("has taken effect");
        assertThatThrownBy(() -> operator.withdraw(7))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("not stored");
        operator.publish(scheduled.version(3).build());
        assertThat(engine.operator().campaign().version()).isEqualTo(3);
    }

    @Test
    default void aCampaignWhoseOnlyVersionIsWithdrawnNeverOpens(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().effectiveAt(START.plus(DAY)));

        engine.operator().withdraw(1);

        rig.advance(CYCLE);
        assertRefused(Reason.CAMPAIGN_CLOSED, () -> engine.openChest(UID, WEB));
    }

    private static void assertNotPublished(Operator operator, Campaign.Builder version, String... message) {
        assertThatThrownBy(() -> operator.publish(version.build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(message);
    }
}

package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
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
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Versions of a campaign, and its pause switch, as every node sees them. */
interface VersionCases {
    @Test
    default void theSameVersionWithOtherContentFailsAtStartUpNamingTheDifference(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());

        assertThatThrownBy(() -> rig.start(rig.campaign().wheel(Prize.of("step", 2, Reward.progress(10)))))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("weight:step was 1 and is now 2");
        assertThatThrownBy(() -> rig.start(rig.campaign().target(500, CROWN)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("target was unset and is now 500");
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
    default void aCampaignIsClosedUntilItsFirstVersionTakesEffect(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().effectiveAt(START.plus(MILLI)));

        assertRefused(Reason.CAMPAIGN_CLOSED, () -> engine.openChest(UID, WEB));
        rig.advance(MILLI);

        assertThat(engine.openChest(UID, WEB).cycleId()).isEqualTo(1);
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
    default void noVersionCanChangeTheCalendar(Rig rig) {
        Operator operator = rig.start(rig.daily(1).version(5)).operator();
        Map<String, Campaign.Builder> changes = Map.of(
                "cycle.kind", rig.daily(1).version(6).cycle(Cycle.daily(SHANGHAI, RESET)),
                "day.zone", rig.campaign().version(6).dailySpins(1, ZoneId.of("Asia/Tokyo"), RESET),
                "day.time", rig.campaign().version(4).dailySpins(1, SHANGHAI, LocalTime.NOON),
                "cannot drop the daily reset", rig.campaign().version(6));

        changes.forEach((setting, version) -> assertThatThrownBy(() -> operator.publish(version.build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(setting));

        assertThat(operator.campaign().version()).isEqualTo(5);
    }

    @Test
    default void aLaterVersionMayBringTheFirstAllowanceButNotASecondOneThatDay(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().version(2), 0);
        engine.operator().publish(rig.daily(2).version(3).build());
        engine.spin(UID, WEB);

        engine.operator().publish(rig.daily(5).version(4).build());
        engine.operator().publish(rig.campaign().build());

        assertSpins(engine, 1, 0, 0, 0);
        rig.setTime(NEXT_RESET);
        assertSpins(engine, 5, 0, 0, 0);
    }

    @Test
    default void aNodeThatCannotUnderstandTheVersionInEffectTakesNothing(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 5);
        Map<String, String> newer = new HashMap<>(
                rig.campaign().version(2).effectiveAt(START.plus(DAY)).build().definition());
        newer.put("luckyHour", "20:00");
        await(call -> rig.store.campaigns().publish(rig.id, 2, newer, Set.of(), stored -> true, call));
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
    default void aVersionThatDropsTheDayIsToldHowToKeepIt(Rig rig) {
        Prize daily = Prize.of("gems", 1, Reward.asset("gem", 1)).stockPerDay(3).fallback("miss");
        Operator operator = rig.start(Campaign.builder(rig.id)
                        .dailySpins(0, Rig.SHANGHAI, Rig.RESET)
                        .wheel(daily, Rig.MISS))
                .operator();
        String file =
                "{id: " + rig.id + ", version: 2, zone: Asia/Shanghai, reset: '05:00', wheel: [{id: miss, weight: 1}]";

        assertThatThrownBy(() -> operator.publish(read(file + "}")))
                .hasMessageContaining("dailySpins: 0")
                .hasMessageNotContaining("new campaign");
        operator.publish(read(file + ", dailySpins: 0}"));

        assertThat(operator.versions()).hasSize(2);
    }

    private static Campaign read(String yaml) {
        return CampaignFile.read("a.yaml", Map.of("a.yaml", yaml.getBytes(StandardCharsets.UTF_8)));
    }
}

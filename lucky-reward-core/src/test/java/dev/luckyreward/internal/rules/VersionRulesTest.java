package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Checks;
import dev.luckyreward.contract.Rig;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a new version may change, and what it does to those who are playing. */
@ExtendWith(Rig.InMemory.class)
class VersionRulesTest {
    private static final Prize PHONE = Prize.of("phone", 1, Reward.asset("phone", 1));

    @Test
    void aVersionThatWouldVoidAScheduledOneOrNeverComeIsRefused(Rig rig) {
        Instant day7 = START.plus(Duration.ofDays(7));
        Operator operator = rig.start(rig.campaign()).operator();
        operator.publish(rig.campaign().version(3).effectiveAt(day7).build());

        for (Instant time : List.of(Instant.EPOCH, START.plus(DAY), day7)) {
            assertNotPublished(
                    operator, rig.campaign().version(4).effectiveAt(time), "version 3", day7.toString(), "withdraw");
        }
        assertNotPublished(operator, rig.campaign().version(2).effectiveAt(day7), "version 3", "never");

        operator.publish(rig.campaign().version(2).build());
        operator.publish(rig.campaign().version(4).effectiveAt(day7.plus(MILLI)).build());
        rig.setTime(day7);
        assertThat(operator.campaign().version()).isEqualTo(3);
    }

    @Test
    void aVersionCannotBeWithdrawnFromUnderAStockThatRestsOnIt(Rig rig) {
        Campaign.Builder stocked = rig.campaign().wheel(PHONE.stock(1).fallback("miss"), MISS);
        Operator operator = rig.start(rig.campaign().startsAt(START.plus(CYCLE)).wheel(PHONE))
                .operator();
        operator.publish(stocked.version(2).effectiveAt(START.plus(DAY)).build());
        operator.publish(
                stocked.version(3).effectiveAt(START.plus(CYCLE).plus(DAY)).build());

        assertThatThrownBy(() -> operator.withdraw(2))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("Version 3", "'phone'");
    }

    @Test
    void anExtensionGivesBackTheSameSpinsWhetherOrNotARefundCameBetween(Rig rig) {
        Instant end = START.plus(Duration.ofHours(1));
        SpinEngine engine = rig.start(rig.daily(3).endsAt(end));
        for (long uid : List.of(UID, UID + 1)) {
            engine.openChest(uid, WEB);
            engine.grant(uid, Grant.forCycle("invite-" + uid, 5));
        }
        engine.grant(UID, Grant.forCycle("refunded", 2));
        rig.setTime(end.plusSeconds(30));

        assertThat(engine.revoke(UID, "refunded")).isEqualTo(new Revocation(2, 0));
        assertSpins(engine, 0, 0, 0, 0);
        engine.operator().publish(rig.daily(3).version(2).build());

        assertSpins(engine, 3, 5, 0, 0);
        assertThat(engine.status(UID)).isEqualTo(engine.status(UID + 1));
    }

    @Test
    void aChangedAllowanceOrStartReachesAPlayerWhoHadAGrantThatDayLikeAnyOther(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));
        int version = 1;
        for (Campaign.Builder change :
                List.of(rig.daily(5), rig.daily(1), rig.daily(2).startsAt(START.plus(DAY)), rig.daily(4))) {
            engine.revoke(UID, "order-" + version);

            engine.operator().publish(change.version(++version).build());

            assertThat(engine.status(UID)).as("under version %d", version).isEqualTo(engine.status(UID + 1));
        }
        assertSpins(engine, 5, 0, 0, 0);
        rig.setTime(NEXT_RESET);
        assertSpins(engine, 4, 0, 0, 0);
    }

    @Test
    void anotherNameForTheSameZoneIsNoChange(Rig rig) {
        BiFunction<Integer, String, Campaign.Builder> in = (version, zone) -> rig.campaign()
                .version(version)
                .cycle(Cycle.daily(ZoneId.of(zone), RESET))
                .dailySpins(1, ZoneId.of(zone), RESET);
        Operator operator = rig.start(in.apply(1, "Z")).operator();

        operator.publish(in.apply(1, "Etc/UTC").build());
        operator.publish(in.apply(2, "UTC").build());

        assertThat(operator.campaign().version()).isEqualTo(2);
        assertNotPublished(operator, in.apply(3, "Europe/London"), "zone");
    }

    @Test
    void withNoCycleANewTargetIsPaidAtTheNextSpinAndReopensNothing(Rig rig) {
        Campaign.Builder campaign = Campaign.builder(rig.id).wheel(Rig.STEP).target(100, Rig.CROWN);
        SpinEngine engine = rig.start(campaign);
        engine.buyAndSpin(UID, WEB, 6, "part of the way");
        engine.buyAndSpin(UID + 1, WEB, 10, "all the way");

        engine.operator().publish(campaign.version(2).target(50, Rig.CROWN).build());
        assertThat(engine.operator().exportPlayer(UID).payouts()).isEmpty();
        engine.buyAndSpin(UID, WEB, 1, "next");
        assertThat(engine.operator().exportPlayer(UID).payouts()).hasSize(1);

        engine.operator().publish(campaign.version(3).target(500, Rig.CROWN).build());
        Checks.assertRefused(Reason.CYCLE_COMPLETE, () -> engine.buyAndSpin(UID + 1, WEB, 1, "more"));
    }

    @Test
    void aCampaignIsClosedUntilItsFirstVersionTakesEffect(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().effectiveAt(START.plus(MILLI)));

        assertRefused(Reason.CAMPAIGN_CLOSED, () -> engine.openChest(UID, WEB));
        rig.advance(MILLI);

        assertThat(engine.openChest(UID, WEB).cycleId()).isEqualTo(1);
    }

    @Test
    void noVersionCanChangeTheCalendar(Rig rig) {
        Operator operator = rig.start(rig.daily(1).version(5)).operator();
        Map<String, Campaign.Builder> changes = Map.of(
                "The cycle was", rig.daily(1).version(6).cycle(Cycle.daily(SHANGHAI, RESET)),
                "The zone was Asia/Shanghai, and is now Asia/Tokyo",
                        rig.campaign().version(6).dailySpins(1, ZoneId.of("Asia/Tokyo"), RESET),
                "was 05:00, and is now 12:00", rig.campaign().version(6).dailySpins(1, SHANGHAI, LocalTime.NOON),
                "cannot drop the daily reset", rig.campaign().version(6));

        changes.forEach((setting, version) -> assertThatThrownBy(() -> operator.publish(version.build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(setting));

        assertThat(operator.campaign().version()).isEqualTo(5);
    }

    @Test
    void aLaterVersionMayBringTheFirstAllowanceButNotASecondOneThatDay(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().version(2), 0);
        engine.operator().publish(rig.daily(2).version(3).build());
        engine.spin(UID, WEB);

        engine.operator().publish(rig.daily(5).version(4).build());
        rig.start(rig.campaign());

        assertSpins(engine, 1, 0, 0, 0);
        rig.setTime(NEXT_RESET);
        assertSpins(engine, 5, 0, 0, 0);
    }

    @Test
    void aVersionThatDropsTheDayIsToldHowToKeepIt(Rig rig) {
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

    private static void assertNotPublished(Operator operator, Campaign.Builder version, String... message) {
        assertThatThrownBy(() -> operator.publish(version.build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(message);
    }

    private static Campaign read(String yaml) {
        return CampaignFile.read("a.yaml", Map.of("a.yaml", yaml.getBytes(StandardCharsets.UTF_8)));
    }
}

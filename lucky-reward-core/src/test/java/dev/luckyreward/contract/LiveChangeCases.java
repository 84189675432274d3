package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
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
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Changes to a campaign that people are playing. */
interface LiveChangeCases {
    Prize PHONE = Prize.of("phone", 1, Reward.asset("phone", 1));

    @Test
    default void aGuaranteeThatCannotBeWonLeavesTheBaseOddsAndIsDueOnceItCan(Rig rig) {
        Prize jackpot = Prize.of("jackpot", 0, CROWN).fallback("miss");
        Pity pity = Pity.of("jackpot").guaranteedAt(2);
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(STEP, MISS, jackpot.capPerPlayer(1).stock(2))
                        .pity(pity),
                20);
        for (long other = 1; other <= 2; other++) {
            rig.join(engine, other, 9);
        }

        assertThat(prizeIds(engine.spin(UID, WEB, 5)))
                .as("capped")
                .containsExactly("step", "jackpot", "step", "step", "step");
        assertThat(engine.odds(UID).chance("step")).isEqualTo(Chance.of(1, 1));
        engine.spin(1, WEB, 2);
        assertThat(prizeIds(engine.spin(2, WEB, 4))).as("sold out").containsOnly("step");
        assertThat(engine.odds(2).chance("step")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.odds(2).misses()).isEqualTo(4);

        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .wheel(STEP, MISS, jackpot.capPerPlayer(2).stock(4))
                        .pity(pity)
                        .build());

        assertThat(engine.odds(2).chance("jackpot")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.spin(2, WEB).prizeId()).isEqualTo("jackpot");
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("jackpot");
    }

    @Test
    default void aRaisedChanceGoesToTheCoveredPrizesThatCanStillBeWon(Rig rig) {
        Campaign.Builder campaign = rig.campaign()
                .wheel(STEP, MISS, Prize.of("gone", 2, CROWN).stock(0).fallback("miss"), PHONE)
                .pity(Pity.of("gone", "phone").rampFrom(1, 2_500));
        SpinEngine engine = rig.playing(campaign, 40);

        Odds odds = engine.odds(UID);

        assertThat(Stream.of("phone", "gone", "miss", "step").map(odds::chance))
                .containsExactly(Chance.of(1, 2), Chance.of(0, 1), Chance.of(1, 3), Chance.of(1, 6));
        assertThat(String.join(" ", prizeIds(engine.spin(UID, WEB, 40)))).doesNotContainPattern("((miss|step) ?){3}");
    }

    @Test
    default void aPityCountBelongsToItsRuleWhateverPrizesItCovers(Rig rig) {
        BiFunction<Integer, String, Campaign.Builder> covering = (version, prizeId) -> rig.campaign()
                .version(version)
                .wheel(STEP, Prize.of("a", 0, CROWN), Prize.of("b", 0, CROWN))
                .pity(Pity.of(prizeId).guaranteedAt(90));
        SpinEngine engine = rig.playing(covering.apply(1, "a"), 90);
        engine.spin(UID, WEB, 3);

        engine.operator().publish(covering.apply(2, "b").build());
        assertThat(engine.odds(UID).misses()).isEqualTo(3);
        engine.spin(UID, WEB, 80);
        engine.operator().publish(covering.apply(3, "a").build());

        assertThat(engine.odds(UID).misses()).isEqualTo(83);
        assertThat(prizeIds(engine.spin(UID, WEB, 7)).indexOf("a")).isEqualTo(6);
    }

    @Test
    default void aVersionThatWouldVoidAScheduledOneOrNeverComeIsRefused(Rig rig) {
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

    @Test
    default void aVersionCannotBeWithdrawnFromUnderAStockThatRestsOnIt(Rig rig) {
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
    default void earlierWinsCountTowardsACapThatComesLaterOrComesBack(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(PHONE, MISS), 30);
        Operator operator = engine.operator();
        engine.spin(UID, WEB, 10);

        operator.publish(rig.campaign()
                .version(2)
                .wheel(PHONE.capPerPlayer(10).fallback("miss"), MISS)
                .build());
        assertThat(engine.odds(UID).chance("miss")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");

        operator.publish(rig.campaign().version(3).wheel(PHONE, MISS).build());
        engine.spin(UID, WEB, 2);
        operator.publish(rig.campaign()
                .version(4)
                .wheel(PHONE.capPerPlayer(14).fallback("miss"), MISS)
                .build());

        assertThat(prizeIds(engine.spin(UID, WEB, 4))).containsExactly("phone", "phone", "miss", "miss");
        rig.join(engine, UID + 1, 1);
        assertThat(engine.spin(UID + 1, WEB).prizeId()).isEqualTo("phone");
    }

    @Test
    default void aStockCannotFollowWinsThatWereNotCountedButANewIdGivesFiveMore(Rig rig) {
        Prize stocked = PHONE.stock(5).fallback("miss");
        SpinEngine engine = rig.playing(rig.campaign().wheel(PHONE, MISS), 30);
        Operator operator = engine.operator();
        engine.spin(UID, WEB, 10);

        assertNotPublished(
                operator, rig.campaign().version(2).wheel(stocked, MISS), "'phone'", "version 1", "5 more", "new id");
        operator.publish(rig.campaign().version(2).build());
        assertNotPublished(operator, rig.campaign().version(3).wheel(stocked, MISS), "'phone'", "version 1");

        Prize more = Prize.of("phone-2", 1, PHONE.reward());
        operator.publish(rig.campaign()
                .version(3)
                .wheel(more.stock(5).fallback("miss"), MISS)
                .build());
        assertThat(Collections.frequency(prizeIds(engine.spin(UID, WEB, 9)), "phone-2"))
                .isEqualTo(5);

        operator.publish(rig.campaign().version(4).wheel(more, MISS).build());
        assertNotPublished(
                operator,
                rig.campaign().version(5).wheel(more.stock(9).fallback("miss"), MISS),
                "'phone-2'",
                "version 4");
    }

    @Test
    default void aDailyStockCannotFollowWinsThatHadNoDay(Rig rig) {
        Prize stocked = PHONE.stock(50).fallback("miss");
        Operator operator = rig.start(rig.campaign().wheel(stocked, MISS)).operator();

        assertNotPublished(
                operator, rig.daily(1).version(2).wheel(stocked.stockPerDay(5), MISS), "'phone'", "version 1");
    }

    @Test
    default void aStockCanBeAddedBeforeTheCampaignStarts(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().startsAt(START.plus(DAY)).wheel(PHONE));

        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .wheel(PHONE.stock(1).fallback("miss"), MISS)
                        .build());

        rig.join(engine, UID, 2);
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("phone", "miss");
    }

    @Test
    default void anExtensionGivesBackTheSameSpinsWhetherOrNotARefundCameBetween(Rig rig) {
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
    default void aChangedAllowanceOrStartReachesAPlayerWhoHadAGrantThatDayLikeAnyOther(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));
        int version = 1;
        for (Campaign.Builder change :
                List.of(rig.daily(5), rig.daily(1), rig.daily(2).startsAt(START.plus(DAY)), rig.daily(4))) {
            engine.revoke(UID, "order-" + version);

            engine.operator().publish(change.version(++version).build());

            assertThat(engine.status(UID)).as("under version %d", version).isEqualTo(engine.status(UID + 1));
        }
        assertSpins(engine, 4, 0, 0, 0);
    }

    @Test
    default void anotherNameForTheSameZoneIsNoChange(Rig rig) {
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
    default void withNoCycleANewTargetIsPaidAtTheNextSpinAndReopensNothing(Rig rig) {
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

    private static void assertNotPublished(Operator operator, Campaign.Builder version, String... message) {
        assertThatThrownBy(() -> operator.publish(version.build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(message);
    }
}

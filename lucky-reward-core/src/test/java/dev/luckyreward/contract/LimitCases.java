package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.Operator;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** Stock and caps, in draws and in the odds shown. */
interface LimitCases {
    Duration HOUR = Duration.ofHours(1);
    Prize PHONE = Prize.of("phone", 1, Reward.asset("phone", 1));

    @Test
    default void aLookAtTheOddsAfterTheResetDoesNotLiftALateCapOnANodeThatIsStillBeforeIt(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(GEMS, MISS), 0);
        engine.spin(UID, WEB);
        Campaign.Builder capped =
                rig.daily(9).version(2).wheel(GEMS.capPerDay(1).fallback("miss"), MISS);
        engine.operator().publish(capped.build());

        rig.stoppedAt(Rig.NEXT_RESET, capped).odds(UID);

        assertThat(rig.stoppedAt(Rig.NEXT_RESET.minusSeconds(1), capped)
                        .spin(UID, WEB)
                        .prizeId())
                .isEqualTo("miss");
    }

    @Test
    default void aSoldOutPrizeGivesItsFallbackAndTheRecordShowsBoth(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(GEMS.stock(2).fallback("miss"), MISS), 9);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 0, 2L, null));

        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("gems", "gems", "miss");

        assertThat(engine.records(UID, 1).get(0).draw())
                .isEqualTo(Campaigns.draw(1, 0, List.of(0L), "gems", Availability.SOLD_OUT, "miss", Reward.nothing()));
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 2, 0L, null));
    }

    @Test
    default void aDailyStockReturnsAtTheResetWhileTheTotalLasts(Rig rig) {
        SpinEngine engine =
                rig.playing(rig.daily(0).wheel(GEMS.stock(5).stockPerDay(2).fallback("miss"), MISS), 99);
        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("gems", "gems", "miss");
        rig.setTime(NEXT_RESET.minus(MILLI));
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 2, 3L, 0L));

        rig.setTime(NEXT_RESET);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 2, 3L, 2L));
        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("gems", "gems", "miss");

        rig.advance(DAY);
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 5, 0L, 0L));
    }

    @Test
    default void aLaggingNodeCannotSellYesterdaysStockAgain(Rig rig) {
        Campaign.Builder campaign = rig.daily(9).wheel(GEMS.stockPerDay(2).fallback("miss"), MISS);
        SpinEngine engine = rig.playing(campaign, 0);
        engine.spin(UID, WEB, 2);
        rig.setTime(NEXT_RESET);
        engine.spin(UID, WEB);
        SpinEngine lagging = rig.stoppedAt(NEXT_RESET.minus(SECOND), campaign);
        lagging.openChest(UID + 1, WEB);

        assertThat(lagging.spin(UID + 1, WEB).prizeId()).isEqualTo("miss");

        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 3, null, 1L));
    }

    @Test
    default void aCapBindsOnePlayerAndACappedDrawTakesNoStock(Rig rig) {
        SpinEngine engine =
                rig.playing(rig.daily(9).wheel(GEMS.capPerPlayer(2).stock(9).fallback("miss"), MISS), 0);
        engine.openChest(UID + 1, WEB);

        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("gems", "gems", "miss");
        assertThat(engine.spin(UID + 1, WEB).prizeId()).isEqualTo("gems");

        assertThat(engine.records(UID, 1).get(0).draw().availability()).isEqualTo(Availability.CAPPED);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 3, 6L, null));
    }

    @Test
    default void stockAndCapsCarryAcrossVersionsByPrizeId(Rig rig) {
        SpinEngine engine =
                rig.playing(rig.daily(9).wheel(GEMS.stock(2).capPerPlayer(2).fallback("miss"), MISS), 0);
        engine.spin(UID, WEB, 2);
        engine.operator().publish(rig.daily(9).version(2).build());
        engine.spin(UID, WEB);
        engine.operator()
                .publish(rig.daily(9)
                        .version(3)
                        .wheel(MISS, GEMS.stock(4).capPerPlayer(3).fallback("miss"))
                        .build());
        engine.openChest(UID + 1, WEB);

        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        assertThat(prizeIds(engine.spin(UID + 1, WEB, 2))).containsExactly("gems", "miss");

        engine.operator()
                .publish(rig.daily(9)
                        .version(4)
                        .wheel(MISS, GEMS.stock(1).fallback("miss"))
                        .build());
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 4, 0L, null));
    }

    @Test
    default void prizesWhoseIdsDifferOnlyInCaseHaveTheirOwnStocks(Rig rig) {
        Prize inChest = Prize.of("GEMS", 1, Reward.asset("GEM", 1)).stock(1).fallback("empty");
        SpinEngine engine = rig.start(rig.daily(1)
                .chest(inChest, Prize.of("empty", 0, Reward.nothing()))
                .wheel(GEMS.stock(1).fallback("miss"), MISS));
        assertThat(engine.chestOdds(UID).chance("GEMS")).isEqualTo(Chance.of(1, 1));

        assertThat(engine.openChest(UID, WEB).prizeId()).isEqualTo("GEMS");
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("gems");

        assertThat(engine.chestOdds(UID + 1).chance("empty")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.operator().totals(START, NEXT_RESET).amountByAsset())
                .containsOnly(entry("GEM", 1L), entry("gem", 5L));
    }

    @Test
    default void theOddsMoveTheChanceOfACappedOrSoldOutPrizeToItsFallback(Rig rig) {
        Prize limited = GEMS.capPerPlayer(1).stock(2).fallback("miss");
        SpinEngine engine = rig.playing(rig.daily(1).wheel(limited, MISS), 0);
        engine.spin(UID, WEB);
        SpinEngine other =
                rig.start(rig.daily(1).version(2).wheel(limited, MISS, Prize.of("step", 3, Reward.progress(10))));

        assertThat(lines(other.odds(UID)))
                .containsExactly("gems 0/1 CAPPED", "miss 1/4 AVAILABLE", "step 3/4 AVAILABLE");
        assertThat(lines(other.odds(UID + 1)))
                .containsExactly("gems 1/4 AVAILABLE", "miss 0/1 AVAILABLE", "step 3/4 AVAILABLE");

        other.operator()
                .publish(rig.daily(1)
                        .version(3)
                        .wheel(limited.stock(1), MISS, STEP)
                        .build());
        assertThat(lines(other.odds(UID + 1)))
                .containsExactly("gems 0/1 SOLD_OUT", "miss 1/2 AVAILABLE", "step 1/2 AVAILABLE");
    }

    @Test
    default void capsByDayAndByCycleCountEarlierWinsAndStartAnew(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(0).wheel(GEMS), 30);
        engine.spin(UID, WEB);
        engine.operator()
                .publish(rig.daily(0)
                        .version(2)
                        .wheel(GEMS.capPerDay(2).capPerCycle(3).fallback("miss"), MISS)
                        .build());

        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        rig.setTime(NEXT_RESET);
        assertThat(engine.odds(UID).chance("gems")).isEqualTo(Chance.of(1, 1));
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        rig.setTime(START.plus(CYCLE));
        assertThat(engine.odds(UID).chance("gems")).as("before the chest").isEqualTo(Chance.of(1, 1));
        engine.openChest(UID, WEB);
        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("gems", "gems", "miss");
    }

    @Test
    default void aDaysStockCanBeReleasedEvenlyAndWhatIsNotWonAddsUp(Rig rig) {
        rig.setTime(NEXT_RESET);
        SpinEngine engine = rig.playing(
                rig.daily(0).wheel(GEMS.stockPerDay(48).releasedEvenly().fallback("miss"), MISS), 100);
        LongSupplier wins = () -> Collections.frequency(prizeIds(engine.spin(UID, WEB, 10)), "gems");

        assertThat(wins.getAsLong()).isOne();
        rig.advance(Duration.ofMinutes(30).minus(MILLI));
        assertThat(wins.getAsLong()).isZero();
        rig.setTime(NEXT_RESET.plus(HOUR.multipliedBy(3)));
        assertThat(wins.getAsLong()).isEqualTo(6);
        rig.setTime(NEXT_RESET.plus(DAY).minus(MILLI));
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 7, null, 41L));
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

    private static List<String> lines(Odds odds) {
        return odds.prizes().stream()
                .map(line -> line.prize().id() + " " + line.chance() + " " + line.availability())
                .toList();
    }

    private static void assertNotPublished(Operator operator, Campaign.Builder version, String... message) {
        assertThatThrownBy(() -> operator.publish(version.build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(message);
    }
}

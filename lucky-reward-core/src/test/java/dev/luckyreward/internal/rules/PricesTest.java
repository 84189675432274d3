package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Settings;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PricesTest {
    private static final Price GEM = Price.of("gem", 160);

    @Test
    void aQuoteHasEachWayToPayInTheOrderGiven() {
        SpinEngine engine = TestWheel.of(
                        campaign(Wheel.of(GEMS).price(Price.of("ticket", 1)).price(GEM))
                                .version(3)
                                .build(),
                        START)
                .engine();

        assertThat(engine.quote(UID, 2)).isEqualTo(new Quote(3, "", 2, Map.of("ticket", 2L, "gem", 320L)));
        assertThat(engine.quote(UID, 2).amounts()).containsExactly(entry("ticket", 2L), entry("gem", 320L));
        assertThat(engine.async().quote(UID, 2).toCompletableFuture().join()).isEqualTo(engine.quote(UID, 2));
    }

    @Test
    void aWheelWithNoPriceHasAnEmptyQuoteAndCountsNothing() {
        SpinEngine engine = TestWheel.of(campaign(Wheel.named("plain", GEMS)).build(), START)
                .engine()
                .wheel("plain");
        engine.buyAndSpin(UID, WEB, 1, "order");

        assertThat(engine.quote(UID, 1).amounts()).isEmpty();
        assertThat(engine.operator().exportPlayer(UID).state().counts()).containsOnlyKeys("s:");
    }

    @Test
    void aCallIsFilledWithTheLargestPacksFirst() {
        Wheel wheel = Wheel.of(GEMS).price(GEM.forSpins(10, 1_500).forSpins(5, 780));

        assertThat(IntStream.of(1, 4, 5, 10, 17, 100)
                        .mapToObj(spins -> Prices.charge(wheel, "gem", new Counters(), spins)))
                .containsExactly(160L, 640L, 780L, 1_500L, 1_500L + 780 + 320, 15_000L);
    }

    @Test
    void theDaysFirstPriceServesOneSpinAndIsNotUsedUpByAPackOrAnotherAsset() {
        Wheel wheel =
                Wheel.of(GEMS).price(GEM.forSpins(10, 1_500).firstOfDay(80)).price(Price.of("ticket", 1));
        Counters counts = new Counters();

        assertThat(Prices.charge(wheel, "gem", counts, 10)).isEqualTo(1_500);
        assertThat(Prices.charge(wheel, "ticket", counts, 1)).isEqualTo(1);
        assertThat(Prices.charge(wheel, "gem", counts, 2)).isEqualTo(80 + 160);
        assertThat(Prices.charge(wheel, "gem", counts, 1)).isEqualTo(160);
        counts.end(Counter.Period.DAY);
        assertThat(Prices.charge(wheel, "gem", counts, 1)).isEqualTo(80);
    }

    @Test
    void aPriceRisesWithEachSpinUntilAStepTakesOverAndStartsAgainWithTheCycle() {
        Wheel wheel = Wheel.of(GEMS).price(Price.of("gem", 0).risesBy(10).fromSpin(4, 25));
        TestWheel test = TestWheel.of(
                campaign(wheel)
                        .cycle(Cycle.perPlayer(Duration.ofDays(1)))
                        .withoutChest()
                        .build(),
                START);
        SpinEngine engine = test.engine();
        assertThat(engine.quote(UID, 5).amounts()).containsEntry("gem", 80L);

        List<Long> oneByOne = IntStream.range(0, 5)
                .mapToObj(spin -> {
                    long next = engine.quote(UID, 1).amounts().get("gem");
                    engine.buyAndSpin(UID, WEB, 1, "order-" + spin);
                    return next;
                })
                .toList();
        test.advance(Duration.ofDays(1));

        assertThat(oneByOne).containsExactly(0L, 10L, 20L, 25L, 25L);
        assertThat(engine.quote(UID, 1).amounts()).containsEntry("gem", 0L);
    }

    @Test
    void theSteepestRiseNeverOverflows() {
        Wheel wheel = Wheel.of(GEMS).price(GEM.risesBy(Settings.MAX_AMOUNT));
        Counters counts = new Counters();
        counts.set(Counter.spinsOn(wheel), 1_000_000);

        assertThat(Prices.charge(wheel, "gem", counts, 100)).isEqualTo(100 * Settings.MAX_AMOUNT);
    }

    @Test
    void theForecastGivesThePriceOfAGoal() {
        Wheel wheel = Wheel.of(Prize.of("hero", 7, Reward.asset("hero", 1)), Prize.of("dust", 993, Reward.nothing()))
                .pity(Pity.of("hero").guaranteedAt(200))
                .milestone(Milestone.every(200, Reward.asset("spark", 1)))
                .price(GEM.forSpins(10, 1_500).firstOfDay(80))
                .price(Price.of("ticket", 1));
        Forecast single = Forecast.of(
                campaign(wheel).dailySpins(0, ZoneOffset.UTC, LocalTime.NOON).build());
        Forecast tens = single.inCallsOf(10);
        double spins = (1 - Math.pow(0.993, 200)) / 0.007;
        double calls = (1 - Math.pow(0.993, 200)) / (1 - Math.pow(0.993, 10));

        assertThat(single.meanPrice(single.spinsToWin("hero")).get("gem")).isCloseTo(160 * spins - 80, within(1e-6));
        assertThat(single.meanPrice(single.spinsToWin("hero")).get("ticket")).isCloseTo(spins, within(1e-9));
        assertThat(tens.meanPrice(tens.spinsToWin("hero")).get("gem")).isCloseTo(1_500 * calls, within(1e-6));
        assertThat(tens.price(191)).containsExactly(entry("gem", 30_000L), entry("ticket", 200L));
        assertThat(single.costPerSpin()).containsEntry("spark", 0.005);
    }

    @Test
    void aRisingPriceOfAGoalWithNoGuaranteeIsSummedToItsEndOrIsInfinite() {
        Wheel wheel = Wheel.of(
                        Prize.of("hero", 1, Reward.asset("hero", 1)),
                        Prize.of("dust", 99, Reward.nothing()),
                        Prize.of("never", 0, Reward.nothing()))
                .price(Price.of("gem", 1).risesBy(1));
        Forecast forecast = Forecast.of(campaign(wheel).build());

        // The sum of n times 0.99 to the power of n - 1.
        assertThat(forecast.meanPrice(forecast.spinsToWin("hero")).get("gem")).isCloseTo(10_000, within(1e-5));
        assertThat(forecast.meanPrice(forecast.spinsToWin("never")).get("gem")).isInfinite();
    }

    @Test
    void aPrizeOfOneInAMillionHasItsPrice() {
        Forecast forecast = Forecast.of(campaign(Wheel.of(
                                Prize.of("car", 1, Reward.asset("car", 1)), Prize.of("dust", 999_999, Reward.nothing()))
                        .price(GEM))
                .build());

        assertThat(forecast.meanPrice(forecast.spinsToWin("car")).get("gem")).isCloseTo(160e6, within(1.0));
    }

    private static Campaign.Builder campaign(Wheel wheel) {
        return Campaign.builder("priced").wheel(wheel);
    }
}

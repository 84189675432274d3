package dev.luckyreward.internal.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Forecasts and disclosures of unique prizes, and of those that convert. */
class CollectionForecastTest {
    private static final Prize DUST = Prize.of("dust", 0, Reward.asset("dust", 5));

    @Test
    void aCollectionOfHundredsIsWalkedExactly() {
        Forecast forecast = Forecast.of(collection(20, 80, 400).build());

        assertThat(forecast.spinsToWin("five7").mean()).isCloseTo(10.5 / 0.01, within(1e-6));
        assertThat(forecast.spinsToWin("three7").mean()).isCloseTo(200.5 / 0.9, within(1e-6));
        assertThat(forecast.spinsToCollectTier("four").mean()).isCloseTo(80 / 0.09, within(1e-6));
        assertThat(forecast.spinsToCollectTier("four").simulatedPlayers()).isZero();
    }

    @Test
    void aLowerRuleAndItsTiersCostAGoalInTheTopTierNothing() {
        Pity top = Pity.ofTier("five").guaranteedAt(20);
        Pity lower = Pity.ofTier("four").named("four").guaranteedAt(10);

        SpinsNeeded needed = Forecast.of(
                        collection(20, 80, 400).pity(top).pity(lower).build())
                .spinsToWin("five7");

        assertThat(needed.simulatedPlayers()).isZero();
        assertThat(needed.mean()).isCloseTo(10.5 * (1 - Math.pow(0.99, 20)) / 0.01, within(1e-6));
    }

    @Test
    void aLowerTierWhoseFallbackIsInTheTopTierBringsTheGoalNearer() {
        Prize hero = Prize.of("hero", 1, Reward.asset("hero", 1)).tier("five");
        List<Prize> prizes = new ArrayList<>(List.of(hero, DUST.weight(1).tier("three")));
        cards("four", 2, i -> 1).forEach(card -> prizes.add(card.tier("four")));
        Wheel wheel = Wheel.named("", prizes)
                .tiers(Tier.of("five", 0), Tier.of("four", 1).fallback("hero"), Tier.of("three", 1));
        Campaign campaign = Campaign.builder("cards")
                .wheel(wheel)
                .pity(Pity.ofTier("five"))
                .pity(Pity.ofTier("four").named("four").guaranteedAt(2))
                .build();

        // Each card takes 1.5 spins under its guarantee, and the hero then has the tier's half.
        assertThat(Forecast.of(campaign).spinsToWin("hero").mean()).isCloseTo(1.5 + 1.5 + 2, within(1e-9));
    }

    @Test
    void hundredsOfDifferentWeightsAreSimulatedAndSaySo() {
        // The last weighs as much as all the others together.
        List<Prize> prizes = cards("card", 301, i -> i < 300 ? i + 1 : 300 * 301 / 2);
        Forecast forecast = Forecast.of(
                Campaign.builder("cards").wheel(Wheel.named("", prizes)).build());

        SpinsNeeded needed = forecast.spinsToWin("card300");

        // Another card comes before it with the chance of its weight against both.
        double mean = 1
                + IntStream.rangeClosed(1, 300)
                        .mapToDouble(weight -> weight / (weight + 45_150.0))
                        .sum();
        assertThat(needed.simulatedPlayers()).isGreaterThan(1_000);
        assertThat(needed.mean()).isCloseTo(mean, within(4 * needed.meanError()));
    }

    @Test
    void realSpinsUnderPityAgreeWithTheForecast() {
        Campaign campaign = collection(4, 6, 10)
                .pity(Pity.ofTier("five").guaranteedAt(8).featured("five0"))
                .pity(Pity.ofTier("four").named("four").guaranteedAt(3))
                .build();
        SpinEngine engine = SeededRolls.on(
                        SpinEngine.builder(campaign, SpinRepository.inMemory(), SpinLock.inProcess()), 7)
                .deadline(Duration.ofMinutes(1))
                .build();

        double[] spins = LongStream.range(0, 1_000)
                .mapToDouble(uid -> 1
                        + engine.buyAndSpin(uid, "test", 32, "order" + uid).stream()
                                .map(SpinResult::prizeId)
                                .toList()
                                .indexOf("five3"))
                .toArray();

        SpinsNeeded needed = Forecast.of(campaign).spinsToWin("five3");
        assertThat(needed.worstCase()).hasValue(32);
        assertThat(Arrays.stream(spins).average().orElseThrow()).isCloseTo(needed.mean(), within(1.0));
    }

    @Test
    void aUniquePrizeOnTwoStagesIsWonOnlyOnce() {
        List<Prize> cards = cards("card", 3, i -> 1);
        Prize miss = Prize.of("miss", 0, Reward.nothing());
        Campaign campaign = Campaign.builder("stages")
                .wheel(cards.get(1).fallback("miss"), cards.get(0).fallback("miss"), miss)
                .wheel(Wheel.named("late", cards).afterSpins(2))
                .build();

        assertThat(Forecast.of(campaign).spinsToWin("card2").worstCase()).hasValue(3);
    }

    @Test
    void inTheLongRunOnlyFallbacksAndConvertedRewardsCost() {
        Forecast collected = Forecast.of(collection(20, 80, 400).build());
        Forecast converted = Forecast.of(Campaign.builder("heroes")
                .wheel(
                        Prize.of("hero", 1, Reward.asset("hero", 1))
                                .convertAfter(7)
                                .convertTo(Reward.asset("dust", 20, 30)),
                        DUST.weight(4))
                .build());

        assertThat(collected.longRunRate("five0")).isZero();
        assertThat(collected.costPerSpin().get("dust")).isCloseTo(5, within(1e-9));
        assertThat(converted.longRunRate("hero")).isCloseTo(0.2, within(1e-9));
        assertThat(converted.costPerSpin()).containsOnlyKeys("dust");
        assertThat(converted.costPerSpin().get("dust")).isCloseTo(0.2 * 25 + 0.8 * 5, within(1e-9));
    }

    @Test
    void aWheelThatRunsOutIsCountedFromFullToEmpty() {
        Forecast forecast = Forecast.of(Campaign.builder("faded")
                .wheel(Wheel.named("", cards("card", 8, i -> 1L << i)))
                .build());

        assertThat(forecast.longRunRate("card0")).isCloseTo(1 / 8.0, within(1e-9));
        assertThat(forecast.spinsToCollect().mean()).isCloseTo(8, within(1e-9));
        assertThat(forecast.spinsToWin("card0").worstCase()).hasValue(8);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> forecast.spinsToCollectTier("none"))
                .withMessageContaining("tier 'none'");
    }

    @Test
    void aTierThatRunsOutGivesEachPrizeOnceWhateverItsWeight() {
        List<Prize> cards = cards("card", 500, i -> i + 1);
        List<Prize> tiered = new ArrayList<>(List.of(DUST.weight(1).tier("low")));
        cards.forEach(card -> tiered.add(card.tier("top")));
        Forecast forecast = Forecast.of(Campaign.builder("faded")
                .wheel(Wheel.named("plain", cards))
                .wheel(Wheel.named("tiered", tiered).tiers(Tier.of("top", 1), Tier.of("low", 9)))
                .build());

        assertThat(forecast.wheel("plain").costPerSpin().values())
                .allSatisfy(cost -> assertThat(cost).isCloseTo(1 / 500.0, within(1e-12)));
        assertThat(forecast.wheel("tiered").longRunRate("card0")).isCloseTo(0.1 / 500, within(1e-12));
        assertThat(forecast.wheel("tiered").longRunError("card0")).isZero();
    }

    @Test
    void aWheelThatRunsOutTooSeldomToSimulateHasNoLongRunFigureAndIsStillReviewed() {
        List<Prize> prizes = cards("card", 500, i -> i + 1);
        Campaign.Builder campaign = Campaign.builder("faded")
                .wheel(Wheel.named("", prizes))
                .pity(Pity.of("card0").guaranteedAt(50));

        assertThatIllegalStateException()
                .isThrownBy(Forecast.of(campaign.build())::costPerSpin)
                .withMessageContaining("runs out");
        VersionReview review = TestWheel.of(campaign.build(), Instant.EPOCH)
                .events()
                .review(campaign.version(2).build());
        assertThat(review.refusals()).isEmpty();
        assertThat(review.warnings()).singleElement().asString().contains("those of a first spin");
        assertThat(review.prizes())
                .allMatch(prize -> prize.after().longRun() == prize.after().base());
    }

    @Test
    void aChoiceHoldsEachTimeThatAWheelIsCountedFromFull() {
        Wheel wheel = Wheel.of(
                        cards("card", 1, i -> 1).get(0).tier("rare"),
                        Prize.of("staff", 1, Reward.nothing()).tier("top"),
                        Prize.of("bow", 1, Reward.nothing()).tier("top"))
                .tiers(Tier.of("rare", 1), Tier.of("top", 1));
        Pity path = Pity.ofTier("top").featured("staff", "bow").playerChooses();
        Forecast forecast =
                Forecast.of(Campaign.builder("path").wheel(wheel).pity(path).build());

        // The staff is owed a fifth of the time, and has a chance of a half then, and of a quarter otherwise.
        assertThat(forecast.choosing("staff").longRunRate("staff")).isCloseTo(0.2 / 2 + 0.8 / 4, within(1e-9));
    }

    @Test
    void theDisclosureGivesANewPlayersChancesAndSaysWhatChangesThem() {
        Forecast forecast = Forecast.of(collection(2, 2, 2)
                .wheel(Wheel.named("faded", cards("card", 2, i -> 1)))
                .wheel(Wheel.named(
                        "heroes",
                        Prize.of("hero", 1, Reward.asset("hero", 1))
                                .convertAfter(7)
                                .convertTo(Reward.asset("dust", 25))))
                .build());

        assertThat(forecast.disclosure())
                .containsPattern("\\| five0 \\| five \\| 1 five0 \\| 0\\.50*% \\| 0\\.50*% \\| no repeats \\|")
                .contains(
                        "never comes to a player who has won it or owns it",
                        "Once a player has every prize of tier five, its chance goes to dust.",
                        "Once a player has every prize of the table, no more spins can be made",
                        "7 per player; later wins give 25 dust instead");
        assertThat(forecast.disclosure(Locale.KOREAN)).contains("중복 없음").doesNotContain("player");
    }

    /** Tiers of 1%, 9% and 90%, which all fall back to dust. */
    private static Campaign.Builder collection(int five, int four, int three) {
        List<Prize> prizes = new ArrayList<>(List.of(DUST.tier("three")));
        cards("five", five, i -> 1).forEach(card -> prizes.add(card.tier("five")));
        cards("four", four, i -> 1).forEach(card -> prizes.add(card.tier("four")));
        cards("three", three, i -> 1).forEach(card -> prizes.add(card.tier("three")));
        List<Tier> tiers = Stream.of(Tier.percent("five", 1), Tier.percent("four", 9), Tier.rest("three"))
                .map(tier -> tier.fallback("dust"))
                .toList();
        return Campaign.builder("cards").wheel(Wheel.named("", prizes).tiers(tiers));
    }

    private static List<Prize> cards(String stem, int count, IntToLongFunction weight) {
        return IntStream.range(0, count)
                .mapToObj(i -> Prize.of(stem + i, weight.applyAsLong(i), Reward.asset(stem + i, 1))
                        .unique())
                .toList();
    }
}

package dev.luckyreward.internal.forecast;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastTest {
    @Test
    void theWayToTheTargetIgnoresLimits() {
        Campaign campaign = wheel(
                        Prize.of("step", 1, Reward.progress(10)).stock(0).fallback("miss"), blank("miss", 0))
                .target(30, Reward.asset("gem", 1))
                .build();

        assertThat(Forecast.of(campaign).spinsToTarget().percentile(100)).hasValue(2);
    }

    private static final Campaign ARKNIGHTS = wheel(blank("top", 2), blank("rest", 98))
            .pity(Pity.of("top").rampFrom(51, 200))
            .build();
    private static final Campaign FLAT = wheel(blank("top", 6), blank("rest", 994))
            .pity(Pity.of("top").guaranteedAt(90))
            .build();
    private static final Reward COIN = Reward.asset("coin", 1);

    @Test
    void publishedFiguresAreReproducedToTheirLastDigit() {
        assertThat(Forecast.of(ARKNIGHTS).meanSpinsToWin("top")).isCloseTo(34.594555, within(0.0000005));
        assertThat(Forecast.of(ARKNIGHTS).longRunRate("top")).isCloseTo(0.028906, within(0.0000005));
        assertThat(Forecast.of(FLAT).longRunRate("top")).isCloseTo(0.014347, within(0.0000005));
    }

    @Test
    void costAddsUpEachAssetAtItsLongRunRate() {
        // A guarantee at 2 on a half chance gives the group two spins in three.
        Forecast forecast = Forecast.of(wheel(
                        Prize.of("big", 1, Reward.asset("gem", 60)),
                        Prize.of("small", 3, Reward.asset("gem", 4)),
                        Prize.of("coins", 1, Reward.asset("coin", 24)),
                        Prize.of("step", 3, Reward.progress(1, 9)))
                .chest(Prize.of("opening", 1, Reward.asset("ticket", 1)))
                .pity(Pity.of("big", "small").guaranteedAt(2))
                .build());

        assertThat(forecast.costPerSpin()).containsOnlyKeys("coin", "gem");
        assertThat(forecast.costPerSpin().get("gem")).isCloseTo(60 / 6.0 + 4 / 2.0, within(1e-12));
        assertThat(forecast.costPerSpin().get("coin")).isCloseTo(24 / 12.0, within(1e-12));
    }

    @Test
    void withoutPityARateIsAShareOfTheWeight() {
        Forecast forecast = Forecast.of(
                wheel(blank("never", 0), blank("one", 1), blank("three", 3)).build());

        assertThat(forecast.longRunRate("three")).isEqualTo(0.75);
        assertThat(forecast.meanSpinsToWin("one")).isEqualTo(4);
        assertThat(forecast.meanSpinsToWin("never")).isInfinite();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> forecast.longRunRate("absent"))
                .withMessageContaining("'absent'");
        assertThatIllegalStateException().isThrownBy(forecast::spinsToTarget).withMessageContaining("no target");
    }

    @Test
    void twoStepsAtEvenChancesFollowTheNegativeBinomial() {
        SpinsNeeded needed = Forecast.of(wheel(Prize.of("step", 1, Reward.progress(10)), blank("miss", 1))
                        .chest(Prize.of("opening", 1, Reward.progress(80)))
                        .target(100, COIN)
                        .build())
                .spinsToTarget();

        assertThat(needed.mean()).isCloseTo(4, within(1e-12));
        for (int spins = 0; spins <= 12; spins++) {
            assertThat(needed.chanceWithin(spins)).isCloseTo(1 - (spins + 1) / Math.pow(2, spins), within(1e-12));
        }
        assertThat(needed.percentile(90)).hasValue(7);
        assertThat(needed.toString()).isEqualTo("4.0 spins on average");
        assertThat(needed.worstCase()).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> needed.percentile(0));
        assertThatIllegalArgumentException().isThrownBy(() -> needed.percentile(101));
    }

    @Test
    void spinsToTargetCountPityAndTheChestOnlyIfItDrawsFromTheWheel() {
        Campaign.Builder builder = wheel(Prize.of("step", 0, Reward.progress(1)), blank("miss", 1))
                .pity(Pity.of("step").guaranteedAt(3))
                .target(2, COIN);

        assertThat(Forecast.of(builder.build()).spinsToTarget().mean()).isEqualTo(5);
        assertThat(Forecast.of(builder.chest(blank("opening", 1)).build())
                        .spinsToTarget()
                        .mean())
                .isEqualTo(6);
    }

    @Test
    void aTargetOutOfReachIsReportedAsSuch() {
        SpinsNeeded needed =
                Forecast.of(wheel(blank("miss", 1)).target(1, COIN).build()).spinsToTarget();

        assertThat(needed.mean()).isInfinite();
        assertThat(needed.percentile(1)).isEmpty();
        assertThat(needed.chanceWithin(Integer.MAX_VALUE)).isZero();
    }

    @Test
    void theWayToTheTargetCountsCaps() {
        Campaign campaign = wheel(
                        Prize.of("leap", 1, Reward.progress(100))
                                .capPerPlayer(1)
                                .fallback("step"),
                        Prize.of("step", 0, Reward.progress(1)))
                .withoutChest()
                .target(400, COIN)
                .build();

        SpinsNeeded needed = Forecast.of(campaign).spinsToTarget();

        assertThat(needed.mean()).isEqualTo(301);
        assertThat(needed.worstCase()).hasValue(301);
        assertThat(needed.chanceWithin(300)).isZero();
    }

    @Test
    void theWayToAGoalFollowsStagesOrStaysOnAChosenWheel() {
        Forecast forecast = Forecast.of(Campaign.builder("stages")
                .target(100, COIN)
                .wheel(Prize.of("step", 1, Reward.progress(30)))
                .wheel(Wheel.named("late", Prize.of("step", 1, Reward.progress(1)), blank("gold", 1))
                        .fromAmount(90))
                .wheel(Wheel.named("vip", Prize.of("leap", 1, Reward.progress(50))))
                .build());

        assertThat(forecast.spinsToTarget().mean()).isCloseTo(3 + 20, within(1e-9));
        assertThat(forecast.spinsToWin("gold").chanceWithin(3 + 2)).isCloseTo(0.75, within(1e-9));
        assertThat(forecast.wheel("vip").spinsToTarget().worstCase()).hasValue(2);
        assertThat(forecast.wheel("late").longRunRate("gold")).isEqualTo(0.5);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> forecast.wheel("absent"))
                .withMessageContaining("'absent'");
    }

    @Test
    void aVeryRarePrizeIsExactWithoutWalkingEverySpin() {
        SpinsNeeded needed = Forecast.of(Campaign.builder("rare")
                        .wheel(blank("rare", 1), blank("miss", 2_999_999))
                        .build())
                .spinsToWin("rare");

        assertThat(needed.simulatedPlayers()).isZero();
        assertThat(needed.mean()).isCloseTo(3_000_000, within(1e-3));
        assertThat(needed.chanceWithin(3_000_000)).isCloseTo(1 - Math.pow(1 - 1 / 3e6, 3e6), within(1e-9));
        assertThat(needed.percentile(50)).hasValue(2_079_442);
    }

    @Test
    void theRarestPrizeThatWeightsAllowIsExactBesidePity() {
        Forecast forecast = Forecast.of(Campaign.builder("rare")
                .wheel(blank("rare", 1), blank("top", 6_000_000_000L), blank("miss", 993_999_999_999L))
                .pity(Pity.of("top").guaranteedAt(90).rampFrom(74, 600))
                .build());

        assertThat(forecast.spinsToWin("rare").mean() * forecast.longRunRate("rare"))
                .isCloseTo(1, within(1e-9));
    }

    @Test
    void aBoxThatCanRunOutBeforeTheTargetLeavesSomePlayersShortOfIt() {
        SpinsNeeded needed = Forecast.of(Campaign.builder("box")
                        .wheel(Prize.of("step", 1, Reward.progress(1, 4)).copies(1))
                        .target(4, COIN)
                        .build())
                .spinsToTarget();

        assertThat(needed.chanceWithin(9)).isEqualTo(0.25);
        assertThat(needed.mean()).isInfinite();
        assertThat(needed).hasToString("reached by 25.0% of players");
    }

    @Test
    void costCountsEachAssetOfABundleTheMiddleOfARangeAndRepeatingMilestones() {
        Forecast forecast = Forecast.of(wheel(
                        Prize.of("pack", 1, Reward.bundle(Reward.asset("gem", 4), Reward.asset("coin", 10, 30))),
                        blank("miss", 3))
                .milestone(Milestone.every(10, Reward.asset("gem", 5)))
                .milestone(Milestone.at(3, COIN))
                .build());

        assertThat(forecast.costPerSpin()).containsOnly(entry("coin", 5.0), entry("gem", 1.5));
    }

    @Test
    void aTierIsForecastLikeAPrize() {
        // The published rates of Genshin Impact, with its top tier cut into featured prizes and others.
        Forecast forecast = Forecast.of(Campaign.builder("tiers")
                .wheel(Wheel.of(
                                blank("hero", 1).tier("up"),
                                blank("a", 2).tier("standard"),
                                blank("b", 5).tier("standard"),
                                blank("rare", 1).tier("four"),
                                blank("common", 1).tier("three"))
                        .tiers(
                                Tier.percent("five", 0.6),
                                Tier.of("up", 1).in("five"),
                                Tier.of("standard", 1).in("five"),
                                Tier.percent("four", 5.1),
                                Tier.rest("three")))
                .pity(Pity.ofTier("five")
                        .named("five")
                        .guaranteedAt(90)
                        .rampFrom(74, 600)
                        .featured("hero"))
                .pity(Pity.ofTier("four").named("four").guaranteedAt(10).rampFrom(9, 5_100))
                .build());

        assertThat(forecast.longRunTierRate("five")).isCloseTo(0.01605205, within(5e-9));
        assertThat(forecast.longRunTierRate("four")).isCloseTo(0.13056657, within(5e-9));
        assertThat(forecast.longRunRate("b")).isCloseTo(0.01605205 / 3 * 5 / 7, within(5e-9));
        assertThat(forecast.spinsToWin("hero").mean()).isCloseTo(93.445998, within(5e-7));
        assertThat(forecast.spinsToWinTier("five").mean()).isCloseTo(93.445998 / 1.5, within(5e-7));
        assertThat(forecast.spinsToWinTier("five").worstCase()).hasValue(90);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> forecast.longRunTierRate("six"))
                .withMessageContaining("'six'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> forecast.spinsToWinTier("six"))
                .withMessageContaining("'six'");
    }

    @Test
    void aCapCountsIfItsPrizeOrItsFallbackIsUnderPity() {
        // The first guarantee gives either prize. Once "other" is capped, the second can only give the goal.
        Campaign passedOver = Campaign.builder("caps")
                .wheel(blank("goal", 0), blank("other", 0).capPerPlayer(1).fallback("miss"), blank("miss", 1))
                .pity(Pity.of("goal", "other").guaranteedAt(2))
                .build();
        // From the second spin on, every spin gives "other" as a fallback, so the guarantee never comes.
        Campaign restarted = Campaign.builder("caps")
                .wheel(
                        blank("goal", 0),
                        blank("other", 0),
                        blank("once", 1).capPerPlayer(1).fallback("other"))
                .pity(Pity.of("goal", "other").guaranteedAt(3))
                .build();

        assertThat(Forecast.of(passedOver).spinsToWin("goal").worstCase()).hasValue(4);
        assertThat(Forecast.of(restarted).spinsToWin("goal").chanceWithin(100)).isZero();
    }

    @Test
    void prizesWithNoWeightEachKeepAnEqualPartOfAGuarantee() {
        Forecast forecast = Forecast.of(Campaign.builder("weightless")
                .wheel(blank("a", 0), blank("b", 0), blank("c", 0), blank("miss", 1))
                .pity(Pity.of("a", "b", "c").guaranteedAt(1))
                .build());

        assertThat(forecast.spinsToWin("a").mean()).isCloseTo(3, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aBoxWithUnequalWeightsIsForecastAsItIsDrawn(boolean refilledByTop) {
        Wheel box = Wheel.of(
                blank("top", 2).copies(2),
                blank("heavy", 9).copies(3),
                blank("light", 1).copies(4),
                blank("same", 2).copies(5));
        Campaign campaign = Campaign.builder("box")
                .wheel(refilledByTop ? box.refillWhenWon("top") : box.refillWhenEmpty())
                .build();
        Draws draws = Draws.of(campaign);
        Counters counts = new Counters();
        DrawTable table = draws.wheel("", counts, 0);
        SplittableRandom random = new SplittableRandom(1);

        Map<String, Long> wins = IntStream.range(0, 100_000)
                .mapToObj(spin -> draws.draw(
                        table, true, counts, List.of(), prize -> Availability.AVAILABLE, chances -> random::nextLong))
                .collect(Collectors.groupingBy(Draw::prizeId, Collectors.counting()));

        Forecast forecast = Forecast.of(campaign);
        assertThat(wins)
                .hasSize(4)
                .allSatisfy(
                        (id, won) -> assertThat(forecast.longRunRate(id)).isCloseTo((double) won / 1e5, within(0.005)));
        // Each other copy comes before both of the top prize's with the chance of its weight against theirs.
        assertThat(forecast.spinsToWin("top").mean()).isCloseTo(1 + 3 * 9 / 13.0 + 4 / 5.0 + 5 * 2 / 6.0, within(1e-9));
    }

    @Test
    void aChanceTooSmallToMoveTheStatesIsNotTakenForASteadyOne() {
        // Two wins of one in 10^15 take 2 * 10^15 spins, but over a few spins nothing seems to change.
        SpinsNeeded needed = Forecast.of(Campaign.builder("tiny")
                        .wheel(Wheel.of(
                                        Prize.of("step", 1, Reward.progress(1)).tier("rare"),
                                        blank("near", 999_999_999).tier("rare"),
                                        blank("miss", 1).tier("rest"))
                                .tiers(Tier.of("rare", 1), Tier.of("rest", 999_999)))
                        .target(2, COIN)
                        .build())
                .spinsToTarget();

        assertThat(needed.knownUpTo()).isPresent();
    }

    @Test
    void tooManyStatesAreSimulatedWithTheirError() {
        // Each prize gives other progress, so no two can be merged.
        List<Prize> prizes = IntStream.range(0, 8)
                .mapToObj(i -> Prize.of("p" + i, 1, Reward.progress(1 + i)).copies(i == 0 ? 1 : 10))
                .toList();
        Forecast forecast = Forecast.of(Campaign.builder("box")
                .wheel(Wheel.named("", prizes).refillWhenEmpty())
                .target(1_000, COIN)
                .build());

        SpinsNeeded needed = forecast.spinsToWin("p0");

        assertThat(needed.simulatedPlayers()).isGreaterThan(10_000);
        assertThat(needed.meanError()).isBetween(0.01, 0.2);
        assertThat(needed.mean()).isCloseTo(36, within(4 * needed.meanError()));
        assertThat(needed.chanceWithin(10)).isCloseTo(10 / 71.0, within(4 * needed.chanceError()));
        assertThat(needed.toString()).contains("simulated over", "standard error");
        assertThat(needed.percentile(50).orElseThrow()).isBetween(35, 37);
        assertThat(needed.percentile(100)).hasValue(71);
        assertThat(needed.knownUpTo()).isEmpty();
        assertThat(forecast.longRunError("p0")).isZero();
        assertThat(forecast.longRunRate("p0")).isCloseTo(1 / 71.0, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({"5, 1000, 10", "1, 250, 2", "20, 12.5, 60"})
    void aRampThatLevelsOffIsForecastAsItIsDrawn(int from, double step, int levelFrom) {
        Campaign campaign = Campaign.builder("level")
                .wheel(blank("top", 1), blank("rest", 99))
                .pity(Pity.of("top").rampFrom(from, step).rampFrom(levelFrom, 0))
                .build();
        Draws draws = Draws.of(campaign);
        Counters counts = new Counters();
        DrawTable table = draws.wheel("", counts, 0);
        SplittableRandom random = new SplittableRandom(1);
        int spins = 100_000;

        long wins = IntStream.range(0, spins)
                .mapToObj(spin -> draws.draw(
                        table, true, counts, List.of(), prize -> Availability.AVAILABLE, chances -> random::nextLong))
                .filter(draw -> draw.prizeId().equals("top"))
                .count();

        Forecast forecast = Forecast.of(campaign);
        assertThat(forecast.longRunRate("top")).isCloseTo((double) wins / spins, within(0.003));
        assertThat(forecast.spinsToWin("top").mean()).isCloseTo(forecast.meanSpinsToWin("top"), within(1e-6));
    }

    @Test
    void reachingTheTargetEndsTheWayToAPrize() {
        SpinsNeeded needed = Forecast.of(Campaign.builder("short")
                        .wheel(blank("top", 1), Prize.of("step", 99, Reward.progress(1)))
                        .target(10, COIN)
                        .build())
                .spinsToWin("top");

        assertThat(needed.chanceWithin(100)).isCloseTo(1 - Math.pow(0.99, 10), within(1e-12));
        assertThat(needed.mean()).isInfinite();
    }

    @Test
    void reachingTheTargetEndsASimulatedWayToAPrizeToo() {
        SpinsNeeded needed = Forecast.of(Campaign.builder("short")
                        .wheel(blank("top", 1), Prize.of("step", 99, Reward.progress(10_000_000, 10_500_000)))
                        .target(100_000_000, COIN)
                        .build())
                .spinsToWin("top");

        assertThat(needed.simulatedPlayers()).isPositive();
        assertThat(needed.chanceWithin(100)).isCloseTo(1 - Math.pow(0.99, 10), within(4 * needed.chanceError()));
    }

    @Test
    void aPrizeThatComesWithTheSpinThatReachesTheTargetIsWon() {
        Campaign campaign = Campaign.builder("short")
                .wheel(Prize.of("step", 1, Reward.progress(1)))
                .target(1, COIN)
                .build();

        assertThat(Forecast.of(campaign).spinsToWin("step").worstCase()).hasValue(1);
    }
}

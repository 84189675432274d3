package dev.luckyreward.internal.forecast;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Real games' rules, with rates computed elsewhere. The ramps are the community's models in OneBST/GGanalysis. Each rate
 * is met to its last digit by the forecast, and within four standard errors by spins of an engine.
 */
class PublishedRatesTest {
    private static final int SPINS = 100_000;

    private static final Campaign GENSHIN = Campaign.builder("genshin")
            .wheel(blank("hero", 30), blank("other", 30), blank("rare", 510), blank("common", 9_430))
            .pity(Pity.of("hero", "other")
                    .named("five")
                    .guaranteedAt(90)
                    .rampFrom(74, 600)
                    .featured("hero"))
            .pity(Pity.of("rare").named("four").guaranteedAt(10).rampFrom(9, 5_100))
            .build();

    private static final Campaign ARKNIGHTS = Campaign.builder("arknights")
            .wheel(blank("wanted", 1), blank("six", 3), blank("five", 16), blank("four", 100), blank("three", 80))
            .pity(Pity.of("wanted", "six").named("six").rampFrom(51, 200))
            .pity(Pity.of("five")
                    .named("five")
                    .rampFrom(16, 200)
                    .rampFrom(21, 400)
                    .resetBy("six"))
            .pity(Pity.of("four").named("four"))
            .build();

    private static final Campaign BLUE_ARCHIVE = Campaign.builder("blue-archive")
            .wheel(blank("three", 30), blank("two", 185), blank("one", 785))
            .pity(Pity.of("three").named("three"))
            .pity(Pity.of("two").named("two").guaranteedAt(10).withinCall().resetBy("three"))
            .build();

    private static final Campaign BOX = Campaign.builder("box")
            .wheel(Wheel.of(blank("top", 1).copies(1), blank("rest", 1).copies(999))
                    .refillWhenWon("top"))
            .build();

    static Stream<Arguments> rates() {
        return Stream.of(
                arguments("Genshin, five stars", GENSHIN, List.of("hero", "other"), "1.605205"),
                arguments("Genshin, four stars", GENSHIN, List.of("rare"), "13.056657"),
                arguments("Arknights, six stars", ARKNIGHTS, List.of("wanted", "six"), "2.890628"),
                arguments("Arknights, five stars", ARKNIGHTS, List.of("five"), "8.948246"),
                arguments("Arknights, four stars", ARKNIGHTS, List.of("four"), "49.993432"),
                arguments("Arknights, three stars", ARKNIGHTS, List.of("three"), "38.167693"),
                arguments("Blue Archive, three stars", BLUE_ARCHIVE, List.of("three"), "3.000000"),
                arguments("Blue Archive, two stars", BLUE_ARCHIVE, List.of("two"), "19.388580"),
                arguments("Dota", dota(147.5), List.of("hit"), "10.0015"),
                arguments("Dota, in whole basis points", dota(147), List.of("hit"), "9.984"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rates")
    void aLongRunRateIsForecastToItsLastDigitAndMetByRealSpins(
            String game, Campaign campaign, List<String> prizeIds, BigDecimal percent) {
        Forecast forecast = Forecast.of(campaign).inCallsOf(10);
        double rate = prizeIds.stream().mapToDouble(forecast::longRunRate).sum();

        assertThat(BigDecimal.valueOf(100 * rate).setScale(percent.scale(), RoundingMode.HALF_UP))
                .as(game)
                .isEqualTo(percent);
        assertThat(forecast.longRunError(prizeIds.get(0))).isZero();
        SpinEngine engine = engine(campaign);
        long wins = IntStream.range(0, SPINS / 10)
                .mapToLong(call -> pull(engine, call / 1_000, call, 10).stream()
                        .filter(prizeIds::contains)
                        .count())
                .sum();
        assertThat((double) wins / SPINS).isCloseTo(rate, within(4 * Math.sqrt(rate * (1 - rate) / SPINS)));
    }

    static Stream<Arguments> banners() {
        Pity six = Pity.of("featured", "other").named("six").rampFrom(51, 200);
        Pity first = Pity.of("featured", "other")
                .featured("featured")
                .featuredAfter(0)
                .featuredFrom(151);
        Pity spark = Pity.of("featured").named("spark");
        Pity weapons = Pity.of("featured", "second", "other").rampFrom(63, 700);
        Pity path = Pity.of(weapons.prizeIds())
                .named("path")
                .featured("featured", "second")
                .playerChooses();
        return Stream.of(
                arguments(
                        "Arknights",
                        banner(
                                100,
                                0,
                                100,
                                six.featured("featured").featuredAfter(0).featuredFrom(151)),
                        "66.160562065"),
                arguments("Arknights, as a rule within another", banner(100, 0, 100, first, six), "66.160562065"),
                arguments(
                        "Arknights, with losses that never add up",
                        banner(100, 0, 100, first.featuredAfter(1_000), six),
                        "66.160562065"),
                arguments(
                        "Blue Archive",
                        banner(70, 0, 230, spark.guaranteedAt(200), Pity.of("featured", "other")),
                        "107.802006638"),
                arguments(
                        "Fate/Grand Order",
                        banner(80, 0, 20, spark.guaranteedAt(330).once(), Pity.of("featured", "other")),
                        "116.174042662"),
                arguments(
                        "Genshin, weapons",
                        banner(
                                26.25,
                                26.25,
                                17.5,
                                weapons.featured("featured", "second").playerChooses()),
                        "86.531884701"),
                arguments(
                        "Genshin, weapons, as a rule within another",
                        banner(26.25, 26.25, 17.5, path, weapons.featured("featured", "second")),
                        "86.531884701"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("banners")
    void theMeanPullsToAFeaturedPrizeAreForecastToTheLastDigitAndMetByRealSpins(
            String game, Campaign campaign, BigDecimal mean) {
        SpinsNeeded needed = Forecast.of(campaign).spinsToWin("featured");

        assertThat(needed.simulatedPlayers()).isZero();
        assertThat(BigDecimal.valueOf(needed.mean()).setScale(mean.scale(), RoundingMode.HALF_UP))
                .as(game)
                .isEqualTo(mean);
        int[] pulls = firstWins(campaign, "featured", 2_000, 330).toArray();
        double sampled = IntStream.of(pulls).average().orElseThrow();
        double squares = IntStream.of(pulls)
                .mapToDouble(each -> (each - sampled) * (each - sampled))
                .sum();
        assertThat(sampled).isCloseTo(mean.doubleValue(), within(4 * Math.sqrt(squares) / pulls.length));
        assertThat(IntStream.of(pulls).max().orElseThrow())
                .isLessThanOrEqualTo(needed.worstCase().orElseThrow());
    }

    /** The top prizes' chances are in basis points. */
    private static Campaign banner(double featured, double second, double other, Pity... rules) {
        Campaign.Builder builder = Campaign.builder("banner")
                .wheel(
                        blank("featured", (long) (100 * featured)),
                        blank("second", (long) (100 * second)),
                        blank("other", (long) (100 * other)),
                        blank("rest", (long) (100 * (10_000 - featured - second - other))));
        Stream.of(rules).forEach(builder::pity);
        return builder.build();
    }

    @Test
    void genshinsFeaturedPrizeTakes93PullsOnAverageAnd180AtMost() {
        SpinsNeeded needed = Forecast.of(GENSHIN).spinsToWin("hero");

        assertThat(needed.mean()).isCloseTo(93.445998, within(0.0000005));
        assertThat(needed.worstCase()).hasValue(180);
        // The standard deviation is 43.4 pulls.
        assertThat(firstWins(GENSHIN, "hero", 1_000, 180).average().orElseThrow())
                .isCloseTo(93.445998, within(4 * 43.4 / Math.sqrt(1_000)));
    }

    @Test
    void aQuarterOfArknightsTopTierComesWithinAHundredPullsForHalfOfThePlayers() {
        SpinsNeeded needed = Forecast.of(ARKNIGHTS).spinsToWin("wanted");

        assertThat(needed.simulatedPlayers()).isZero();
        assertThat(100 * needed.chanceWithin(100)).isCloseTo(49.604429, within(0.0000005));
        assertThat(needed.mean()).isCloseTo(4 * 34.594555, within(0.000005));
        assertThat(firstWins(ARKNIGHTS, "wanted", 2_000, 100)
                                .filter(pulls -> pulls <= 100)
                                .count()
                        / 2_000.0)
                .isCloseTo(0.49604429, within(4 * 0.5 / Math.sqrt(2_000)));
    }

    @Test
    void theTopPrizeOfABoxOfAThousandIsAtEveryPositionAlike() {
        SpinsNeeded needed = Forecast.of(BOX).spinsToWin("top");

        assertThat(needed.mean()).isCloseTo(500.5, within(1e-9));
        assertThat(needed.worstCase()).hasValue(1_000);
        IntStream.rangeClosed(0, 1_000)
                .forEach(spins -> assertThat(needed.chanceWithin(spins)).isCloseTo(spins / 1_000.0, within(1e-12)));
        assertThat(Forecast.of(BOX).meanSpinsToWin("top")).isCloseTo(500.5, within(1e-9));
        // The standard deviation is 289 draws.
        assertThat(firstWins(BOX, "top", 300, 1_000).average().orElseThrow())
                .isCloseTo(500.5, within(4 * 289 / Math.sqrt(300)));
    }

    /** The chance on try n is n steps: the prize has no base chance, and its ramp starts at once. */
    private static Campaign dota(double basisPoints) {
        return Campaign.builder("dota")
                .wheel(blank("hit", 0), blank("miss", 1))
                .pity(Pity.of("hit").rampFrom(1, basisPoints))
                .build();
    }

    /** The spin on which each of some new players first wins the prize; past the limit if it does not come by then. */
    private static IntStream firstWins(Campaign campaign, String prizeId, int players, int limit) {
        SpinEngine engine = engine(campaign);
        return IntStream.range(0, players).map(uid -> {
            if (campaign.pity().stream().anyMatch(Pity::isChosenByPlayer)) {
                engine.choose(uid, prizeId);
            }
            int made = 0;
            for (; made < limit; made += 20) {
                int index = pull(engine, uid, made, 20).indexOf(prizeId);
                if (index >= 0) {
                    return made + index + 1;
                }
            }
            return made + 1;
        });
    }

    private static List<String> pull(SpinEngine engine, long uid, int order, int count) {
        return engine.buyAndSpin(uid, "test", count, uid + "-" + order).stream()
                .map(SpinResult::prizeId)
                .toList();
    }

    private static SpinEngine engine(Campaign campaign) {
        return SeededRolls.on(SpinEngine.builder(campaign, SpinRepository.inMemory(), SpinLock.inProcess()), 1)
                .deadline(Duration.ofMinutes(1))
                .build();
    }
}

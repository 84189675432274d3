package dev.luckyreward.internal.forecast;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Wheel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Campaigns with far more states than a forecast can walk one by one. Each figure is right, or is refused. */
class LargeForecastTest {
    @Test
    void fortyPityRulesAreForecastInAHeapOf256Megabytes(@TempDir Path directory)
            throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FortyRules.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(process.exitValue()).as(Files.readString(output)).isZero();
    }

    /** No other rule takes from the highest, so its figures are those of one rule alone. */
    static final class FortyRules {
        private FortyRules() {}

        public static void main(String[] args) {
            Campaign.Builder builder =
                    Campaign.builder("rules").wheel(wheel(blank("miss", 960), 40, i -> blank("p" + i, 1)));
            IntStream.range(0, 40)
                    .forEach(i -> builder.pity(Pity.of("p" + i).named("r" + i).guaranteedAt(200 + i)));
            Forecast forecast = Forecast.of(builder.build());
            double mean = (1 - Math.pow(0.999, 200)) / 0.001;

            SpinsNeeded needed = forecast.spinsToWin("p0");

            assertThat(needed.mean()).isCloseTo(mean, within(4 * needed.meanError()));
            assertThat(needed.meanError()).isLessThan(0.02 * mean);
            assertThat(forecast.longRunRate("p0")).isCloseTo(1 / mean, within(4 * forecast.longRunError("p0")));
            assertThat(forecast.longRunError("p0")).isLessThan(0.05 / mean);
        }
    }

    @Test
    void twoThousandCapsThatCannotChangeTheAnswerLeaveItExact() {
        Forecast forecast = forecast(wheel(
                blank("miss", 8_000),
                2_000,
                i -> blank("p" + i, 1).capPerPlayer(1).fallback("miss")));

        SpinsNeeded needed = forecast.spinsToWin("p7");

        assertThat(needed.simulatedPlayers()).isZero();
        assertThat(needed.mean()).isCloseTo(10_000, within(1e-6));
    }

    @Test
    void twoThousandCapsThatDoChangeItAreSimulated() {
        // Each prize gives its one point only once, so this is the coupon collector's way to 100 of 2,000.
        Forecast forecast = Forecast.of(Campaign.builder("collection")
                .wheel(wheel(
                        blank("miss", 0),
                        2_000,
                        i -> Prize.of("p" + i, 1, Reward.progress(1))
                                .capPerPlayer(1)
                                .fallback("miss")))
                .target(100, Reward.asset("gem", 1))
                .build());

        SpinsNeeded needed = forecast.spinsToTarget();

        assertThat(needed.mean())
                .isCloseTo(
                        IntStream.range(0, 100)
                                .mapToDouble(held -> 2_000.0 / (2_000 - held))
                                .sum(),
                        within(4 * needed.meanError()));
        assertThat(needed.meanError()).isLessThan(0.1);
    }

    @Test
    void theTopPrizeOfABoxOf199001CopiesTakes99501Draws() {
        Forecast forecast = forecast(
                wheel(blank("top", 1).copies(1), 199, i -> blank("p" + i, 1).copies(1_000)));

        SpinsNeeded needed = forecast.spinsToWin("top");

        assertThat(needed.mean()).isCloseTo(99_501, within(1e-4));
        assertThat(needed.worstCase()).hasValue(199_001);
        assertThat(forecast.meanSpinsToWin("top")).isCloseTo(199_001, within(1e-6));
    }

    @Test
    void aBoxTooLargeToEmptyInASimulationStillHasItsOwnLongRunRates() {
        Forecast forecast = forecast(
                Wheel.of(blank("heavy", 99).copies(1_000_000), blank("light", 1).copies(1_000_000))
                        .refillWhenEmpty());

        assertThat(forecast.longRunRate("light")).isEqualTo(0.5);
    }

    @Test
    void aRarePrizeKeepsItsRateWhereTheLongRunIsSimulated() {
        Campaign.Builder builder = Campaign.builder("rare")
                .wheel(blank("rare", 1), blank("a", 1_000), blank("b", 1_000), blank("miss", 999_997_999))
                .pity(Pity.of("rare").named("rare"))
                .pity(Pity.of("a").named("a").guaranteedAt(1_000))
                .pity(Pity.of("b").named("b").guaranteedAt(1_001));
        Forecast forecast = Forecast.of(builder.build());

        assertThat(forecast.longRunError("rare")).isPositive();
        assertThat(forecast.longRunRate("rare")).isCloseTo(1e-9, withinPercentage(1e-6));
        assertThatIllegalStateException()
                .isThrownBy(() -> forecast.meanSpinsToWin("rare"))
                .withMessageContaining("too rare");
    }

    @Test
    void aWayTooLongToSimulateGivesItsBeginningAndRefusesTheRest() {
        // One draw in 199,000,001 is the top prize, and every player gets there in the end.
        SpinsNeeded needed = forecast(wheel(
                        blank("top", 1).copies(1), 199, i -> blank("p" + i, 1).copies(1_000_000)))
                .spinsToWin("top");

        assertThatIllegalStateException().isThrownBy(needed::mean).withMessageContaining("too large to forecast");
        assertThatIllegalStateException().isThrownBy(() -> needed.percentile(50));
        assertThatIllegalStateException().isThrownBy(() -> needed.chanceWithin(100_000_000));
        assertThat(needed.chanceWithin(100)).isCloseTo(100 / 199_000_001.0, within(needed.chanceError()));
        assertThat(needed.toString()).contains("too large to forecast");
    }

    @Test
    void playersWhoNeedOver100000SpinsAreNotTakenToNeverArrive() {
        SpinsNeeded needed = Forecast.of(Campaign.builder("far")
                        .wheel(Prize.of("step", 1, Reward.progress(1, 99)))
                        .target(6_000_000, Reward.asset("gem", 1))
                        .build())
                .spinsToTarget();

        assertThat(needed.mean()).isCloseTo(120_000, within(1 + 4 * needed.meanError()));
        assertThat(needed.meanError()).isLessThan(100);
    }

    private static Wheel wheel(Prize first, int others, IntFunction<Prize> other) {
        List<Prize> prizes = Stream.concat(
                        Stream.of(first), IntStream.range(0, others).mapToObj(other))
                .toList();
        return Wheel.named("", prizes);
    }

    private static Forecast forecast(Wheel wheel) {
        return Forecast.of(Campaign.builder("large").wheel(wheel).build());
    }
}

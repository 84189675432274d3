package dev.luckyreward.campaign;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.Grant;
import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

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

    static Stream<Arguments> published() {
        return Stream.of(arguments(ARKNIGHTS, 0.028906), arguments(FLAT, 0.014347));
    }

    /** Pity only narrows the spread, so the binomial's standard error is on the safe side. */
    @ParameterizedTest(name = "{1}")
    @MethodSource("published")
    void realSpinsComeWithinSamplingErrorOfPublishedFigures(Campaign campaign, double rate) {
        int spins = 50_000;
        SpinEngine engine = SeededRolls.on(
                        SpinEngine.builder(campaign, SpinRepository.inMemory(), SpinLock.inProcess()), 1)
                .deadline(Duration.ofMinutes(1))
                .build();
        engine.grant(1, Grant.kept("spins", spins));
        engine.openChest(1, "test");

        long wins = IntStream.range(0, spins / 100)
                .mapToLong(call -> engine.spin(1, "test", 100).stream()
                        .filter(won -> won.prizeId().equals("top"))
                        .count())
                .sum();

        assertThat((double) wins / spins).isCloseTo(rate, within(3 * Math.sqrt(rate * (1 - rate) / spins)));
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
        SpinsToTarget needed = Forecast.of(wheel(Prize.of("step", 1, Reward.progress(10)), blank("miss", 1))
                        .chest(Prize.of("opening", 1, Reward.progress(80)))
                        .target(100, COIN)
                        .build())
                .spinsToTarget();

        assertThat(needed.mean()).isCloseTo(4, within(0.02));
        for (int spins = 0; spins <= 12; spins++) {
            assertThat(needed.chanceWithin(spins)).isCloseTo(1 - (spins + 1) / Math.pow(2, spins), within(0.005));
        }
        assertThat(needed.percentile(90)).hasValue(7);
        assertThat(needed.toString()).isEqualTo("4.0 spins on average, simulated over 100000 players");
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
        SpinsToTarget needed =
                Forecast.of(wheel(blank("miss", 1)).target(1, COIN).build()).spinsToTarget();

        assertThat(needed.mean()).isInfinite();
        assertThat(needed.percentile(1)).isEmpty();
        assertThat(needed.chanceWithin(Integer.MAX_VALUE)).isZero();
    }
}

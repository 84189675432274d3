package dev.luckyreward.campaign;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.port.StoredDraw;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrizeTableTest {
    @Test
    void weightsOfZeroOneAndThreeWinZeroOneAndThreeOfFourRolls() {
        DrawTable table = Draws.of(
                        wheel(blank("zero", 0), blank("one", 1), blank("gap", 0), blank("three", 3), blank("last", 0))
                                .build())
                .wheel();
        List<String> wins = new ArrayList<>();

        EveryRoll.chances(dice ->
                wins.add(table.draw(0, List.of(), PrizeTableTest::onSale, dice).prizeId()));

        assertThat(wins).containsExactly("one", "three", "three", "three");
    }

    @Test
    void aRangeIncludesBothEndsAndIsUniform() {
        DrawTable table = Draws.of(
                        wheel(Prize.of("step", 1, Reward.progress(7, 9))).build())
                .wheel();
        Chance third = Chance.of(1, 3);

        assertThat(EveryRoll.chances(dice -> table.draw(0, List.of(), PrizeTableTest::onSale, dice)
                        .reward()
                        .amount()))
                .isEqualTo(Map.of(7L, third, 8L, third, 9L, third));
    }

    @Property(tries = 100, seed = "1")
    void everyRollTogetherGivesExactlyTheOdds(@ForAll long seed) {
        Random random = new Random(seed);
        Campaign campaign = Campaigns.random(random).build();
        DrawTable table = random.nextInt(5) == 0
                ? Draws.of(campaign).chest()
                : Draws.of(campaign).wheel();
        long misses = random.nextInt(9);
        Map<String, Availability> limits = new HashMap<>();
        table.prizes()
                .forEach(prize ->
                        limits.put(prize.id(), List.of(Availability.values()).get(random.nextInt(3))));
        Function<Prize, Availability> state = prize -> limits.get(prize.id());

        Map<String, Chance> drawn = EveryRoll.chances(dice ->
                table.draw(misses, table.passedOver(misses, state), state, dice).prizeId());

        assertThat(EveryRoll.shown(table.odds(misses, state))).isEqualTo(drawn);
    }

    /** The weights add up to 10,000, so that a weight is a chance in basis points. */
    @ParameterizedTest
    @CsvSource({
        "60, 90, 74, 600",
        "60, 90, 0, 0",
        "200, 0, 51, 200",
        "60, 80, 74, 600",
        "0, 0, 1, 1",
        "60, 1, 0, 0",
        "9999, 0, 3, 10000"
    })
    void pityRisesOneStepOnEachSpinFromItsFirstAndOthersShrinkInProportion(
            int base, int guarantee, int from, int step) {
        DrawTable table = Draws.of(wheel(blank("rest", 9_999 - base), blank("gold", base), blank("rare", 1))
                        .pity(new PitySettings(List.of("gold"), guarantee, from, step))
                        .build())
                .wheel();
        long expected = base;
        for (int spin = 1; spin <= 120; spin++) {
            expected = spin == guarantee ? 10_000 : Math.min(10_000, expected + (spin >= from ? step : 0));

            Odds odds = table.odds(spin - 1, PrizeTableTest::onSale);

            assertThat(odds.chance("gold")).as("spin %d", spin).isEqualTo(Chance.of(expected, 10_000));
            assertThat(odds.chance("rare"))
                    .as("spin %d", spin)
                    .isEqualTo(Chance.of(10_000 - expected, 10_000L * (10_000 - base)));
        }
    }

    @Test
    void aGroupSharesItsGuaranteeByWeightOrEvenlyIfItHasNone() {
        Pity pity = Pity.of("a", "b").guaranteedAt(3);
        DrawTable weighted = Draws.of(wheel(blank("a", 1), blank("miss", 96), blank("b", 3))
                        .pity(pity)
                        .build())
                .wheel();
        DrawTable weightless = Draws.of(wheel(blank("a", 0), blank("miss", 96), blank("b", 0))
                        .pity(pity)
                        .build())
                .wheel();

        assertThat(EveryRoll.shown(weighted.odds(2, PrizeTableTest::onSale)))
                .isEqualTo(Map.of("a", Chance.of(1, 4), "b", Chance.of(3, 4)));
        assertThat(EveryRoll.shown(weightless.odds(1, PrizeTableTest::onSale))).containsOnlyKeys("miss");
        assertThat(EveryRoll.shown(weightless.odds(2, PrizeTableTest::onSale)))
                .isEqualTo(Map.of("a", Chance.of(1, 2), "b", Chance.of(1, 2)));
    }

    @Test
    void aLimitComesBeforeTheGuaranteeAndTheDrawShowsBothPrizes() {
        DrawTable table = Draws.of(wheel(blank("gold", 1).stock(0).fallback("gems"), blank("gems", 0), blank("miss", 9))
                        .pity(Pity.of("gold").guaranteedAt(3))
                        .build())
                .wheel();

        assertThat(table.draw(7, List.of(), prize -> Availability.SOLD_OUT, bound -> 0))
                .isEqualTo(new StoredDraw(
                        1, 7, List.of(), List.of(0L), "gold", Availability.SOLD_OUT, "gems", Reward.nothing()));
    }

    @Test
    void aDrawThatLandsOnNothingLimitedAsksAboutNoLimit() {
        DrawTable table = Draws.of(
                        wheel(blank("miss", 9), blank("gold", 1).stock(5).fallback("miss"))
                                .build())
                .wheel();
        List<String> asked = new ArrayList<>();

        EveryRoll.chances(dice -> table.draw(
                0,
                List.of(),
                prize -> {
                    asked.add(prize.id());
                    return Availability.AVAILABLE;
                },
                dice));

        assertThat(asked).containsExactly("gold");
    }

    @Test
    void theGreatestWeightsAndTheLongestDroughtDoNotOverflow() {
        DrawTable table = Draws.of(wheel(blank("gold", 500_000_000_000L), blank("miss", 500_000_000_000L))
                        .pity(Pity.of("gold").rampFrom(1, 2_500))
                        .build())
                .wheel();

        assertThat(table.odds(0, PrizeTableTest::onSale).chance("gold")).isEqualTo(Chance.of(3, 4));
        assertThat(table.draw(0, List.of(), PrizeTableTest::onSale, bound -> bound - 1)
                        .prizeId())
                .isEqualTo("miss");
        assertThat(table.odds(Long.MAX_VALUE / 2, PrizeTableTest::onSale).chance("gold"))
                .isEqualTo(Chance.of(1, 1));
    }

    @Test
    void oddsOfAnUnknownPrizeAreAnErrorAndNotZero() {
        Odds odds = Draws.of(wheel(blank("miss", 1)).build()).wheel().odds(0, PrizeTableTest::onSale);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> odds.chance("gold"))
                .withMessageContaining("'gold'");
    }

    private static Availability onSale(Prize prize) {
        return Availability.AVAILABLE;
    }
}

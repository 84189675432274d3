package dev.luckyreward.internal.rules;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.EveryRoll;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrawTableTest {
    @Test
    void weightsOfZeroOneAndThreeWinZeroOneAndThreeOfFourRolls() {
        Tables table = Tables.of(
                wheel(blank("zero", 0), blank("one", 1), blank("gap", 0), blank("three", 3), blank("last", 0)));
        List<String> wins = new ArrayList<>();

        EveryRoll.chances(
                dice -> wins.add(table.draw(0, DrawTableTest::onSale, dice).prizeId()));

        assertThat(wins).containsExactly("one", "three", "three", "three");
    }

    @Test
    void aRangeIncludesBothEndsAndIsUniform() {
        Tables table = Tables.of(wheel(Prize.of("step", 1, Reward.progress(7, 9))));
        Chance third = Chance.of(1, 3);

        assertThat(EveryRoll.chances(dice ->
                        table.draw(0, DrawTableTest::onSale, dice).reward().amount()))
                .isEqualTo(Map.of(7L, third, 8L, third, 9L, third));
    }

    /** Each campaign is played at random, and at every step all its rolls are tried. */
    @Property(tries = 60, seed = "1")
    void everyRollTogetherGivesExactlyTheOdds(@ForAll long seed) {
        Random random = new Random(seed);
        Draws draws = Draws.of(Campaigns.random(random).build());
        List<DrawTable> tables = new ArrayList<>(draws.wheels());
        draws.campaign().chest().ifPresent(chest -> tables.add(draws.chest()));
        Counters counts = new Counters();
        for (int step = 0; step < 8; step++) {
            Tables table = new Tables(draws, tables.get(random.nextInt(tables.size())));
            Map<String, Availability> limits = new HashMap<>();
            Function<Prize, Availability> state = prize -> limits.computeIfAbsent(
                    prize.id(), id -> List.of(Availability.values()).get(random.nextInt(3)));
            Map<String, Chance> shown = EveryRoll.shown(draws.odds(table.table(), counts, state));
            if (table.table().spinsLeft(counts) == 0) {
                assertThat(shown).isEmpty();
            } else {
                assertThat(everyPick(table.table(), counts, state)).isEqualTo(shown);
                table.draw(counts, state, random::nextLong);
            }
        }
    }

    @Test
    void aLowerRuleGetsWhatTheHigherLeavesAndAHeldChanceDoesNotShrink() {
        Tables table =
                Tables.of(wheel(blank("top", 2), blank("held", 50), blank("low", 8), blank("a", 10), blank("b", 30))
                        .pity(Pity.of("top").named("top").rampFrom(1, 1_000))
                        .pity(Pity.of("held").named("held"))
                        .pity(Pity.of("low").named("low")));
        Function<Integer, List<Chance>> chances = misses -> Stream.of("top", "held", "low", "a", "b")
                .map(table.odds(misses, DrawTableTest::onSale)::chance)
                .toList();

        assertThat(chances.apply(0))
                .isEqualTo(Stream.of(120, 500, 80, 75, 225)
                        .map(n -> Chance.of(n, 1_000))
                        .toList());
        assertThat(chances.apply(4))
                .isEqualTo(
                        Stream.of(52, 48, 0, 0, 0).map(n -> Chance.of(n, 100)).toList());
    }

    @Test
    void aRampCanChangeItsSlopeAndRiseByLessThanABasisPoint() {
        Tables table = Tables.of(wheel(blank("gold", 0), blank("miss", 1))
                .pity(Pity.of("gold").rampFrom(2, 0.25).rampFrom(4, 100).rampFrom(6, 0)));

        assertThat(LongStream.range(0, 7)
                        .mapToObj(misses ->
                                table.odds(misses, DrawTableTest::onSale).chance("gold")))
                .isEqualTo(Stream.of(0, 25, 50, 10_050, 20_050, 20_050, 20_050)
                        .map(n -> Chance.of(n, 1_000_000))
                        .toList());
        assertThat(table.odds(3, DrawTableTest::onSale).pity().get(0).guaranteedWithin())
                .isNull();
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
        Tables table = Tables.of(wheel(blank("rest", 9_999 - base), blank("gold", base), blank("rare", 1))
                .pity(pity(guarantee, from, step)));
        long expected = base;
        for (int spin = 1; spin <= 120; spin++) {
            expected = spin == guarantee ? 10_000 : Math.min(10_000, expected + (spin >= from ? step : 0));

            Odds odds = table.odds(spin - 1, DrawTableTest::onSale);

            assertThat(odds.chance("gold")).as("spin %d", spin).isEqualTo(Chance.of(expected, 10_000));
            assertThat(odds.chance("rare"))
                    .as("spin %d", spin)
                    .isEqualTo(Chance.of(10_000 - expected, 10_000L * (10_000 - base)));
        }
    }

    @Test
    void aGroupSharesItsGuaranteeByWeightOrEvenlyIfItHasNone() {
        Pity pity = Pity.of("a", "b").guaranteedAt(3);
        Tables weighted =
                Tables.of(wheel(blank("a", 1), blank("miss", 96), blank("b", 3)).pity(pity));
        Tables weightless =
                Tables.of(wheel(blank("a", 0), blank("miss", 96), blank("b", 0)).pity(pity));

        assertThat(EveryRoll.shown(weighted.odds(2, DrawTableTest::onSale)))
                .isEqualTo(Map.of("a", Chance.of(1, 4), "b", Chance.of(3, 4)));
        assertThat(EveryRoll.shown(weightless.odds(1, DrawTableTest::onSale))).containsOnlyKeys("miss");
        assertThat(EveryRoll.shown(weightless.odds(2, DrawTableTest::onSale)))
                .isEqualTo(Map.of("a", Chance.of(1, 2), "b", Chance.of(1, 2)));
    }

    @Test
    void aDrawShowsThePrizeThatWasPassedOverAndTheFallbackOfItsBaseChance() {
        Tables table = Tables.of(wheel(blank("gold", 1).stock(0).fallback("gems"), blank("gems", 0), blank("miss", 9))
                .pity(Pity.of("gold").guaranteedAt(3)));

        assertThat(table.draw(7, prize -> Availability.SOLD_OUT, bound -> 0))
                .isEqualTo(Draw.of(
                        1,
                        "",
                        7,
                        Map.of(),
                        List.of("gold"),
                        List.of(0L),
                        "gold",
                        Availability.SOLD_OUT,
                        "gems",
                        Reward.nothing(),
                        null));
    }

    /** Stored records are verified by drawing their rolls again, so what each roll means is fixed for good. */
    @ParameterizedTest
    @CsvSource({
        "0, AVAILABLE, 0, 9, '[20]', a",
        "1, AVAILABLE, 99999, 4, '[200000, 10]', other",
        "1, AVAILABLE, 119999, 3, '[200000, 10]', gold",
        "1, AVAILABLE, 120000, 9, '[200000, 10]', b",
        "1, SOLD_OUT, 79999, 5, '[200000, 6]', other",
        "1, SOLD_OUT, 80000, 9, '[200000, 14]', b",
        "1, SOLD_OUT, 80000, 10, '[200000, 14]', gold",
        "9, AVAILABLE, 0, 4, '[10]', other"
    })
    void aWheelWithoutTiersReadsItsRollsAsEarlierReleasesDid(
            long misses, Availability gold, long first, long last, String bounds, String drawn) {
        Tables table = Tables.of(
                wheel(blank("gold", 4).stock(1).fallback("a"), blank("a", 7), blank("other", 6), blank("b", 3))
                        .pity(Pity.of("other", "gold").rampFrom(2, 1_000)));
        List<Long> asked = new ArrayList<>();

        Draw draw = table.draw(misses, prize -> gold, bound -> {
            asked.add(bound);
            return bound > 20 ? first : last;
        });

        assertThat(asked).hasToString(bounds);
        assertThat(draw.drawnPrizeId()).isEqualTo(drawn);
    }

    @Test
    void aDrawThatLandsOnNothingLimitedAsksAboutNoLimit() {
        Tables table =
                Tables.of(wheel(blank("miss", 9), blank("gold", 1).stock(5).fallback("miss")));
        List<String> asked = new ArrayList<>();

        EveryRoll.chances(dice -> table.draw(
                0,
                prize -> {
                    asked.add(prize.id());
                    return Availability.AVAILABLE;
                },
                dice));

        assertThat(asked).containsExactly("gold");
    }

    @Test
    void theGreatestWeightsAndTheLongestDroughtDoNotOverflow() {
        Tables table = Tables.of(wheel(blank("gold", 500_000_000_000L), blank("miss", 500_000_000_000L))
                .pity(Pity.of("gold").rampFrom(1, 2_500)));

        assertThat(table.odds(0, DrawTableTest::onSale).chance("gold")).isEqualTo(Chance.of(3, 4));
        assertThat(table.draw(0, DrawTableTest::onSale, bound -> bound - 1).prizeId())
                .isEqualTo("miss");
        assertThat(table.odds(Long.MAX_VALUE / 2, DrawTableTest::onSale).chance("gold"))
                .isEqualTo(Chance.of(1, 1));
    }

    @Test
    void oddsOfAnUnknownPrizeAreAnErrorAndNotZero() {
        Odds odds = Tables.of(wheel(blank("miss", 1))).odds(0, DrawTableTest::onSale);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> odds.chance("gold"))
                .withMessageContaining("'gold'");
    }

    /** Tries every roll that picks a prize. The rolls for amounts come later, and cannot change the prize. */
    private static Map<String, Chance> everyPick(
            DrawTable table, Counters counts, Function<Prize, Availability> limits) {
        Chances chances = table.chances(counts, table.passedOver(counts, limits));
        Map<String, Chance> given = new HashMap<>();
        EveryRoll.chances(chances::pick)
                .forEach((drawn, chance) ->
                        given.merge(table.given(drawn, limits.apply(drawn)).id(), chance, Chance::plus));
        return given;
    }

    private static Pity pity(int guarantee, int from, int step) {
        Pity pity = guarantee == 0 ? Pity.of("gold") : Pity.of("gold").guaranteedAt(guarantee);
        return from == 0 ? pity : pity.rampFrom(from, step);
    }

    private static Availability onSale(Prize prize) {
        return Availability.AVAILABLE;
    }
}

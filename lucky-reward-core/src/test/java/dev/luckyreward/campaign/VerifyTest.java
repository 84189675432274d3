package dev.luckyreward.campaign;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.port.StoredDraw;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class VerifyTest {
    private static final Campaign CAMPAIGN = wheel(
                    Prize.of("step", 3, Reward.progress(10, 20)),
                    Prize.of("gold", 1, Reward.asset("gold", 1)).stock(5).fallback("step"))
            .chest(blank("opening", 1))
            .pity(Pity.of("gold").guaranteedAt(10))
            .build();
    private static final Reward GOLD = Reward.asset("gold", 1);
    private static final Reward STEP = Reward.progress(15);
    private static final Availability OK = Availability.AVAILABLE;

    @Test
    void storedRollsKeepTheirMeaning() {
        Campaign ramped = wheel(blank("miss", 3), blank("gold", 1))
                .pity(Pity.of("gold").rampFrom(1, 100))
                .build();

        assertThat(Draws.of(CAMPAIGN)
                        .verify(new StoredDraw(1, 4, List.of(), List.of(2L, 5L), "step", OK, "step", STEP), false))
                .isTrue();
        assertThat(Draws.of(CAMPAIGN)
                        .verify(new StoredDraw(1, 4, List.of(), List.of(3L), "gold", OK, "gold", GOLD), false))
                .isTrue();
        assertThat(Draws.of(ramped)
                        .verify(
                                new StoredDraw(
                                        1, 0, List.of(), List.of(10_399L, 0L), "gold", OK, "gold", Reward.nothing()),
                                false))
                .isTrue();
        assertThat(Draws.of(ramped)
                        .verify(
                                new StoredDraw(
                                        1, 0, List.of(), List.of(10_400L, 2L), "miss", OK, "miss", Reward.nothing()),
                                false))
                .isTrue();
    }

    static Stream<Arguments> alterations() {
        List<Long> rolls = List.of(2L, 5L);
        return Stream.of(
                arguments("the prize", new StoredDraw(1, 4, List.of(), rolls, "step", OK, "gold", STEP)),
                arguments("the drawn prize", new StoredDraw(1, 4, List.of(), rolls, "gold", OK, "step", STEP)),
                arguments("the whole win", new StoredDraw(1, 4, List.of(), List.of(2L), "gold", OK, "gold", GOLD)),
                arguments(
                        "the amount", new StoredDraw(1, 4, List.of(), rolls, "step", OK, "step", Reward.progress(16))),
                arguments(
                        "the asset",
                        new StoredDraw(1, 4, List.of(), List.of(3L), "gold", OK, "gold", Reward.asset("gem", 1))),
                arguments("the version", new StoredDraw(2, 4, List.of(), rolls, "step", OK, "step", STEP)),
                arguments("a guarantee withheld", new StoredDraw(1, 9, List.of(), rolls, "step", OK, "step", STEP)),
                arguments(
                        "a limit on an unlimited prize",
                        new StoredDraw(1, 4, List.of(), rolls, "step", Availability.CAPPED, "step", STEP)),
                arguments(
                        "a sold-out prize given",
                        new StoredDraw(1, 4, List.of(), List.of(3L), "gold", Availability.SOLD_OUT, "gold", GOLD)),
                arguments(
                        "a roll too many",
                        new StoredDraw(1, 4, List.of(), List.of(2L, 5L, 0L), "step", OK, "step", STEP)),
                arguments(
                        "a roll too few",
                        new StoredDraw(1, 4, List.of(), List.of(2L), "step", OK, "step", Reward.progress(10))),
                arguments("a roll too high", new StoredDraw(1, 4, List.of(), List.of(7L), "gold", OK, "gold", GOLD)),
                arguments("a negative roll", new StoredDraw(1, 4, List.of(), List.of(-1L), "gold", OK, "gold", GOLD)),
                arguments(
                        "the table",
                        new StoredDraw(1, 0, List.of(), List.of(0L), "opening", OK, "opening", Reward.nothing())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("alterations")
    void anAlteredDrawFails(String altered, Draw draw) {
        assertThat(Draws.of(CAMPAIGN).verify(draw, false)).as(altered).isFalse();
    }

    @Property(tries = 200, seed = "1")
    void aTrueDrawPassesAndFailsWithAnyOtherPrize(@ForAll long seed, @ForAll boolean fromChest) {
        Random random = new Random(seed);
        Campaign campaign = Campaigns.random(random).build();
        Draw draw = (fromChest ? Draws.of(campaign).chest() : Draws.of(campaign).wheel())
                .draw(
                        random.nextInt(9),
                        List.of(),
                        prize -> List.of(Availability.values()).get(random.nextInt(3)),
                        random::nextLong);

        for (Prize prize : campaign.prizes()) {
            Draw claimed = new StoredDraw(
                    draw.version(),
                    draw.misses(),
                    draw.passedOver(),
                    draw.rolls(),
                    draw.drawnPrizeId(),
                    draw.availability(),
                    prize.id(),
                    draw.reward());
            assertThat(Draws.of(campaign).verify(claimed, fromChest))
                    .isEqualTo(prize.id().equals(draw.prizeId()));
        }
    }
}

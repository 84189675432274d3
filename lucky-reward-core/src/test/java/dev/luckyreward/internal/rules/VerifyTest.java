package dev.luckyreward.internal.rules;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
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

        assertThat(Draws.of(CAMPAIGN).verify(Campaigns.draw(1, 4, List.of(2L, 5L), "step", OK, "step", STEP), true, 0))
                .isTrue();
        assertThat(Draws.of(CAMPAIGN).verify(Campaigns.draw(1, 4, List.of(3L), "gold", OK, "gold", GOLD), true, 0))
                .isTrue();
        assertThat(Draws.of(ramped)
                        .verify(
                                Campaigns.draw(1, 0, List.of(10_399L, 0L), "gold", OK, "gold", Reward.nothing()),
                                true,
                                0))
                .isTrue();
        assertThat(Draws.of(ramped)
                        .verify(
                                Campaigns.draw(1, 0, List.of(10_400L, 2L), "miss", OK, "miss", Reward.nothing()),
                                true,
                                0))
                .isTrue();
    }

    static Stream<Arguments> alterations() {
        List<Long> rolls = List.of(2L, 5L);
        return Stream.of(
                arguments("the prize", Campaigns.draw(1, 4, rolls, "step", OK, "gold", STEP)),
                arguments("the drawn prize", Campaigns.draw(1, 4, rolls, "gold", OK, "step", STEP)),
                arguments("the whole win", Campaigns.draw(1, 4, List.of(2L), "gold", OK, "gold", GOLD)),
                arguments("the amount", Campaigns.draw(1, 4, rolls, "step", OK, "step", Reward.progress(16))),
                arguments("the asset", Campaigns.draw(1, 4, List.of(3L), "gold", OK, "gold", Reward.asset("gem", 1))),
                arguments("the version", Campaigns.draw(2, 4, rolls, "step", OK, "step", STEP)),
                arguments("a guarantee withheld", Campaigns.draw(1, 9, rolls, "step", OK, "step", STEP)),
                arguments(
                        "a limit on an unlimited prize",
                        Campaigns.draw(1, 4, rolls, "step", Availability.CAPPED, "step", STEP)),
                arguments(
                        "a sold-out prize given",
                        Campaigns.draw(1, 4, List.of(3L), "gold", Availability.SOLD_OUT, "gold", GOLD)),
                arguments("a roll too many", Campaigns.draw(1, 4, List.of(2L, 5L, 0L), "step", OK, "step", STEP)),
                arguments("a roll too few", Campaigns.draw(1, 4, List.of(2L), "step", OK, "step", Reward.progress(10))),
                arguments("a roll too high", Campaigns.draw(1, 4, List.of(7L), "gold", OK, "gold", GOLD)),
                arguments("a negative roll", Campaigns.draw(1, 4, List.of(-1L), "gold", OK, "gold", GOLD)),
                arguments("the table", Campaigns.draw(1, 0, List.of(0L), "opening", OK, "opening", Reward.nothing())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("alterations")
    void anAlteredDrawFails(String altered, Draw draw) {
        assertThat(Draws.of(CAMPAIGN).verify(draw, true, 0)).as(altered).isFalse();
    }

    @Property(tries = 200, seed = "1")
    void aTrueDrawPassesAndFailsWithAnyOtherPrize(@ForAll long seed) {
        Random random = new Random(seed);
        Draws draws = Draws.of(Campaigns.random(random).build());
        Counters counts = new Counters();
        boolean hasBox = draws.campaign().wheels().stream().anyMatch(Wheel::isBox);
        for (int step = 0; step < 6; step++) {
            boolean isSpin = step > 0 || !draws.campaign().hasChest();
            DrawTable table = isSpin ? draws.wheel(hasBox && step == 3 ? "box" : "", counts, 0) : draws.chest();
            Function<Prize, Availability> limits =
                    prize -> List.of(Availability.values()).get(random.nextInt(3));
            Draw draw = draws.draw(
                    table, isSpin, counts, table.passedOver(counts, limits), limits, chances -> random::nextLong);

            for (Prize prize : draws.campaign().prizes()) {
                assertThat(draws.verify(altered(draw, draw.wheel(), prize.id(), draw.milestoneReward()), isSpin, 0))
                        .isEqualTo(prize.id().equals(draw.prizeId()));
            }
        }
    }

    @Test
    void aDrawFromTheWrongStageOrWithAnotherMilestoneFails() {
        Draws draws = Draws.of(wheel(Prize.of("step", 1, STEP))
                .wheel(Wheel.named("late", Prize.of("step", 1, STEP)).fromAmount(100))
                .milestone(Milestone.at(1, GOLD))
                .build());
        Draw draw = draws.draw(
                draws.wheel("", new Counters(), 99),
                true,
                new Counters(),
                List.of(),
                prize -> OK,
                chances -> bound -> 0);

        assertThat(draws.verify(draw, true, 99)).isTrue();
        assertThat(draws.verify(draw, true, 100)).isFalse();
        assertThat(draws.verify(altered(draw, "late", "step", GOLD), true, 100)).isTrue();
        assertThat(draws.verify(altered(draw, "absent", "step", GOLD), true, 99))
                .isFalse();
        assertThat(draws.verify(altered(draw, "", "step", null), true, 99)).isFalse();
    }

    private static Draw altered(Draw draw, String wheel, String prizeId, Reward milestoneReward) {
        return Draw.of(
                draw.version(),
                wheel,
                draw.misses(),
                draw.counts(),
                draw.passedOver(),
                draw.rolls(),
                draw.drawnPrizeId(),
                draw.availability(),
                prizeId,
                draw.reward(),
                milestoneReward);
    }
}

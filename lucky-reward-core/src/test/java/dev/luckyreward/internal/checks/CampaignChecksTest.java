package dev.luckyreward.internal.checks;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CampaignChecksTest {
    private static final Prize MISS = blank("miss", 1);
    private static final Prize GOLD = blank("gold", 1);
    private static final Reward GEM = Reward.asset("gem", 1);
    private static final Reward STEP = Reward.progress(10);
    private static final long MAX_AMOUNT = 1_000_000_000_000_000L;
    private static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");

    @Test
    void aStageThatBeginsBelowZeroIsOneMistake() {
        Campaign.Builder campaign =
                Campaign.builder("wheel").wheel(Wheel.named("first", MISS).afterSpins(-1));

        assertThatThrownBy(campaign::build)
                .hasMessage("Campaign 'wheel': the starting spin count of wheel 'first' must be from 0 to " + MAX_AMOUNT
                        + ", not -1");
    }

    static Stream<Arguments> mistakes() {
        Pity pity = Pity.of("gold");
        return Stream.of(
                refused("the wheel has no prizes", wheel()),
                refused(
                        "a chest needs a cycle",
                        Campaign.builder("wheel").wheel(MISS).chest(GOLD)),
                refused("and also withoutChest", wheel(MISS).chest(GOLD).withoutChest()),
                refused(
                        "'gold' is under both pity for [gold] and pity 'low'",
                        under(pity).pity(pity.named("low"))),
                refused(
                        "pity for [gold, miss] shares prizes with the lower pity 'low', which does not cover 'gold'",
                        wheel(GOLD, MISS, blank("dust", 1))
                                .pity(Pity.of("gold", "miss"))
                                .pity(Pity.of("miss", "dust").named("low"))),
                refused(
                        "which does not cover 'miss'. A rule must lie wholly within a lower one",
                        under(Pity.of("gold", "miss")).pity(pity.named("low"))),
                refused("pity for [gold] has featuredAfter, but no featured prizes", under(pity.featuredAfter(2))),
                refused("has featuredFrom, but no featured prizes", under(pity.featuredFrom(2))),
                refused("has playerChooses, but no featured prizes", under(pity.playerChooses())),
                refused(
                        "never makes a featured prize certain",
                        under(pity.featured("gold").featuredAfter(0))),
                refused(
                        "ends at its first win, so no featured prize",
                        under(pity.featured("gold").once())),
                refused("from 0 to 100000, not -1", under(pity.featured("gold").featuredAfter(-1))),
                refused("from 1 to 100000, not 0", under(pity.featured("gold").featuredFrom(0))),
                refused("pity for [miss] has the same name", under(pity).pity(Pity.of("miss"))),
                refused("features 'miss', which is not one of its prizes", under(pity.featured("miss"))),
                refused(
                        "has no featured prize on wheel 'vip'",
                        under(Pity.of("gold", "miss").featured("gold")).wheel(Wheel.named("vip", MISS))),
                refused(
                        "reset by 'low', which is not the name of a rule above",
                        under(pity.resetBy("low")).pity(Pity.of("miss").named("low"))),
                refused("in the order of their spins", under(pity.rampFrom(5, 1).rampFrom(5, 2))),
                refused("two decimals at most, not 0.125", under(pity.rampFrom(5, 0.125))),
                refused(
                        "must be from 1 to 100, not 101",
                        under(pity.guaranteedAt(101).withinCall())),
                refused(
                        "a gap before wheel 'late'",
                        Campaign.builder("wheel")
                                .wheel(Wheel.named("late", MISS).fromAmount(5))),
                refused(
                        "'late' can never be reached, because the target",
                        giving(STEP)
                                .target(50, GEM)
                                .wheel(Wheel.named("late", MISS).fromAmount(50))),
                refused(
                        "'late' can never be reached, because the wheel also begins at 0",
                        giving(STEP).wheel(Wheel.named("late", MISS).fromAmount(0))),
                refused(
                        "'late' can never be reached, because the prizes before it give at most 0",
                        wheel(MISS).wheel(Wheel.named("late", MISS).fromAmount(1))),
                refused(
                        "'end' can never be reached, because the prizes before it give at most 19",
                        giving(STEP)
                                .wheel(Wheel.named("late", MISS).fromAmount(10))
                                .wheel(Wheel.named("end", MISS).fromAmount(20))),
                refused(
                        "'late' can never be reached, because the wheel is empty",
                        box(Wheel.of(GOLD.copies(3)))
                                .wheel(Wheel.named("late", MISS).afterSpins(4))),
                refused(
                        "all by myAmount or all by spins",
                        giving(STEP)
                                .wheel(Wheel.named("a", MISS).fromAmount(5))
                                .wheel(Wheel.named("b", MISS).afterSpins(9))),
                refused(
                        "wheel 'vip' is repeated",
                        wheel(MISS).wheel(Wheel.named("vip", MISS)).wheel(Wheel.named("vip", GOLD))),
                refused(
                        "'gold' is on several wheels",
                        wheel(MISS, GOLD)
                                .wheel(Wheel.named("vip", MISS, GOLD.stock(1).fallback("miss")))),
                refused("the chest cannot draw from a box", wheel(GOLD.copies(1))),
                refused("'miss' is in a box, so it needs copies", box(Wheel.of(GOLD.copies(1), MISS))),
                refused(
                        "'gold' is in a box, and cannot also have",
                        box(Wheel.of(GOLD.copies(1).stock(1).fallback("miss"), MISS.copies(1)))),
                refused("a box cannot have pity", box(Wheel.of(GOLD.copies(1))).pity(pity)),
                refused(
                        "when 'top' is won, which is not one of its prizes",
                        box(Wheel.of(GOLD.copies(1)).refillWhenWon("top"))),
                refused(
                        "with the cycle, but there is no cycle",
                        box(Wheel.of(GOLD.copies(1)).refillWithCycle())),
                refused(
                        "is refilled, but its prizes have no copies",
                        box(Wheel.of(GOLD).refillWhenEmpty())),
                refused("'gold' has a daily cap", wheel(MISS, GOLD.capPerDay(1).fallback("miss"))),
                refused(
                        "'gold' has a cap per cycle, but there is no cycle",
                        box(Wheel.of(MISS, GOLD.capPerCycle(1).fallback("miss")))),
                refused("'gold' is released evenly, so it needs stockPerDay", wheel(MISS, GOLD.releasedEvenly())),
                refused("'gold' has 'gem' twice in its bundle", giving(Reward.bundle(GEM, GEM))),
                refused("with no range", wheel(MISS).target(1, Reward.asset("gem", 1, 2))),
                refused(
                        "the milestone at spin 5 cannot give progress",
                        wheel(MISS).milestone(Milestone.at(5, STEP))),
                refused("the spin of the milestone", wheel(MISS).milestone(Milestone.every(0, GEM))),
                refused(
                        "not from both",
                        wheel(MISS)
                                .dailySpins(1, ZoneOffset.UTC, LocalTime.NOON)
                                .refillSpins(1, Duration.ofHours(1), 3)),
                refused("the interval of the spin refill", wheel(MISS).refillSpins(1, Duration.ZERO, 3)),
                refused(
                        "the display field 'name' of prize 'gold' has 1001 characters",
                        wheel(GOLD.display("name", "x".repeat(1_001)))),
                refused("the weight of prize 'gold' must be at least 0", wheel(MISS, blank("gold", -1))),
                refused("every weight in the wheel is zero", wheel(blank("a", 0), blank("b", 0))),
                refused("every weight in the chest is zero", wheel(MISS).chest(blank("a", 0))),
                refused("'gold' overflows the wheel's total", wheel(MISS, blank("gold", Long.MAX_VALUE))),
                refused("'miss' is repeated", wheel(MISS, MISS)),
                refused("'miss' is repeated", wheel(MISS).chest(MISS)),
                refused("'gold' has a reversed range", giving(Reward.progress(2, 1))),
                refused("the progress of prize 'gold'", giving(Reward.progress(-1, 1))),
                refused("the progress of prize 'gold'", giving(Reward.progress(0, Long.MAX_VALUE))),
                refused("the asset of prize 'gold' must not be empty", giving(Reward.asset("", 1))),
                refused("the id of prize 'gold ' must not", wheel(blank("gold ", 1))),
                refused("control character", wheel(blank("go\nld", 1))),
                refused("NUL or an unpaired surrogate at index 2", wheel(blank("go\0ld", 1))),
                refused("NUL or an unpaired surrogate at index 2", wheel(blank("go" + (char) 0xD83C, 1))),
                refused("'gold' is limited, so it needs a fallback", wheel(MISS, GOLD.stock(1))),
                refused("'gold' is limited, so it needs a fallback", wheel(MISS, GOLD.stockPerDay(1))),
                refused("'gold' is limited, so it needs a fallback", wheel(MISS, GOLD.capPerPlayer(1))),
                refused(
                        "'gold' falls back to 'absent'",
                        wheel(MISS, GOLD.stock(1).fallback("absent"))),
                refused("'gold' falls back to 'gold'", wheel(MISS, GOLD.stock(1).fallback("gold"))),
                refused(
                        "'gold' falls back to 'miss'",
                        wheel(MISS).chest(GOLD.stock(1).fallback("miss"))),
                refused(
                        "the stock of prize 'gold' must be at least 0, not -1",
                        wheel(MISS, GOLD.stock(-1).fallback("miss"))),
                refused(
                        "the daily stock of prize 'gold' must be at least 0, not -1",
                        wheel(MISS, GOLD.stockPerDay(-1).fallback("miss"))),
                refused(
                        "the cap of prize 'gold' must be at least 0, not -1",
                        wheel(MISS, GOLD.capPerPlayer(-1).fallback("miss"))),
                refused(
                        "'gold' has a daily stock",
                        wheel(MISS, GOLD.stockPerDay(1).fallback("miss"))),
                refused(
                        "pity names 'gold', not a wheel prize",
                        wheel(MISS).chest(GOLD).pity(pity.guaranteedAt(2))),
                refused("names a prize twice", under(Pity.of("gold", "gold").guaranteedAt(2))),
                refused(
                        "[gold] starts its ramp after its guarantee",
                        under(pity.guaranteedAt(5).rampFrom(6, 1))),
                refused("the target's reward must be an asset", wheel(MISS).target(1, Reward.spins(1))),
                refused("the amount of the target", wheel(MISS).target(1, Reward.asset("gem", 0))),
                refused(
                        "it must start before it ends",
                        wheel(MISS).startsAt(NOON).endsAt(NOON)),
                refused("years 1970 to 9999", wheel(MISS).effectiveAt(Instant.EPOCH.minusMillis(1))),
                refused("years 1970 to 9999", wheel(MISS).endsAt(Instant.parse("+10000-01-01T00:00:00Z"))),
                refused("the name in the cap on grants ''", wheel(MISS).grantCap("", 1)),
                refused("the id must be", named("lucky wheel")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeIsRefusedWithItsCulpritNamed(String message, Campaign.Builder builder) {
        assertThatIllegalArgumentException()
                .isThrownBy(builder::build)
                .withMessageStartingWith("Campaign '")
                .withMessageContaining(message);
    }

    static Stream<Arguments> limits() {
        Pity pity = Pity.of("gold");
        return Stream.of(
                limit("'gold'", 0, 999_999_999_999L, n -> wheel(MISS, blank("gold", n))),
                limit("prizes", 1, 20_000, n -> wheel().wheel(many(n))),
                limit("the id of prize", 1, 64, n -> wheel(blank("x".repeat((int) n), 1))),
                limit("the id must be", 1, 64, n -> named("x".repeat((int) n))),
                limit("the version", 1, Integer.MAX_VALUE, n -> wheel(MISS).version((int) n)),
                limit(
                        "daily spins",
                        0,
                        1_000_000,
                        n -> wheel(MISS).dailySpins((int) n, ZoneOffset.UTC, LocalTime.NOON)),
                limit(
                        "the cycle",
                        1,
                        Duration.ofDays(36_500).toMillis(),
                        n -> wheel(MISS).cycle(Cycle.perPlayer(Duration.ofMillis(n)))),
                limit("the target", 1, MAX_AMOUNT, n -> wheel(MISS).target(n, GEM)),
                limit("the progress of prize 'gold'", 0, MAX_AMOUNT, n -> giving(Reward.progress(n))),
                limit("the amount of prize 'gold'", 1, MAX_AMOUNT, n -> giving(Reward.asset("gem", n))),
                limit(
                        "the spins of prize 'gold'",
                        1,
                        1_000_000,
                        n -> wheel(MISS).chest(Prize.of("gold", 1, Reward.spins(n)))),
                limit("grants 'invite'", 0, Integer.MAX_VALUE, n -> wheel(MISS).grantCap("invite", (int) n)),
                limit("guaranteed spin", 1, 100_000, n -> under(pity.guaranteedAt((int) n))),
                limit("rampFrom", 1, 100_000, n -> under(pity.rampFrom((int) n, 1))),
                limit("ramp", 1, 5, n -> under(pity.guaranteedAt(5).rampFrom((int) n, 1))),
                limit("the basis points", 1, 10_000, n -> under(pity.rampFrom(1, (int) n))),
                limit("number of copies", 1, 1_000_000, n -> box(Wheel.of(GOLD.copies(n)))));
    }

    @ParameterizedTest(name = "{0}: {1} to {2}")
    @MethodSource("limits")
    void aLimitIncludesBothEndsAndNoMore(String culprit, long least, long most, LongFunction<Campaign.Builder> with) {
        assertThatNoException().isThrownBy(() -> with.apply(least).build());
        assertThatNoException().isThrownBy(() -> with.apply(most).build());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> with.apply(least - 1).build())
                .withMessageContaining(culprit);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> with.apply(most + 1).build())
                .withMessageContaining(culprit);
    }

    @Test
    void everyMistakeIsReportedAtOnce() {
        Campaign.Builder builder = wheel(blank("a", -1), blank("b", 1).stock(5))
                .version(0)
                .pity(Pity.of("c").guaranteedAt(0));

        assertThatExceptionOfType(InvalidCampaignException.class)
                .isThrownBy(builder::build)
                .withMessageContainingAll("5 mistakes", "version", "'a'", "'b'", "'c'", "guaranteed spin")
                .satisfies(e -> assertThat(e.mistakes()).hasSize(5));
    }

    @Test
    void aRuleCanCoverEveryPrizeOfTheLargestWheel() {
        assertThat(wheel().wheel(many(20_000))
                        .pity(Pity.of(many(20_000).stream().map(Prize::id).toList())
                                .guaranteedAt(2))
                        .build()
                        .pity()
                        .get(0)
                        .prizeIds())
                .hasSize(20_000);
    }

    private static Campaign.Builder box(Wheel wheel) {
        return Campaign.builder("box").wheel(wheel);
    }

    private static Arguments refused(String message, Campaign.Builder builder) {
        return arguments(message, builder);
    }

    private static Arguments limit(String culprit, long least, long most, LongFunction<Campaign.Builder> with) {
        return arguments(culprit, least, most, with);
    }

    private static Campaign.Builder giving(Reward reward) {
        return wheel(MISS, Prize.of("gold", 1, reward));
    }

    private static Campaign.Builder under(Pity pity) {
        return wheel(MISS, GOLD).pity(pity);
    }

    private static Campaign.Builder named(String id) {
        return Campaign.builder(id).cycle(Cycle.perPlayer(Duration.ofDays(1))).wheel(MISS);
    }

    private static List<Prize> many(long count) {
        return LongStream.range(0, count).mapToObj(i -> blank("p" + i, 1)).toList();
    }
}

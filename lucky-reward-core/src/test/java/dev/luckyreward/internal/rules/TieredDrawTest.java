package dev.luckyreward.internal.rules;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.TestWheel;
import dev.luckyreward.books.Fairness;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.EveryRoll;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TieredDrawTest {
    private static final Chance CERTAIN = Chance.of(1, 1);

    /** A quarter is "top", of which half is "up". */
    private static final Wheel SMALL = Wheel.of(
                    blank("hero", 1).tier("up").capPerPlayer(1).fallback("dust"),
                    blank("rival", 2).tier("up"),
                    blank("old", 1).tier("top"),
                    blank("dust", 4).tier("low"),
                    blank("coin", 1).tier("low"))
            .tiers(Tier.percent("top", 25), Tier.of("up", 1).in("top"), Tier.rest("low"));

    @Test
    void aPrizeHasItsShareOfEachTierThatHoldsIt() {
        Odds odds = Tables.of(campaign(SMALL)).odds(0, prize -> Availability.AVAILABLE);

        assertThat(EveryRoll.shown(odds))
                .isEqualTo(Map.of(
                        "hero", Chance.of(1, 24),
                        "rival", Chance.of(1, 12),
                        "old", Chance.of(1, 8),
                        "dust", Chance.of(3, 5),
                        "coin", Chance.of(3, 20)));
        assertThat(odds.tiers())
                .map(line -> line.tier().id() + " " + line.chance())
                .containsExactly("top 1/4", "up 1/8", "low 3/4");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> odds.tierChance("absent"))
                .withMessageContaining("'absent'");
    }

    @Test
    void aLimitMovesAPrizesChanceToItsFallbacksTierAndPityGoesToWhatIsLeft() {
        Tables table = Tables.of(campaign(SMALL).pity(Pity.ofTier("top").guaranteedAt(3)));

        Odds early = table.odds(0, prize -> Availability.CAPPED);
        Odds guaranteed = table.odds(2, prize -> Availability.CAPPED);

        assertThat(early.tierChance("top")).isEqualTo(Chance.of(5, 24));
        assertThat(early.tierChance("low")).isEqualTo(Chance.of(19, 24));
        assertThat(early.pity().get(0).guaranteedWithin()).isEqualTo(3);
        assertThat(EveryRoll.shown(guaranteed)).isEqualTo(Map.of("rival", Chance.of(2, 5), "old", Chance.of(3, 5)));
    }

    @Test
    void aTierWithNoChanceSharesItsGuaranteeByWeight() {
        Wheel wheel = Wheel.of(
                        blank("a", 1).tier("up"),
                        blank("b", 2).tier("up"),
                        blank("c", 3).tier("top"),
                        blank("miss", 1).tier("low"))
                .tiers(Tier.of("top", 0), Tier.of("up", 1).in("top"), Tier.of("low", 1));
        Tables table = Tables.of(campaign(wheel).pity(Pity.ofTier("top").guaranteedAt(2)));

        assertThat(EveryRoll.shown(table.odds(0, prize -> Availability.AVAILABLE)))
                .containsOnlyKeys("miss");
        assertThat(EveryRoll.shown(table.odds(1, prize -> Availability.AVAILABLE)))
                .isEqualTo(Map.of("a", Chance.of(1, 12), "b", Chance.of(1, 6), "c", Chance.of(3, 4)));
    }

    @ParameterizedTest
    @CsvSource({"0, AVAILABLE", "0, CAPPED", "1, AVAILABLE", "1, CAPPED", "3, CAPPED"})
    void everyRollTogetherGivesExactlyTheOdds(long misses, Availability hero) {
        Tables table = Tables.of(campaign(SMALL).pity(Pity.ofTier("top").rampFrom(2, 2_500)));

        assertThat(EveryRoll.chances(
                        // Each rise is a quarter, so pity's roll changes its part only at a multiple of 2,500.
                        dice -> table.draw(
                                        misses,
                                        prize -> hero,
                                        bound -> bound % 2_500 == 0
                                                ? 2_500 * dice.applyAsLong(bound / 2_500)
                                                : dice.applyAsLong(bound))
                                .prizeId()))
                .isEqualTo(EveryRoll.shown(table.odds(misses, prize -> hero)));
    }

    /** Both wheels are played with the same wins, under pity by tier and across tiers, featured prizes and limits. */
    @Property(tries = 150, seed = "1")
    void aWheelWithTiersHasTheOddsOfItsWeightsMultipliedOut(@ForAll long seed) {
        Random random = new Random(seed);
        // Each tier holds three prizes, and "up" lies in "top" beside that tier's own.
        List<String> names = List.of("up", "top", "mid", "low");
        long[] ofTier = random.longs(4, 1, 20).toArray();
        long[] ofPrize = random.longs(12, 1, 20).toArray();
        long[] inTier = new long[4];
        IntStream.range(0, 12).forEach(i -> inTier[i / 3] += ofPrize[i]);
        inTier[1] += ofTier[0];
        long common = inTier[0] * inTier[1] * inTier[2] * inTier[3];
        List<Prize> tiered = new ArrayList<>();
        List<Prize> flat = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            int tier = i / 3;
            long unit = common / inTier[tier] * ofTier[tier];
            String fallback = "p" + (3 * random.nextInt(4));
            UnaryOperator<Prize> limit =
                    i % 3 > 0 && random.nextBoolean() ? prize -> prize.stock(1).fallback(fallback) : prize -> prize;
            tiered.add(limit.apply(blank("p" + i, ofPrize[i]).tier(names.get(tier))));
            flat.add(limit.apply(blank("p" + i, ofPrize[i] * (tier == 0 ? unit / inTier[1] * ofTier[1] : unit))));
        }
        Wheel wheel = Wheel.named("", tiered)
                .tiers(
                        Tier.of("up", ofTier[0]).in("top"),
                        Tier.of("top", ofTier[1]),
                        Tier.of("mid", ofTier[2]),
                        Tier.of("low", ofTier[3]));
        UnaryOperator<Pity> rise = rule -> rule.named("top").rampFrom(2, 700).featured("p1", "p4");
        Pity across = Pity.of("p7", "p10", "p11").named("across").guaranteedAt(3);
        Tables withTiers =
                Tables.of(campaign(wheel).pity(rise.apply(Pity.ofTier("top"))).pity(across));
        Tables without = Tables.of(campaign(Wheel.named("", flat))
                .pity(rise.apply(Pity.of("p0", "p1", "p2", "p3", "p4", "p5")))
                .pity(across));
        Counters counts = new Counters();

        for (int spin = 0; spin < 20; spin++) {
            Map<String, Availability> drawn = new HashMap<>();
            Function<Prize, Availability> limits = prize -> drawn.computeIfAbsent(
                    prize.id(), id -> random.nextBoolean() ? Availability.AVAILABLE : Availability.SOLD_OUT);
            Odds odds = withTiers.draws().odds(withTiers.table(), counts, limits);
            Odds expected = without.draws().odds(without.table(), counts, limits);

            assertThat(EveryRoll.shown(odds)).isEqualTo(EveryRoll.shown(expected));
            assertThat(odds.pity()).isEqualTo(expected.pity());
            assertThat(odds.tierChance("top"))
                    .isEqualTo(IntStream.range(0, 6)
                            .mapToObj(i -> expected.chance("p" + i))
                            .reduce(Chance.NEVER, Chance::plus));
            withTiers.draw(counts, limits, random::nextLong);
        }
    }

    @Test
    void partsWiderThanALongAreToldApartToTheLastUnit() {
        BigInteger half = BigInteger.TWO.pow(123);
        Split split = new Split();
        split.add(half, new WeightedPrizes(List.of(blank("first", 1))));
        split.add(BigInteger.ONE, new WeightedPrizes(List.of(blank("sliver", 1))));
        split.add(half.subtract(BigInteger.ONE), new WeightedPrizes(List.of(blank("last", 1))));
        long middle = 1L << 61;

        assertThat(pick(split, List.of(middle - 1, 0L))).isEqualTo("first");
        assertThat(pick(split, List.of(middle, 0L, 0L))).isEqualTo("sliver");
        assertThat(pick(split, List.of(middle, 1L, 0L))).isEqualTo("last");
        assertThat(pick(split, List.of(middle + 1, 0L))).isEqualTo("last");
        assertThat(List.of("first", "sliver", "last"))
                .allMatch(id -> pick(split, split.rollsFor(id)).equals(id));
    }

    @Test
    void nestedTiersWithUnrelatedSumsAreExactThoughNoLongHoldsTheirDenominator() {
        Odds odds = Tables.of(large()).odds(0, prize -> Availability.AVAILABLE);

        assertThat(odds.prizes()).hasSize(151);
        assertThat(odds.chance("p0"))
                .isEqualTo(Chance.of(6, 1_000).times(Chance.of(1, 35)).times(Chance.of(1_000, 10_045)));
        assertThat(odds.tierChance("five")).isEqualTo(Chance.of(6, 1_000));
        assertThat(odds.prizes().stream().map(Odds.Line::chance).reduce(Chance.NEVER, Chance::plus))
                .isEqualTo(CERTAIN);
        assertThat(odds.prizes().stream()
                        .map(line -> line.chance().denominator())
                        .reduce(BigInteger.ONE, (a, b) -> a.divide(a.gcd(b)).multiply(b))
                        .bitLength())
                .isGreaterThan(2 * Long.SIZE);
    }

    @Test
    void realSpinsOnThemVerifyAndAreFair() {
        SpinEngine engine = SeededRolls.on(
                        SpinEngine.builder(large().build(), SpinRepository.inMemory(), SpinLock.inProcess()), 1)
                .deadline(Duration.ofMinutes(1))
                .build();
        IntStream.range(0, 200).forEach(call -> engine.buyAndSpin(call % 10, "test", 100, "order" + call));
        Instant end = Instant.now().plus(Duration.ofDays(1));
        List<SpinRecord> records = engine.records(1, 100);

        Fairness fairness = engine.operator().fairness(Instant.EPOCH, end);

        assertThat(fairness.draws()).isEqualTo(20_000);
        assertThat(fairness.verdict()).isEqualTo(Fairness.Verdict.FAIR);
        assertThat(fairness.prizes()).hasSize(151).anyMatch(line -> line.toFallback() > 0);
        assertThat(records).hasSize(100).allMatch(engine.operator()::verify);
        assertThat(records).allMatch(record -> record.draw().rolls().size() <= 5);
        Draws draws = Draws.of(large().build());
        assertThat(records)
                .anyMatch(record -> !draws.passedOver(
                                record.draw(),
                                draws.tableOf(record.draw(), true).orElseThrow())
                        .isEmpty());
        assertThat(records).anyMatch(record -> record.draw().rolls().get(0) > 1L << 55);
        assertThat(engine.operator().reconcile().balanced()).isTrue();
    }

    @Test
    void aTestCanScriptAnyPrizeOfThem() {
        TestWheel wheel = TestWheel.of(large().build(), Instant.parse("2030-01-01T00:00:00Z"));

        for (int i = 0; i < 150; i++) {
            assertThat(wheel.nextPrizes("p" + i).engine().buyAndSpin(i, "test", 1, "order" + i))
                    .map(SpinResult::prizeId)
                    .containsExactly("p" + i);
        }
    }

    /** 15 tiers of 10 prizes lie in three. One rule covers a tier, and one takes a capped prize from each of ten others. */
    private static Campaign.Builder large() {
        List<String> rarities = List.of("five", "four", "three");
        List<Tier> tiers =
                new ArrayList<>(List.of(Tier.percent("five", 0.6), Tier.percent("four", 5.1), Tier.rest("three")));
        IntStream.range(0, 15)
                .forEach(i -> tiers.add(Tier.of("t" + i, 1 + 3L * i).in(rarities.get(i / 5))));
        List<Prize> prizes = new ArrayList<>(List.of(blank("dust", 7).tier("three")));
        List<String> across = IntStream.range(5, 15).mapToObj(i -> "p" + 10 * i).toList();
        for (int i = 0; i < 150; i++) {
            Prize prize = blank("p" + i, 1_000 + (long) i * (1 + i / 10 * 37)).tier("t" + i / 10);
            prizes.add(
                    Set.copyOf(across.subList(1, 10)).contains(prize.id())
                            ? prize.capPerPlayer(1).fallback("dust")
                            : i == 149 ? prize.stock(3).fallback("dust") : prize);
        }
        return campaign(Wheel.named("", prizes).tiers(tiers))
                .pity(Pity.ofTier("five").named("five").rampFrom(74, 600).featured("p0"))
                .pity(Pity.of(across).named("across").rampFrom(1, 100));
    }

    private static Campaign.Builder campaign(Wheel wheel) {
        return Campaign.builder("tiers").wheel(wheel);
    }

    /** Fails unless the draw asks for exactly these rolls. */
    private static String pick(Chances chances, List<Long> rolls) {
        Iterator<Long> left = rolls.iterator();
        String prizeId = chances.pick(bound -> left.next()).id();
        assertThat(left).isExhausted();
        return prizeId;
    }
}

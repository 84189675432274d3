package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Order;
import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.TestWheel;
import dev.luckyreward.books.Fairness;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.Checks;
import dev.luckyreward.contract.MemoryWallet;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The chances around unique prizes, what their records keep, and what cannot be built with them. */
class UniquePrizesTest {
    private static final Prize DUST = Prize.of("dust", 0, Reward.asset("dust", 5));
    private static final Prize COIN = Prize.of("coin", 1, Reward.asset("coin", 1));
    private static final Prize STEP = Prize.of("step", 1, Reward.progress(1));
    private static final Reward GLITTER = Reward.asset("glitter", 1);

    @Test
    void theRestOfItsTierSharesAnOwnedPrizesChanceAndNoOtherTierChanges() {
        Odds odds = banner("low").engine().owning(Set.of("a")).odds(UID);

        assertThat(odds.chance("a")).isEqualTo(Chance.NEVER);
        assertThat(odds.chance("b")).isEqualTo(Chance.of(2, 50));
        assertThat(odds.chance("c")).isEqualTo(Chance.of(3, 50));
        assertThat(odds.chance("coin")).isEqualTo(Chance.of(9, 10));
    }

    @Test
    void aGuaranteeGoesToWhatIsLeftAndAnOwnedFeaturedPrizeStaysOwed() {
        TestWheel wheel = banner("low").nextPrizes("b", "coin", "coin");
        wheel.engine().buyAndSpin(UID, WEB, 3, "order");

        assertThat(wheel.engine().odds(UID).chance("a")).isEqualTo(Chance.of(1, 1));
        assertThat(wheel.engine().owning(Set.of("a")).spin(UID, WEB).prizeId()).isEqualTo("c");
        assertThat(wheel.engine().odds(UID).pity().get(0).featuredNext()).isTrue();
    }

    @Test
    void aFallbackFromAnotherTierComesAtTheBaseChanceAndTheCountGoesOn() {
        TestWheel wheel = banner("low").nextPrizes("coin", "dust", "dust", "coin");
        SpinEngine hasAll = wheel.engine().owning(Set.of("a", "b", "c"));
        hasAll.spin(UID, WEB, 4);

        assertThat(hasAll.odds(UID).chance("dust")).isEqualTo(Chance.of(1, 10));
        assertThat(hasAll.odds(UID).pity()).containsExactly(new Odds.PityCount("pity", 4, null, false, false));
        assertThat(wheel.engine().odds(UID).tierChance("top")).isEqualTo(Chance.of(1, 1));
    }

    @Test
    void aFallbackInTheTierItselfIsGuaranteedInItsPlace() {
        TestWheel wheel = banner("top").nextPrizes("coin", "coin");
        SpinEngine hasAll = wheel.engine().owning(Set.of("a", "b", "c"));

        assertThat(hasAll.spin(UID, WEB, 3).get(2).prizeId()).isEqualTo("dust");
        assertThat(hasAll.odds(UID).misses()).isZero();
        assertThat(hasAll.odds(UID).chance("dust")).isEqualTo(Chance.of(1, 10));
    }

    @Test
    void anEmptyTierTakesAPrizesOwnFallbackAndElseThatOfTheNearestTier() {
        Wheel wheel = Wheel.of(
                        card("a", 1).tier("inner").fallback("coin"),
                        card("b", 3).tier("inner"),
                        card("c", 1).tier("outer"),
                        COIN.weight(0).tier("outer"),
                        DUST.tier("outer"))
                .tiers(Tier.of("outer", 1).fallback("dust"), Tier.of("inner", 1).in("outer"));
        SpinEngine engine = TestWheel.of(builder().wheel(wheel).build(), START).engine();

        Odds odds = engine.owning(Set.of("a", "b")).odds(UID);

        assertThat(odds.prizes().stream().map(Odds.Line::chance))
                .containsExactly(Chance.NEVER, Chance.NEVER, Chance.of(1, 2), Chance.of(1, 8), Chance.of(3, 8));
        assertThat(engine.owning(Set.of("c")).odds(UID).chance("b")).isEqualTo(Chance.of(3, 4));
    }

    @Test
    void aPurchaseLeavesOutWhatIsOwnedAndWithNothingLeftTheWalletIsNotAsked() {
        MemoryWallet wallet = new MemoryWallet().give(UID, "gem", 100);
        Campaign campaign = builder()
                .wheel(Wheel.of(card("a", 999), card("b", 1)).price(Price.of("gem", 10)))
                .build();
        SpinEngine owner = TestWheel.of(campaign, START, wallet).engine().owning(Set.of("a"));

        assertThat(owner.purchase(UID, WEB, Order.of("first", 1).payWith("gem"))
                        .get(0)
                        .prizeId())
                .isEqualTo("b");
        Checks.assertRefused(
                Reason.ALL_OWNED,
                () -> owner.purchase(UID, WEB, Order.of("second", 1).payWith("gem")));

        assertThat(wallet.debits).hasSize(1);
        assertThat(wallet.balance(UID, "gem")).isEqualTo(90);
    }

    @Test
    void anImportOrARepairCanSayWhatWasWon() {
        SpinEngine engine = TestWheel.of(
                        builder()
                                .wheel(
                                        card("a", 1),
                                        COIN.weight(0).convertAfter(2).convertTo(GLITTER))
                                .build(),
                        START)
                .engine();
        engine.operator()
                .importPlayer(
                        UID, PlayerImport.withKeptSpins(0).count("wins:a", 1).count("wins:coin", 2));
        assertThat(engine.odds(UID).prizes())
                .extracting(Odds.Line::availability)
                .containsExactly(Availability.OWNED, Availability.CONVERTED);

        engine.operator().setCount(UID, "wins:a", 0, "ticket", "its payout was cancelled");

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("a");
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void aChosenPrizeThatIsOwnedLeavesTheGuaranteeToTheRestOfItsTier() {
        Wheel wheel = Wheel.of(
                        card("a", 1).tier("top"),
                        card("b", 1).tier("top"),
                        card("c", 1).tier("top"),
                        COIN.tier("low"))
                .tiers(Tier.of("top", 1).fallback("coin"), Tier.of("low", 9));
        Pity rule = Pity.ofTier("top").guaranteedAt(1).featured("a", "b").playerChooses();
        TestWheel test =
                TestWheel.of(builder().wheel(wheel).pity(rule).build(), START).nextPrizes("c");
        test.engine().choose(UID, "a");
        test.engine().spin(UID, WEB);

        assertThat(test.engine().odds(UID).chance("a")).isEqualTo(Chance.of(1, 1));
        assertThat(test.engine().owning(Set.of("a")).odds(UID).chance("b")).isEqualTo(Chance.of(1, 1));
        assertThat(test.engine().owning(Set.of("a", "b")).odds(UID).chance("coin"))
                .isEqualTo(Chance.of(1, 1));
    }

    @Test
    void aPrizeThatThePlayerHasWonOrOwnsCannotBeChosen() {
        Wheel wheel = Wheel.of(card("a", 1), card("b", 1), card("c", 1), COIN);
        Pity rule = Pity.of(List.of("a", "b", "c"))
                .guaranteedAt(9)
                .featured("a", "b", "c")
                .playerChooses();
        SpinEngine engine = TestWheel.of(builder().wheel(wheel).pity(rule).build(), START)
                .nextPrizes("a")
                .engine();
        engine.spin(UID, WEB);
        SpinEngine owner = engine.owning(Set.of("b"));

        assertThatThrownBy(() -> engine.choose(UID, "a")).hasFieldOrPropertyWithValue("reason", Reason.UNKNOWN_CHOICE);
        assertThatThrownBy(() -> owner.choose(UID, "b"))
                .hasMessageContaining("'b' cannot be chosen, since the player has it; the choice is [c]");
        assertThat(owner.odds(UID).featured().get(0).choices()).containsExactly("c");

        assertThat(owner.choose(UID, "c")).isTrue();
        assertThat(engine.choose(UID, "b")).isTrue();
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void theChestLeavesOutWhatIsOwnedToo() {
        Campaign campaign = builder()
                .cycle(Cycle.perPlayer(Duration.ofDays(1)))
                .chest(card("a", 1_000_000), DUST.weight(1))
                .wheel(COIN)
                .build();
        SpinEngine owner = TestWheel.of(campaign, START).engine().owning(Set.of("a"));

        assertThat(owner.chestOdds(UID).chance("dust")).isEqualTo(Chance.of(1, 1));
        assertThat(owner.openChest(UID, WEB).prizeId()).isEqualTo("dust");
    }

    @Test
    void aRecordThatHidesWhatWasLeftOutOrAConversionDoesNotVerify() {
        Campaign campaign = builder()
                .wheel(card("a", 1), COIN.convertAfter(1).convertTo(GLITTER))
                .build();
        SpinEngine engine = TestWheel.of(campaign, START).engine();
        engine.owning(Set.of("a")).spin(UID, WEB, 2);
        Draw draw = engine.records(UID, 1).get(0).draw();
        Draws draws = Draws.of(campaign);

        assertThat(draws.verify(draw, true, 0)).isTrue();
        assertThat(draws.verify(with(draw, Map.of(), Availability.CONVERTED), true, 0))
                .isFalse();
        assertThat(draws.verify(with(draw, draw.counts(), Availability.AVAILABLE), true, 0))
                .isFalse();
    }

    @Test
    void aRecordDoesNotNameEachOfManyPrizesThatPityPassedOver() {
        List<Prize> prizes = new ArrayList<>(List.of(DUST.tier("top"), COIN.tier("low")));
        IntStream.range(0, 300)
                .forEach(i -> prizes.add(Prize.of("skin" + i, 1, Reward.nothing())
                        .tier("top")
                        .capPerPlayer(1)
                        .fallback("coin")));
        SpinEngine engine = seeded(builder()
                .wheel(Wheel.named("", prizes).tiers(Tier.of("top", 1), Tier.of("low", 1)))
                .pity(Pity.ofTier("top").guaranteedAt(1)));

        IntStream.range(0, 3).forEach(call -> engine.spin(UID, WEB, 100));

        assertThat(engine.records(UID, 300)).extracting(SpinRecord::prizeId).doesNotHaveDuplicates();
        assertThat(engine.records(UID, 300))
                .allSatisfy(record -> assertThat(record.draw().passedOver().size()
                                + record.draw().counts().size())
                        .isLessThanOrEqualTo(8));
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        assertThat(expected(engine.operator().fairness(Instant.EPOCH, Instant.MAX), "coin"))
                .isZero();
    }

    @Test
    void theFairnessReportExpectsWhatEachPlayerCouldStillWin() {
        SpinEngine engine = seeded(builder().wheel(card("a", 8), card("b", 1), COIN));

        for (long uid = 0; uid < 600; uid++) {
            engine.owning(uid % 2 == 0 ? Set.of("a") : Set.of()).spin(uid, WEB, 10);
        }

        Fairness report = engine.operator().fairness(Instant.EPOCH, Instant.MAX);
        assertThat(report.prizes()).allMatch(Fairness.Line::withinRange);
        assertThat(expected(report, "a")).isBetween(270.0, 330.0);
    }

    @Test
    void whatCannotWorkIsRefusedByName() {
        Prize card = card("a", 1);
        Prize converts = COIN.convertAfter(2).convertTo(GLITTER);
        assertRefused("prize 'a' is unique, so it cannot be in a box", builder().wheel(card.copies(1)));
        assertRefused(
                "prize 'step' is unique, so it cannot give progress", builder().wheel(STEP.unique(), COIN));
        assertRefused(
                "prize 'step' converts, so it cannot give progress",
                builder().wheel(STEP.convertAfter(1).convertTo(GLITTER)));
        assertRefused(
                "prize 'coin' converts, so it cannot also be unique", builder().wheel(converts.unique()));
        assertRefused("prize 'coin' converts, so it needs both", builder().wheel(COIN.convertAfter(2)));
        assertRefused("prize 'coin' converts, so it needs both", builder().wheel(COIN.convertTo(GLITTER)));
        assertRefused("prize 'coin' can convert only to assets", builder().wheel(converts.convertTo(Reward.spins(1))));
        assertRefused("before it converts of prize 'coin'", builder().wheel(converts.convertAfter(0)));
        assertRefused("prize 'a' falls back to 'coin'", builder().wheel(card.fallback("coin"), converts));
        assertRefused(
                "tier 'top' falls back to 'a'",
                builder()
                        .wheel(Wheel.of(card.tier("top"))
                                .tiers(Tier.of("top", 1).fallback("a"))));
        assertRefused(
                "the same unique or convertAfter", builder().wheel(COIN).wheel(Wheel.named("other", COIN.unique())));
        assertRefused(
                "the wheel comes before another stage, and can run out",
                builder().wheel(card).wheel(Wheel.named("late", COIN).afterSpins(1)));
        assertRefused(
                "the wheel gives progress, and can run out",
                builder()
                        .wheel(Wheel.of(card.tier("top"), STEP.tier("low"))
                                .tiers(Tier.of("top", 1), Tier.of("low", 1))));
        assertRefused(
                "the chest draws from can run out",
                builder().cycle(Cycle.perPlayer(Duration.ofDays(1))).wheel(card));
    }

    @Test
    void aWheelThatWouldPayForItselfOnceTheUniquePrizesAreGoneIsRefused() {
        Prize again = Prize.of("again", 1, Reward.spins(1));
        Prize card = card("a", 99);

        assertRefused("can return 1.000 spins per spin", builder().wheel(card, again));
        assertRefused("can return 1.000 spins per spin", builder().wheel(card.fallback("again"), again.weight(0)));
        assertRefused(
                "its fallback cannot give spins",
                builder().wheel(card.stock(1).fallback("again"), again.weight(0), COIN));
        assertRefused(
                "spins per spin",
                builder()
                        .wheel(Wheel.of(
                                        card.tier("top"),
                                        Prize.of("twice", 1, Reward.spins(2)).tier("low"))
                                .tiers(Tier.of("top", 1), Tier.of("low", 1_000_000))));
        assertThat(builder().wheel(card, again, COIN).build().wheel().prizes()).hasSize(3);
        assertThat(builder().wheel(card, again.unique()).build().wheel().prizes())
                .hasSize(2);
    }

    @Test
    void aTierThatWouldEndTheWholeWheelIsWarnedOfAndAFallbackIsNot() {
        Wheel wheel = Wheel.of(card("a", 1).tier("top"), COIN.tier("low")).tiers(Tier.of("top", 1), Tier.of("low", 9));

        assertThat(Forecast.of(builder().wheel(wheel).build()).warnings())
                .singleElement()
                .asString()
                .contains("only unique prizes and no fallback");
        assertThat(Forecast.of(banner("low").engine().operator().campaign()).warnings())
                .isEmpty();
    }

    @Test
    void aReviewSeesWhatUniquePrizesAndFirstCopiesCostThoughTheLongRunDoesNot() {
        LongFunction<Campaign.Builder> giving = gems -> builder()
                .wheel(
                        Prize.of("a", 1, Reward.asset("gem", gems)).unique(),
                        Prize.of("b", 1, Reward.asset("gem", gems))
                                .convertAfter(2)
                                .convertTo(GLITTER));
        TestWheel wheel = TestWheel.of(giving.apply(500).build(), START);

        assertThat(wheel.events()
                        .review(giving.apply(50_000).version(2).build())
                        .warnings())
                .containsExactly("The cost of a whole collection in 'gem' was 1500, and is now 150000");
    }

    /** A top tier of 10%, certain on the third spin, whose fallback lies in the given tier. */
    private static TestWheel banner(String tierOfDust) {
        Wheel wheel = Wheel.of(
                        card("a", 1).tier("top"),
                        card("b", 2).tier("top"),
                        card("c", 3).tier("top"),
                        DUST.tier(tierOfDust),
                        COIN.tier("low"))
                .tiers(Tier.percent("top", 10).fallback("dust"), Tier.rest("low"));
        return TestWheel.of(
                builder()
                        .wheel(wheel)
                        .pity(Pity.ofTier("top").guaranteedAt(3).featured("a"))
                        .build(),
                START);
    }

    private static Campaign.Builder builder() {
        return Campaign.builder("cards").refillSpins(1, Duration.ofDays(1), 1_000);
    }

    private static Prize card(String id, long weight) {
        return Prize.of(id, weight, Reward.asset(id, 1)).unique();
    }

    private static SpinEngine seeded(Campaign.Builder campaign) {
        return SeededRolls.on(SpinEngine.builder(campaign.build(), SpinRepository.inMemory(), SpinLock.inProcess()), 1)
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    private static double expected(Fairness report, String prizeId) {
        return report.prizes().stream()
                .filter(line -> line.prizeId().equals(prizeId))
                .mapToDouble(Fairness.Line::expected)
                .sum();
    }

    private static Draw with(Draw draw, Map<String, Long> counts, Availability availability) {
        return Draw.of(
                draw.version(),
                draw.wheel(),
                draw.misses(),
                counts,
                draw.passedOver(),
                draw.rolls(),
                draw.drawnPrizeId(),
                availability,
                draw.prizeId(),
                draw.reward(),
                null);
    }

    private static void assertRefused(String message, Campaign.Builder campaign) {
        assertThatThrownBy(campaign::build)
                .isInstanceOf(InvalidCampaignException.class)
                .hasMessageContaining(message);
    }
}

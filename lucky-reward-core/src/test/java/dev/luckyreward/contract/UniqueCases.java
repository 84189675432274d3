package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Payout;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Prizes that come once, prizes that convert, and following a win to its payouts. */
interface UniqueCases {
    @Test
    default void aCollectionOfHundredsComesWithoutARepeatAndThenGivesItsFallback(Rig rig) {
        List<Prize> prizes = new ArrayList<>(List.of(MISS.tier("cards")));
        cards(290).forEach(card -> prizes.add(card.tier("cards")));
        SpinEngine engine = rig.start(daily(rig)
                .wheel(Wheel.named("", prizes).tiers(Tier.of("cards", 1).fallback("miss"))));

        List<String> won = IntStream.range(0, 3)
                .mapToObj(call -> prizeIds(engine.spin(UID, WEB, 100)))
                .flatMap(List::stream)
                .toList();

        assertThat(won.subList(0, 290)).doesNotHaveDuplicates().doesNotContain("miss");
        assertThat(won.subList(290, 300)).containsOnly("miss");
        assertThat(engine.records(UID, 300)).allSatisfy(record -> {
            assertThat(engine.operator().verify(record)).isTrue();
            assertThat(record.draw().counts()).hasSizeLessThanOrEqualTo(5);
        });
    }

    @Test
    default void whatThePlayerOwnsIsLeftOutOfThatCallAndNoOther(Rig rig) {
        SpinEngine engine = rig.start(daily(rig).wheel(Wheel.named("", cards(12))));
        SpinEngine owner = engine.owning(Set.of("card0", "card11", "not a prize"));

        assertThat(owner.odds(UID).chance("card1")).isEqualTo(Chance.of(2, 78 - 1 - 12));
        assertThat(owner.odds(UID).prizes().get(0).availability()).isEqualTo(Availability.OWNED);
        assertThat(prizeIds(owner.buyAndSpin(UID, WEB, 10, "ten")))
                .doesNotHaveDuplicates()
                .doesNotContain("card0", "card11");

        assertThat(Waiting.done(engine.async()
                                .owning(Set.of("card0"))
                                .spin(UID, WEB)
                                .toCompletableFuture())
                        .prizeId())
                .isEqualTo("card11");
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("card0");
    }

    @Test
    default void aHostCannotLeaveOutAPrizeThatIsNotUnique(Rig rig) {
        SpinEngine engine = rig.start(daily(rig).wheel(GEMS, cards(1).get(0)));
        SpinEngine steered = engine.owning(Set.of("gems"));

        assertThat(steered.odds(UID)).isEqualTo(engine.odds(UID));
        assertThat(prizeIds(engine.owning(Set.of("gems", "card0")).spin(UID, WEB, 20)))
                .containsOnly("gems");
    }

    @Test
    default void withNothingLeftASpinIsRefusedAndCostsNothing(Rig rig) {
        SpinEngine engine = rig.start(daily(rig).wheel(Wheel.named("", cards(3))));

        assertRefused(Reason.ALL_OWNED, () -> engine.buyAndSpin(UID, WEB, 4, "order"));
        assertRefused(Reason.ALL_OWNED, () -> engine.owning(Set.of("card0")).buyAndSpin(UID, WEB, 3, "order"));
        assertThat(engine.spin(UID, WEB, 10)).hasSize(3);
        long steps = rig.stored(UID).sequence();

        assertRefused(Reason.ALL_OWNED, () -> engine.spin(UID, WEB));
        assertRefused(Reason.ALL_OWNED, () -> engine.buyAndSpin(UID, WEB, 1, "order"));
        assertThat(rig.stored(UID).sequence()).isEqualTo(steps);
        assertThat(engine.status(UID).spinAvailable()).isEqualTo(297);
        assertThat(engine.odds(UID).prizes()).extracting(Odds.Line::chance).containsOnly(Chance.NEVER);
    }

    @Test
    default void anOrderThatCouldEmptyATierOnTheWayIsRefusedAndAPlayersOwnSpinsAreKept(Rig rig) {
        SpinEngine engine = rig.start(daily(rig)
                .wheel(Wheel.of(cards(1).get(0).tier("rare"), GEMS.tier("common"))
                        .tiers(Tier.of("rare", 1), Tier.of("common", 1)))
                .pity(Pity.ofTier("rare").guaranteedAt(2)));

        assertRefused(Reason.ALL_OWNED, () -> engine.buyAndSpin(UID, WEB, 2, "two"));
        engine.grant(UID, Grant.kept("ten", 10));
        long held = engine.status(UID).spinAvailable();

        List<SpinResult> won = engine.spin(UID, WEB, 10);

        assertThat(prizeIds(won)).hasSizeBetween(1, 2).endsWith("card0");
        assertThat(engine.status(UID).spinAvailable()).isEqualTo(held - won.size());
    }

    @Test
    default void aPrizeThatBecomesUniqueLaterKnowsItsEarlierWinsThoughTheyArePurged(Rig rig) {
        SpinEngine engine = rig.start(daily(rig).wheel(GEMS));
        engine.spin(UID, WEB);
        rig.dispatcher(engine.payouts(payout -> {})).drain();
        rig.advance(DAY.multipliedBy(4));
        assertThat(engine.operator().purgeBefore(START.plus(DAY))).isEqualTo(1);
        engine.spin(UID + 1, WEB);

        engine.operator().publish(daily(rig).version(2).wheel(GEMS.unique()).build());

        assertRefused(Reason.ALL_OWNED, () -> engine.spin(UID, WEB));
        assertRefused(Reason.ALL_OWNED, () -> engine.spin(UID + 1, WEB));
        assertThat(engine.odds(UID).prizes().get(0).availability()).isEqualTo(Availability.OWNED);
        assertThat(engine.spin(UID + 2, WEB, 2)).hasSize(1);
    }

    @Test
    default void aCollectionThatLeavesAndReturnsIsStillKnown(Rig rig) {
        SpinEngine engine = rig.start(daily(rig).wheel(Wheel.named("", cards(50))));
        List<String> won = new ArrayList<>(prizeIds(engine.spin(UID, WEB, 45)));
        engine.operator().publish(daily(rig).version(2).wheel(GEMS).build());
        engine.spin(UID, WEB);
        assertThat(rig.stored(UID).counters()).hasSizeLessThan(9);

        engine.operator()
                .publish(daily(rig).version(3).wheel(Wheel.named("", cards(50))).build());
        won.addAll(prizeIds(engine.spin(UID, WEB, 45)));

        assertThat(won).hasSize(50).doesNotHaveDuplicates();
    }

    @Test
    default void aPrizePastItsCopiesGivesAnotherRewardAndStillWinsForPity(Rig rig) {
        Reward hero = Reward.asset("hero", 1);
        Reward dust = Reward.asset("dust", 25);
        SpinEngine engine = rig.start(daily(rig)
                .wheel(Prize.of("hero", 0, hero).convertAfter(2).convertTo(dust), MISS.weight(1))
                .pity(Pity.of("hero").guaranteedAt(2)));

        List<SpinResult> won = engine.spin(UID, WEB, 9);

        assertThat(prizeIds(won))
                .containsExactly("miss", "hero", "miss", "hero", "miss", "hero", "miss", "hero", "miss");
        assertThat(Stream.of(1, 3, 5, 7).map(won::get).map(SpinResult::reward)).containsExactly(hero, hero, dust, dust);
        assertThat(won).filteredOn(SpinResult::converted).containsExactly(won.get(5), won.get(7));
        SpinRecord record = engine.records(UID, 2).get(1);
        assertThat(record.reward()).isEqualTo(dust);
        assertThat(record.draw().availability()).isEqualTo(Availability.CONVERTED);
        assertThat(engine.odds(UID).prizes().get(0))
                .extracting(Odds.Line::chance, Odds.Line::availability)
                .containsExactly(Chance.of(1, 1), Availability.CONVERTED);
        assertThat(engine.operator().totals(START, Instant.MAX).amountByAsset())
                .containsExactly(entry("dust", 50L), entry("hero", 2L));
    }

    @Test
    default void aResultNamesItsPayoutsAndEachOfThoseNamesItsSpinAndPrize(Rig rig) {
        SpinEngine engine = rig.start(daily(rig)
                .wheel(Prize.of("pack", 1, Reward.bundle(Reward.asset("gem", 1), Reward.asset("code", 1)))));
        SpinResult won = engine.spin(UID, WEB, 2).get(1);
        Queue<Payout> paid = new ConcurrentLinkedQueue<>();

        rig.dispatcher(engine.payouts(paid::add)).drain();

        assertThat(paid).extracting(Payout::prizeId).containsOnly("pack");
        assertThat(paid)
                .filteredOn(payout -> payout.spinId().equals(won.spinId()))
                .extracting(Payout::key)
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(won.payoutKeys());
    }

    @Test
    default void whatIsLeftTodayNeverExceedsWhatIsLeftInAll(Rig rig) {
        SpinEngine engine =
                rig.start(daily(rig).wheel(GEMS.stock(8).stockPerDay(100).fallback("miss"), MISS));
        engine.spin(UID, WEB, 5);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 5, 3L, 3L));

        engine.spin(UID, WEB, 5);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 8, 0L, 0L));
    }

    private static Campaign.Builder daily(Rig rig) {
        return Campaign.builder(rig.id).dailySpins(300, SHANGHAI, RESET);
    }

    /** Unique prizes, each with a weight of one more than its number. */
    private static List<Prize> cards(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Prize.of("card" + i, i + 1L, Reward.nothing()).unique())
                .toList();
    }
}

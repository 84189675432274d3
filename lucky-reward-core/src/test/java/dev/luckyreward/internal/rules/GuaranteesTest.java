package dev.luckyreward.internal.rules;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.TestWheel;
import dev.luckyreward.books.Fairness;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A wheel in percent: the top prizes are hero 1, staff 1 and other 2; then come rare 6 and dust 90. */
class GuaranteesTest {
    private static final long UID = 7;
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final Prize HERO = blank("hero", 1);
    private static final Pity TOP = Pity.of("hero", "staff", "other").named("top");
    private static final Pity SPARK = Pity.of("hero").named("spark");
    private static final Pity PATH = TOP.featured("hero", "staff").playerChooses();

    private TestWheel wheel;
    private SpinEngine engine;
    private int orders;

    @AfterEach
    void everyDrawVerifiesAndTheBooksBalance() {
        assertThat(engine.records(UID, 1_000)).allMatch(engine.operator()::verify);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void aRuleThatHoldsOnceEndsAtItsGuarantee() {
        start(SPARK.guaranteedAt(3).once());
        win("dust", "dust");
        assertPercent(100, 0, 0, 0, 0);

        win("hero", "dust", "dust");

        assertPercent(1, 1, 2, 6, 90);
        assertThat(odds().pity()).isEmpty();
    }

    @Test
    void anEarlyWinEndsItTooAndItsPrizesThenShrinkLikeAnyOther() {
        start(SPARK.guaranteedAt(3).once(), Pity.of("rare").guaranteedAt(2));
        win("rare", "dust");
        assertPercent(100, 0, 0, 0, 0);

        win("hero");

        assertPercent(0, 0, 0, 100, 0);
    }

    @Test
    void aRuleThatHasEndedRestartsNoOtherCountThoughItsLastWinDid() {
        start(SPARK.once(), Pity.of("rare").guaranteedAt(9).resetBy("spark"));

        win("dust", "hero", "hero");

        assertThat(odds().pity()).containsExactly(new Odds.PityCount("pity", 1, 8L, false, false));
    }

    @Test
    void aRuleWithinOneThatHasEndedGoesOnByItself() {
        start(SPARK.rampFrom(2, 6_600), TOP.guaranteedAt(2).once());

        win("other");

        assertThat(odds().chance("hero")).isEqualTo(Chance.of(67, 100));
        assertThat(odds().chance("other")).isEqualTo(Chance.of(2, 300));
    }

    @Test
    void aRuleWithinAnotherDoesNothingWhileItsPrizesAreBetterOffWithoutIt() {
        start(SPARK.rampFrom(1, 1_000), TOP.guaranteedAt(2));

        win("dust");

        assertPercent(25, 25, 50, 0, 0);
    }

    @Test
    void andLeavesThePrizesUnderNoRuleTheirShare() {
        start(SPARK.rampFrom(1, 100), TOP.rampFrom(1, 4_800));

        assertPercent(13, 13, 26, 3, 45);
    }

    @Test
    void whenItGivesThemMoreTheLowerRulesOtherPrizesKeepTheirChance() {
        start(SPARK.rampFrom(1, 4_800), TOP.guaranteedAt(9));

        assertPercent(49, 1, 2, 3, 45);
    }

    @Test
    void orShareWhatIsLeftOfTheLowerRulesGuarantee() {
        start(SPARK.rampFrom(2, 6_900), TOP.guaranteedAt(2), Pity.of("rare").guaranteedAt(2));

        win("dust");

        assertPercent(70, 10, 20, 0, 0);
    }

    @Test
    void itsWinIsAWinUnderBothAndTheLowerRulesOtherWinsAreItsMisses() {
        start(SPARK.guaranteedAt(4), TOP.guaranteedAt(9).featured("hero"));
        win("dust", "other", "dust");
        assertThat(odds().pity()).extracting(Odds.PityCount::misses).containsExactly(3L, 1L);

        win("hero");

        assertThat(odds().pity())
                .containsExactly(
                        new Odds.PityCount("spark", 0, 4L, false, false),
                        new Odds.PityCount("top", 0, 9L, false, false));
    }

    @Test
    void aRaisedChanceWithinAnotherRuleKeepsThatRulesPromiseOfAFeaturedPrize() {
        start(Pity.of("hero", "staff").named("pair").guaranteedAt(2), TOP.featured("hero"));

        win("other");

        assertPercent(100, 0, 0, 0, 0);
    }

    @Test
    void aRuleWithinAnotherThatRaisesNothingLeavesAnOwedFeaturedPrizeAlone() {
        start(Pity.of("other").guaranteedAt(9), TOP.featured("hero"));

        win("other");

        assertPercent(4, 0, 0, 6, 90);
    }

    @Test
    void aSparkForAPrizeThatThePlayerCannotWinWaits() {
        start(version(HERO.capPerPlayer(1).fallback("dust"), SPARK.guaranteedAt(2), TOP.guaranteedAt(2)));

        win("hero", "dust");

        assertThat(odds().chance("other")).isEqualTo(Chance.of(2, 3));
        assertThat(odds().pity().get(0).guaranteedWithin()).isNull();
        win("other");
    }

    @Test
    void aSparkForAUniquePrizeThatThePlayerOwnsWaits() {
        start(version(HERO.unique(), SPARK.guaranteedAt(1), TOP.guaranteedAt(1)));

        win("hero");

        assertThat(odds().chance("other")).isEqualTo(Chance.of(2, 3));
        assertThat(odds().pity().get(0).guaranteedWithin()).isNull();
    }

    @Test
    void theFeaturedPrizeIsOwedAfterSoManyOtherWinsOfTheGroup() {
        start(TOP.featured("hero").featuredAfter(2));
        win("other", "hero", "other", "dust");
        assertPercent(1, 1, 2, 6, 90);
        assertThat(odds().featured()).containsExactly(new Odds.FeaturedCount("top", List.of(), null, 1, 2L, null));

        win("staff");

        assertPercent(4, 0, 0, 6, 90);
        assertThat(odds().pity().get(0).featuredNext()).isTrue();
    }

    @Test
    void fromTheGivenSpinOnTheGroupsNextWinIsFeaturedButOnlyTheFirstTime() {
        start(TOP.featured("hero").featuredAfter(0).featuredFrom(4));
        win("other", "other");
        assertPercent(1, 1, 2, 6, 90);
        assertThat(odds().featured()).containsExactly(new Odds.FeaturedCount("top", List.of(), null, 2, null, 2L));
        win("other");
        assertPercent(4, 0, 0, 6, 90);
        win("dust");
        assertPercent(4, 0, 0, 6, 90);

        win("hero", "dust", "dust", "dust", "dust");

        assertPercent(1, 1, 2, 6, 90);
        assertThat(odds().featured().get(0).fromSpin()).isNull();
    }

    @Test
    void aFeaturedPrizeThatComesEarlyEndsTheWaitForIt() {
        start(TOP.featured("hero").featuredAfter(0).featuredFrom(3));

        win("hero", "dust", "dust", "dust");

        assertPercent(1, 1, 2, 6, 90);
    }

    @Test
    void untilThePlayerChoosesNothingIsFeaturedAndNothingIsCounted() {
        start(PATH);

        win("other");

        assertPercent(1, 1, 2, 6, 90);
        assertThat(odds().featured())
                .containsExactly(new Odds.FeaturedCount("top", List.of("hero", "staff"), null, 0, null, null));
    }

    @Test
    void theOtherPrizeOnTheListCountsAsALoss() {
        start(PATH);
        assertThat(engine.choose(UID, "staff")).isTrue();

        win("hero");

        assertPercent(0, 4, 0, 6, 90);
        assertThat(odds().featured())
                .containsExactly(new Odds.FeaturedCount("top", List.of("hero", "staff"), "staff", 1, 1L, null));
    }

    @Test
    void choosingAnotherStartsThatCountAfreshAndLeavesPityAlone() {
        start(PATH.featuredFrom(5));
        engine.choose(UID, "staff");
        win("other", "dust");

        assertThat(engine.async().choose(UID, "hero").toCompletableFuture().join())
                .isTrue();

        assertThat(odds().featured())
                .containsExactly(new Odds.FeaturedCount("top", List.of("hero", "staff"), "hero", 0, 2L, 5L));
        assertThat(odds().misses()).isEqualTo(1);
        win("staff", "hero");
    }

    @Test
    void theSameChoiceAgainChangesNothing() {
        start(PATH);
        engine.choose(UID, "staff");
        win("other");

        assertThat(engine.choose(UID, "staff")).isFalse();

        assertPercent(0, 4, 0, 6, 90);
    }

    @Test
    void aChoiceOutsideTheListIsRefusedByNameAndTakesNothing() {
        start(PATH);
        engine.choose(UID, "staff");
        win("other");

        assertRefused(Reason.UNKNOWN_CHOICE, () -> engine.choose(UID, "other"));
        assertThatThrownBy(() -> engine.choose(UID, "Hero"))
                .hasMessageContaining("'Hero' cannot be chosen; the choice is [hero, staff]");
        assertRefused(Reason.UNKNOWN_WHEEL, () -> engine.wheel("gone").choose(UID, "hero"));

        assertPercent(0, 4, 0, 6, 90);
    }

    @Test
    void aRuleWithNoChoiceOffersNone() {
        start(TOP.featured("hero", "staff"));

        assertRefused(Reason.UNKNOWN_CHOICE, () -> engine.choose(UID, "hero"));
    }

    @Test
    void aChosenPrizeIsOwedBeforeTheLowerRulesFeaturedOnes() {
        start(PATH.named("path"), TOP.guaranteedAt(2).featured("hero", "staff"));
        engine.choose(UID, "staff");

        win("other", "dust");

        assertPercent(0, 100, 0, 0, 0);
    }

    @Test
    void aVersionThatTakesTheChosenPrizeOffTheListLeavesTheCountForTheNextChoice() {
        start(PATH);
        engine.choose(UID, "staff");
        win("other");
        publish(2, TOP.featured("hero", "other").playerChooses());
        assertThat(odds().featured().get(0).chosen()).isNull();
        win("staff");

        engine.choose(UID, "hero");

        assertPercent(4, 0, 0, 6, 90);
    }

    @Test
    void aOneTimeGuaranteeDoesNotComeAgainWhenItIsMovedOrReturns() {
        start(SPARK.guaranteedAt(1).once());
        win("hero");
        publish(2);
        publish(3, SPARK.guaranteedAt(2).once());

        win("dust");

        assertPercent(1, 1, 2, 6, 90);
    }

    @Test
    void aRuleWithinAnotherCannotBeRenamedButKeepsItsCountBesideALaterOne() {
        Pity next = SPARK.named("next").guaranteedAt(50);
        start(SPARK.guaranteedAt(9), TOP);
        win("dust", "other");
        assertThatThrownBy(() -> publish(2, next, TOP)).hasMessageContaining("from pity rule 'spark' to 'next'");
        publish(2, TOP);
        publish(3, next, TOP);

        publish(4, next, SPARK.guaranteedAt(9), TOP);

        assertThat(odds().pity()).extracting(Odds.PityCount::misses).containsExactly(0L, 2L, 0L);
    }

    @Test
    void aPlayerWhoIsPastAGuaranteeThatMovesForwardIsOwedIt() {
        start(TOP.featured("hero").featuredFrom(100));
        win("dust", "dust", "dust");

        publish(2, TOP.featured("hero").featuredFrom(2));

        assertPercent(4, 0, 0, 6, 90);
    }

    @Test
    void lossesCountEvenUnderAVersionInWhichTheyGuaranteeNothing() {
        start(TOP.featured("hero").featuredAfter(0).featuredFrom(100));
        win("other", "other");

        publish(2, TOP.featured("hero").featuredAfter(2).featuredFrom(100));

        assertPercent(4, 0, 0, 6, 90);
    }

    @Test
    void aRunningRuleCannotGainWhatGoesByAFirstWinButARuleAboveItCan() {
        Pity running = TOP.featured("hero");
        start(running, Pity.of("rare").guaranteedAt(9));

        assertThatThrownBy(() -> publish(2, running.featuredFrom(9)))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("adds featuredFrom to pity rule 'top'", "add one above it");
        assertThatThrownBy(() ->
                        publish(2, running, Pity.of("rare").guaranteedAt(9).once()))
                .hasMessageContaining("adds once to pity rule 'pity'");
        publish(2, running.named("first").featuredFrom(1), running);

        assertPercent(4, 0, 0, 6, 90);
    }

    @Test
    void eachBannerKeepsItsOwnChoiceAlsoWhileItIsGoneAndItsCountsAreStoredApart() {
        Campaign.Builder many = version(HERO, TOP);
        List<Prize> prizes = many.build().wheel().prizes();
        IntStream.range(0, 15)
                .forEach(i -> many.wheel(Wheel.named("b" + i, prizes).pity(PATH.featuredFrom(99))));
        start(many);
        for (int i = 0; i < 15; i++) {
            engine = wheel.engine().wheel("b" + i);
            engine.choose(UID, i == 0 ? "hero" : "staff");
            win("other");
        }
        engine = wheel.engine();
        publish(2, TOP);
        win("dust");
        engine.operator().publish(many.version(3).build());

        assertThat(engine.wheel("b0").choose(UID, "hero")).isFalse();
        assertThat(engine.wheel("b1").choose(UID, "hero")).isTrue();

        assertThat(engine.wheel("b0").odds(UID).chance("hero")).isEqualTo(Chance.of(4, 100));
        assertThat(engine.wheel("b1").odds(UID).chance("hero")).isEqualTo(Chance.of(1, 100));
        assertThat(engine.wheel("b2").odds(UID).chance("staff")).isEqualTo(Chance.of(4, 100));
    }

    @Test
    void anImportBringsEveryCountAndTheFirstChoiceKeepsThem() {
        start(SPARK.guaranteedAt(1).once(), PATH.featuredAfter(2).featuredFrom(151));
        engine.operator()
                .importPlayer(
                        UID,
                        PlayerImport.withKeptSpins(0)
                                .featuredMisses("top", 1)
                                .count("spins_unfeatured:top", 149)
                                .count("rule_ended:spark", 1));

        engine.choose(UID, "staff");

        assertThat(odds().featured())
                .containsExactly(new Odds.FeaturedCount("top", List.of("hero", "staff"), "staff", 1, 2L, 2L));
        win("dust");
        assertPercent(0, 4, 0, 6, 90);
    }

    @Test
    void aRecordThatHidesTheChoiceDoesNotVerify() {
        start(PATH.guaranteedAt(1));
        engine.choose(UID, "staff");
        win("other", "staff");
        Draw real = engine.records(UID, 1).get(0).draw();
        Draw forged = Draw.of(
                1,
                "",
                0,
                Map.of("f:top", 1L),
                List.of(),
                real.rolls(),
                "staff",
                real.availability(),
                "staff",
                real.reward(),
                null);

        assertThat(Draws.of(engine.operator().campaign()).verify(real, true, 0)).isTrue();
        assertThat(Draws.of(engine.operator().campaign()).verify(forged, true, 0))
                .isFalse();
    }

    @Test
    void theFairnessReportExpectsWhatEachDrawOwed() {
        start(SPARK.guaranteedAt(3).once(), PATH);
        engine.choose(UID, "staff");

        win("other", "dust", "hero");

        Fairness report = engine.operator().fairness(START, START.plusSeconds(1));
        assertThat(report.prizes().get(0).expected()).isCloseTo(0.01 + 0 + 1, within(1e-12));
        assertThat(report.prizes().get(1).expected()).isCloseTo(0.01 + 0.04 + 0, within(1e-12));
    }

    @Test
    void aRuleThatUsesNoneOfThisKeepsNoFurtherCount() {
        start(TOP.guaranteedAt(9).featured("hero"));

        win("other", "dust", "dust");

        assertThat(engine.records(UID, 1))
                .extracting(SpinRecord::draw)
                .extracting(Draw::counts)
                .containsExactly(Map.of("f:top", 1L));
    }

    private static Campaign.Builder version(Prize hero, Pity... rules) {
        Campaign.Builder builder = Campaign.builder("banner")
                .wheel(Wheel.of(hero, blank("staff", 1), blank("other", 2), blank("rare", 6), blank("dust", 90)));
        Stream.of(rules).forEach(builder::pity);
        return builder;
    }

    private void start(Pity... rules) {
        start(version(HERO, rules));
    }

    private void start(Campaign.Builder campaign) {
        wheel = TestWheel.of(campaign.build(), START);
        engine = wheel.engine();
    }

    private void publish(int number, Pity... rules) {
        engine.operator().publish(version(HERO, rules).version(number).build());
    }

    private void win(String... prizes) {
        wheel.nextPrizes(prizes);
        assertThat(prizeIds(engine.buyAndSpin(UID, "test", prizes.length, "order-" + orders++)))
                .containsExactly(prizes);
    }

    private Odds odds() {
        return engine.odds(UID);
    }

    private void assertPercent(long... percent) {
        assertThat(odds().prizes())
                .extracting(Odds.Line::chance)
                .containsExactlyElementsOf(LongStream.of(percent)
                        .mapToObj(each -> Chance.of(each, 100))
                        .toList());
    }
}

package dev.luckyreward.internal.checks;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each pair of wheels sits on either side of one spin returned per spin. */
class ExtraSpinBoundTest {
    /** With gold sold out, the guarantee is all for the spins, which come in 4 draws of 7 instead of 1 in 3. */
    @Test
    void aGroupThatIsPartlySoldOutGivesItsRaisedChanceToTheRest() {
        Pity pity = Pity.of("gold", "again").guaranteedAt(2);

        assertAccepted(wheel(blank("gold", 1), again(1, 2), blank("miss", 2)).pity(pity));
        assertRefused(wheel(blank("gold", 1).stock(1).fallback("miss"), again(1, 2), blank("miss", 2))
                .pity(pity));
    }

    /** Unchosen, "again" is a quarter of the spins. Chosen, it is four in seven. */
    @Test
    void aPrizeThatThePlayerCanChooseCountsAsChosen() {
        Pity all = Pity.of("again", "miss");

        assertAccepted(wheel(again(1, 2), blank("miss", 3)).pity(all));
        assertRefused(wheel(again(1, 2), blank("miss", 3))
                .pity(all.featured("again", "miss").playerChooses()));
    }

    @Test
    void aRuleWithinAnotherCountsAndOneThatHoldsOnceDoesNot() {
        Pity spark = Pity.of("again").named("spark").guaranteedAt(2);

        assertRefused(wheel(again(1, 2), blank("miss", 3)).pity(spark).pity(Pity.of("again", "miss")));
        assertAccepted(wheel(again(1, 2), blank("miss", 3)).pity(spark.once()).pity(Pity.of("again", "miss")));
    }

    @Test
    void aRangeCountsByItsMeanAndABundleByItsSpins() {
        assertAccepted(wheel(
                Prize.of("again", 1, Reward.bundle(Reward.progress(9), Reward.spins(1, 4))), blank("miss", 2)));
        assertRefused(wheel(
                Prize.of("again", 1, Reward.bundle(Reward.progress(9), Reward.spins(1, 5))), blank("miss", 2)));
    }

    @Test
    void aRepeatingMilestoneCounts() {
        assertAccepted(wheel(again(1, 1), blank("miss", 1))
                .milestone(Milestone.every(10, Reward.spins(4)))
                .milestone(Milestone.at(1, Reward.spins(99))));
        assertRefused(wheel(again(1, 1), blank("miss", 1)).milestone(Milestone.every(10, Reward.spins(5))));
    }

    /** Up to its top prize a box of four serves 2.5 spins, so the top prize is two fifths of them. */
    @Test
    void aBoxCountsByHowItIsRefilled() {
        Wheel box = Wheel.of(again(1, 3).copies(1), blank("miss", 1).copies(3));

        assertAccepted(Campaign.builder("box").wheel(box.refillWhenEmpty()));
        assertRefused(Campaign.builder("box").wheel(box.refillWhenWon("again")));
        assertAccepted(Campaign.builder("box").wheel(Wheel.of(again(1, 9).copies(1))));
    }

    @Test
    void aGuaranteeWithinACallCounts() {
        assertAccepted(wheel(again(0, 9), blank("miss", 1))
                .pity(Pity.of("again").guaranteedAt(10).withinCall()));
        assertRefused(wheel(again(0, 10), blank("miss", 1))
                .pity(Pity.of("again").guaranteedAt(10).withinCall()));
    }

    /** Alone, each wheel returns 5/6 of a spin. Missing on the first and winning on the second returns 5/3. */
    @Test
    void aCountThatCanBeBuiltOnOneWheelAndUsedOnAnotherCounts() {
        assertRefused(wheel(blank("gold", 0), Prize.of("back", 1, Reward.spins(1)))
                .wheel(Wheel.named("vip", again(0, 5), blank("miss", 1)))
                .pity(Pity.of("gold", "again").guaranteedAt(6)));
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3, 7, 49, 1_000_000})
    void exactlyOneSpinPerSpinIsTooMany(long spins) {
        Prize again = again(1, spins);

        assertAccepted(wheel(again, blank("miss", spins)));
        assertRefused(wheel(again, blank("miss", spins - 1)));
    }

    @Test
    void aGuaranteeCounts() {
        Prize[] prizes = {again(0, 10), blank("miss", 1)};

        assertAccepted(wheel(prizes).pity(Pity.of("again").guaranteedAt(11)));
        assertRefused(wheel(prizes).pity(Pity.of("again").guaranteedAt(10)));
    }

    @Test
    void aRampCounts() {
        // At 50% and then 100%, a win takes 1.5 spins; a ramp from the second spin makes that 2.5.
        Prize[] prizes = {again(0, 2), blank("miss", 1)};

        assertAccepted(wheel(prizes).pity(Pity.of("again").rampFrom(2, 5_000)));
        assertRefused(wheel(prizes).pity(Pity.of("again").rampFrom(1, 5_000)));
    }

    @Test
    void aPrizeThatSellsOutIntoSpinsCounts() {
        Prize gold = blank("gold", 1).stock(1_000).fallback("again");

        assertAccepted(wheel(gold, again(1, 2), blank("miss", 3)));
        assertRefused(wheel(gold, again(1, 2), blank("miss", 2)));
    }

    @Test
    void spinsCountInFullWhileTheirStockLasts() {
        assertRefused(wheel(again(1, 2).stock(1).fallback("miss"), blank("miss", 1)));
    }

    @Test
    void aGuaranteeThatCannotBeWonDoesNotRaiseItsFallback() {
        assertAccepted(wheel(blank("gold", 1).capPerPlayer(1).fallback("again"), again(1, 1), blank("miss", 98))
                .pity(Pity.of("gold").guaranteedAt(90)));
    }

    @Test
    void aFallbackThatResetsPityLeavesMoreRoomForSpins() {
        // Half of all spins draw freely, and return 5/8 of a spin. With "gold" sold out, four in five do, and return 1.
        Prize[] prizes = {blank("pitied", 0), blank("gold", 3).stock(1).fallback("pitied"), again(1, 5)};
        Pity pity = Pity.of("pitied").guaranteedAt(2);

        assertAccepted(wheel(prizes[0], blank("gold", 3), prizes[2]).pity(pity));
        assertRefused(wheel(prizes).pity(pity));
    }

    @Test
    void theChestComesOnceACycleAndMayAlwaysGiveSpins() {
        assertAccepted(wheel(blank("miss", 1)).chest(again(1, 10)));
    }

    /** The ramp brings the prize on 13.4% of spins. */
    @Test
    void aRampThatLevelsOffCounts() {
        Pity pity = Pity.of("again").rampFrom(5, 1_000).rampFrom(10, 0);

        assertAccepted(wheel(again(1, 7), blank("miss", 99)).pity(pity));
        assertRefused(wheel(again(1, 8), blank("miss", 99)).pity(pity));
    }

    /** The limited prize makes too many cases to walk, so only each rule's highest rate can show that it ends. */
    @Test
    void aBannerWhoseTenPullGivesASpinNeedsNoWalk() {
        assertAccepted(banner(blank("hero", 30).capPerPlayer(7).fallback("miss"), Reward.spins(1)));
    }

    /** At its highest rate the rule returns 1.001 spins, which only a hundred long walks could bring below 1. */
    @Test
    void aWheelThatWouldTakeTooLongToWalkIsJudgedByItsBound() {
        Campaign.Builder close = banner(blank("hero", 30), Reward.spins(8));

        assertThatIllegalArgumentException().isThrownBy(close::build).withMessageContaining("an upper bound");
    }

    private static Campaign.Builder banner(Prize hero, Reward rare) {
        return wheel(hero, blank("other", 30), Prize.of("again", 510, rare), blank("miss", 9_430))
                .pity(Pity.of("hero", "other")
                        .named("five")
                        .guaranteedAt(90)
                        .rampFrom(74, 600)
                        .featured("hero"))
                .pity(Pity.of("again").named("four").guaranteedAt(10).withinCall());
    }

    private static Prize again(long weight, long spins) {
        return Prize.of("again", weight, Reward.spins(spins));
    }

    private static void assertAccepted(Campaign.Builder builder) {
        assertThatNoException().isThrownBy(builder::build);
    }

    private static void assertRefused(Campaign.Builder builder) {
        assertThatIllegalArgumentException()
                .isThrownBy(builder::build)
                .withMessageContainingAll("[again]", "must stay below 1");
    }
}

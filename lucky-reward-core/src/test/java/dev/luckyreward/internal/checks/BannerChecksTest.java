package dev.luckyreward.internal.checks;

import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BannerChecksTest {
    private static final Wheel SUMMER = Wheel.named("summer", GEMS, Prize.of("hero", 1, Reward.asset("hero", 1)));
    private static final Price GEM = Price.of("gem", 160);

    @Test
    void aPriceThatCanFallBelowZeroIsRefusedWithItsAssetAndWheel() {
        assertThat(Stream.of(
                        Price.of("gem", -1),
                        GEM.risesBy(-1),
                        GEM.firstOfDay(-1),
                        GEM.forSpins(10, -1),
                        GEM.fromSpin(2, -1)))
                .allSatisfy(price -> assertRefused(
                        "of the price in 'gem' of wheel 'summer' must be from 0 to 1000000000000000, not -1",
                        SUMMER.price(price)));
    }

    @Test
    void pricesThatCouldBeReadInTwoWaysAreRefused() {
        assertRefused(
                "the price in 'gem' of wheel 'summer' is repeated",
                SUMMER.price(GEM).price(GEM));
        assertRefused("cannot also have packs", SUMMER.price(GEM.risesBy(1).forSpins(10, 1)));
        assertRefused("must be from 2 to 100, not 0", SUMMER.price(GEM.forSpins(0, 1)));
        assertRefused(
                "fromSpin in the price in 'gem' of wheel 'summer' must be from 2", SUMMER.price(GEM.fromSpin(1, 1)));
        assertRefused("dailySpins must say when a day starts", SUMMER.price(GEM.firstOfDay(1)));
    }

    @Test
    void stagesNeedOnePriceThatDoesNotChange() {
        Wheel first = Wheel.of(GEMS);
        Price rising = GEM.risesBy(1);

        assertRefused("every stage needs the same prices", first.price(GEM), SUMMER.afterSpins(3));
        assertRefused(
                "every stage needs the same prices",
                first.price(rising),
                SUMMER.afterSpins(3).price(rising));
        assertThat(build(first.price(GEM), SUMMER.afterSpins(3).price(GEM)).wheels())
                .hasSize(2);
    }

    @Test
    void onlyAWheelThatTheHostNamesHasDatesAndItStartsBeforeItEnds() {
        assertRefused(
                "the wheel has dates, but the host cannot choose it",
                Wheel.of(GEMS).endsAt(START));
        assertRefused(
                "wheel 'summer' must start before it ends",
                SUMMER.startsAt(START).endsAt(START));
    }

    @Test
    void aWheelsOwnRulesAndMilestonesAreCheckedLikeTheCampaigns() {
        assertRefused(
                "pity names 'hero', not a prize of wheel 'other'",
                SUMMER,
                Wheel.named("other", GEMS).pity(Pity.of("hero")));
        assertRefused(
                "pity 'summer/pity' has the same name",
                SUMMER.pity(Pity.of("hero")).pity(Pity.of("gems")));
        assertRefused(
                "must be from 1 to 64, not 65", SUMMER.pity(Pity.of("hero").named("x".repeat(58))));
        assertRefused("cannot give progress", SUMMER.milestone(Milestone.at(2, Reward.progress(1))));
        assertRefused("play never ends", SUMMER.milestone(Milestone.every(2, Reward.spins(2))));
        assertThatThrownBy(() -> Campaign.builder("c")
                        .wheel(SUMMER.pity(Pity.of("hero", "gems")))
                        .pity(Pity.of("hero"))
                        .build())
                .hasMessageContaining("pity 'summer/pity' shares prizes with the lower pity for [hero]");
    }

    private static void assertRefused(String message, Wheel... wheels) {
        assertThatThrownBy(() -> build(wheels))
                .isInstanceOf(InvalidCampaignException.class)
                .hasMessageContaining(message);
    }

    private static Campaign build(Wheel... wheels) {
        Campaign.Builder builder = Campaign.builder("c");
        Stream.of(wheels).forEach(builder::wheel);
        return builder.build();
    }
}

package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Progress that looks endless and is not. */
class DeadEndsTest {
    private static final Wheel IN_A_TIER_WITH_NO_CHANCE = Wheel.named("side", STEP.tier("never"), GEMS.tier("always"))
            .tiers(Tier.of("never", 0), Tier.of("always", 1));

    @Test
    void progressThatNeverEndsLetsABoxGiveMoreThanItDid() {
        assertThat(refusalsBeside(Wheel.named("side", STEP))).isEmpty();
        assertThat(refusalsBeside(IN_A_TIER_WITH_NO_CHANCE.pity(Pity.of("step").guaranteedAt(5))))
                .isEmpty();
    }

    @Test
    void progressInATierWithNoChanceIsNotEndless() {
        assertThat(refusalsBeside(IN_A_TIER_WITH_NO_CHANCE))
                .singleElement()
                .asString()
                .contains("its progress runs out");
    }

    @Test
    void progressThatComesOnceOrEndsWithItsWheelIsNotEndless() {
        assertThat(List.of(
                        Wheel.named("side", STEP).endsAt(START.plus(CYCLE)),
                        IN_A_TIER_WITH_NO_CHANCE.pity(
                                Pity.of("step").guaranteedAt(5).once())))
                .allSatisfy(side -> assertThat(refusalsBeside(side))
                        .singleElement()
                        .asString()
                        .contains("its progress runs out"));
    }

    @Test
    void aTargetInEachCycleNeedsALastBoxThatRefills() {
        Wheel box = Wheel.of(STEP.copies(10));

        assertThatThrownBy(() -> inRounds(box).build())
                .isInstanceOf(InvalidCampaignException.class)
                .hasMessageContaining(
                        "the wheel is never refilled, so once it is empty no later cycle can reach the target");
        assertThat(List.of(
                        inRounds(box.refillWithCycle()),
                        inRounds(box).wheel(Wheel.named("side", STEP)),
                        inRounds(box).wheel(Wheel.named("then", STEP).afterSpins(10))))
                .allSatisfy(sound -> assertThat(sound.build().target()).isPresent());
    }

    private static Campaign.Builder inRounds(Wheel wheel) {
        return Campaign.builder("rounds")
                .cycle(Cycle.perPlayer(CYCLE))
                .withoutChest()
                .target(100, CROWN)
                .wheel(wheel);
    }

    /** A player who has emptied the box for 50 points needs another way to the target that new players reach with it. */
    private static List<String> refusalsBeside(Wheel side) {
        return TestWheel.of(boxOf(1, 10, side), START)
                .events()
                .review(boxOf(2, 20, side))
                .refusals();
    }

    private static Campaign boxOf(int version, long points, Wheel side) {
        return Campaign.builder("box")
                .version(version)
                .target(100, CROWN)
                .wheel(Prize.of("slot", 1, Reward.progress(points)).copies(5))
                .wheel(side)
                .build();
    }
}

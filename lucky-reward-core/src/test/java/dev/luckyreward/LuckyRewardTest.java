package dev.luckyreward;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.VersionReview.CostChange.Per;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LuckyRewardTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Prize GEMS = Prize.of("gems", 1, Reward.asset("gem", 5));

    private final LuckyReward node = LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
            .clock(() -> NOW)
            .deadline(Duration.ofMinutes(1))
            .build();

    @Test
    void campaignsAreListedInOrderWithTheirState() {
        node.publish(Campaign.builder("b")
                        .wheel(GEMS)
                        .wheel(Wheel.named("vip", GEMS))
                        .build())
                .operator()
                .pause();
        node.publish(
                Campaign.builder("a").wheel(GEMS).startsAt(NOW.plusSeconds(1)).build());

        assertThat(node.campaigns())
                .containsExactly(
                        new CampaignSummary("a", 1, NOW.plusSeconds(1), null, List.of(), CampaignState.NOT_STARTED),
                        new CampaignSummary("b", 1, null, null, List.of("vip"), CampaignState.PAUSED));
    }

    @Test
    void exportAndErasureCoverEveryCampaignAndOneThatOwesHoldsUpNoOther() {
        node.publish(Campaign.builder("a-owes").wheel(GEMS).build()).buyAndSpin(1, "test", 2, "order");
        node.publish(Campaign.builder("b-played").wheel(blank("miss", 1)).build())
                .buyAndSpin(1, "test", 3, "order");
        node.publish(Campaign.builder("c-never").wheel(GEMS).build());
        Map<String, PlayerExport> streamed = new HashMap<>();
        node.exportPlayer(1, streamed::put);
        assertThat(node.exportPlayer(1)).containsOnlyKeys("a-owes", "b-played").isEqualTo(streamed);

        assertThatThrownBy(() -> node.erase(1))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("[a-owes]");

        assertThat(node.exportPlayer(1).values())
                .extracting(export -> export.state().erased())
                .containsExactly(false, true);
        assertThat(node.engine("c-never").status(1).spinAvailable()).isZero();
    }

    @Test
    void aReviewShowsTheChanceOfEachTierAsWellAsOfEachPrize() {
        Wheel prizes = Wheel.of(
                blank("hero", 1).tier("five"),
                blank("other", 3).tier("five"),
                blank("dust", 1).tier("three"));
        node.publish(Campaign.builder("a")
                .wheel(prizes.tiers(Tier.percent("five", 25), Tier.rest("three")))
                .build());

        VersionReview review = node.review(Campaign.builder("a")
                .version(2)
                .wheel(prizes.tiers(Tier.percent("five", 50), Tier.rest("three")))
                .pity(Pity.ofTier("five").guaranteedAt(1))
                .build());

        assertThat(review.tiers())
                .containsExactly(
                        new VersionReview.TierChange(
                                "",
                                false,
                                "five",
                                new VersionReview.Rates(0.25, 0.25),
                                new VersionReview.Rates(0.5, 1)),
                        new VersionReview.TierChange(
                                "",
                                false,
                                "three",
                                new VersionReview.Rates(0.75, 0.75),
                                new VersionReview.Rates(0.5, 0)));
        assertThat(review.prizes().get(0).after()).isEqualTo(new VersionReview.Rates(0.125, 0.25));
    }

    @Test
    void aReviewShowsChancesAndCostsBeforeAndAfterAndEveryRefusalAndSlip() {
        Campaign.Builder campaign =
                Campaigns.wheel(GEMS, blank("phone", 1).stock(5).fallback("gems"), blank("miss", 2));
        node.publish(campaign.build());
        assertThat(node.review(campaign.build()).alreadyStored()).isTrue();
        node.publish(campaign.version(2).effectiveAt(NOW.plusSeconds(600)).build());

        VersionReview review = node.review(Campaigns.wheel(
                        GEMS.stock(9).fallback("miss"),
                        blank("Phone", 1).stock(5).fallback("miss"),
                        blank("miss", 8),
                        blank("never", 0))
                .version(3)
                .target(100, Reward.asset("coin", 1))
                .chest(Prize.of("opening", 1, Reward.progress(50, 100)))
                .build());

        assertThat(review.comparedWith()).isEqualTo(2);
        assertThat(review.prizes())
                .contains(
                        new VersionReview.PrizeChange(
                                "",
                                false,
                                "gems",
                                new VersionReview.Rates(0.25, 0.25),
                                new VersionReview.Rates(0.1, 0.1)),
                        new VersionReview.PrizeChange("", false, "phone", new VersionReview.Rates(0.25, 0.25), null));
        assertThat(review.costs())
                .containsExactly(
                        new VersionReview.CostChange("", Per.SPIN, "gem", 1.25, 0.5),
                        new VersionReview.CostChange("", Per.TARGET, "coin", 0, 1),
                        new VersionReview.CostChange("", Per.CHEST, "gem", 1.25, 0));
        assertThat(review.changedSettings()).contains("The weight of prize 'miss' was 50%, and is now 80%");
        assertThat(review.refusals())
                .zipSatisfy(
                        List.of("would void version 2", "'gems' a stock"),
                        (found, part) -> assertThat(found).contains(part));
        assertThat(review.warnings())
                .zipSatisfy(
                        List.of(
                                "chest alone",
                                "never brings the target",
                                "'Phone' differs from 'phone'",
                                "'never'",
                                "cost of the target",
                                "cost of a chest",
                                "cost of a spin",
                                "chance of prize 'gems'"),
                        (found, part) -> assertThat(found).contains(part));
        assertThat(node.engine("wheel").operator().versions()).hasSize(2);
    }
}

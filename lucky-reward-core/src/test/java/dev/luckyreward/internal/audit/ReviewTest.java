package dev.luckyreward.internal.audit;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.VersionReview.CostChange;
import dev.luckyreward.campaign.VersionReview.CostChange.Per;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReviewTest {
    private static final Instant NOW = Instant.parse("2030-02-01T00:00:00Z");
    private static final Instant IN_TWO_WEEKS = NOW.plus(Duration.ofDays(14));
    private static final Prize MISS = blank("miss", 1);

    @Test
    void aJackpotThatIsMadeAHundredTimesLikelierIsWarnedOfAndASmallChangeIsNot() {
        assertThat(review(jackpot(1), jackpot(100)).warnings())
                .containsExactlyInAnyOrder(
                        "The chance of prize 'jackpot' was 0.1%, and is now 10%",
                        "The cost of a spin in 'gem' was 0.5, and is now 50");
        assertThat(review(jackpot(10), jackpot(19)).warnings()).isEmpty();
        assertThat(review(jackpot(10), jackpot(5)).warnings()).hasSize(2);
    }

    @Test
    void aFeaturedPrizeThatIsMadeTenTimesRarerIsWarnedOf() {
        Pity pity = Pity.of("hero", "other").guaranteedAt(90).featured("hero");

        assertThat(review(
                                campaign()
                                        .wheel(blank("hero", 30), blank("other", 30), blank("miss", 9_940))
                                        .pity(pity),
                                campaign()
                                        .wheel(blank("hero", 3), blank("other", 57), blank("miss", 9_940))
                                        .pity(pity))
                        .warnings())
                .singleElement()
                .asString()
                .matches("The chance of prize 'hero' was 0.3% \\(.* in the long run\\), and is now 0.03% \\(.*");
    }

    @Test
    void aRateThatOnlyPityChangesIsWarnedOf() {
        assertThat(review(
                                campaign()
                                        .wheel(blank("hero", 0), MISS)
                                        .pity(Pity.of("hero").guaranteedAt(50)),
                                campaign()
                                        .wheel(blank("hero", 0), MISS)
                                        .pity(Pity.of("hero").guaranteedAt(500)))
                        .warnings())
                .containsExactlyInAnyOrder(
                        "The guaranteed spin of pity 'pity' was 50, and is now 500",
                        "The chance of prize 'hero' was 0% (2% in the long run), and is now 0% (0.2% in the long run)");
    }

    @Test
    void lengthsAreWarnedOfAndListedInTheFilesOwnWords() {
        VersionReview review = review(
                campaign()
                        .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                        .refillSpins(1, Duration.ofMinutes(30), 5)
                        .startsAt(NOW)
                        .endsAt(IN_TWO_WEEKS),
                campaign()
                        .cycle(Cycle.perPlayer(Duration.ofDays(72)))
                        .refillSpins(1, Duration.ofSeconds(30), 5)
                        .startsAt(NOW)
                        .endsAt(IN_TWO_WEEKS.plus(Duration.ofDays(365))));

        assertThat(review.warnings())
                .containsExactly(
                        "The length of the refill's interval was 30m, and is now 30s",
                        "The length of the event was 14d, and is now 379d",
                        "The length of a cycle was 72h, and is now 72d");
        assertThat(review.changedSettings())
                .contains("The cycle was 72h, and is now 72d")
                .noneMatch(line -> line.contains("PT"));
    }

    @Test
    void aCycleThatIsLongerThanItsEventIsWarnedOfWithOrWithoutAStart() {
        Campaign.Builder event =
                campaign().cycle(Cycle.perPlayer(Duration.ofDays(72))).endsAt(IN_TWO_WEEKS);
        String warning = "A cycle lasts 72d, which is longer than the event's 14d";

        assertThat(node().review(event.build()).warnings()).containsExactly(warning);
        assertThat(review(event, event).warnings()).containsExactly(warning);
        assertThat(Forecast.of(event.startsAt(NOW).build()).warnings()).containsExactly(warning);
        assertThat(node().review(event.cycle(Cycle.monthly(ZoneOffset.UTC, LocalTime.MIDNIGHT))
                                .build())
                        .warnings())
                .containsExactly("A cycle lasts 28d, which is longer than the event's 14d");
        assertThat(node().review(event.cycle(Cycle.perPlayer(Duration.ofDays(14)))
                                .build())
                        .warnings())
                .isEmpty();
    }

    @Test
    void costsCountTheChestTheTargetAndOneTimeMilestones() {
        VersionReview review = review(paying(10, 500), paying(12, 50_000));

        assertThat(review.costs())
                .containsExactly(
                        new CostChange("", Per.CHEST, "gem", 5, 6),
                        new CostChange("", Per.TARGET, "gem", 500, 50_000),
                        new CostChange("", Per.MILESTONES, "frame", 1, 1));
        assertThat(review.warnings()).containsExactly("The cost of the target in 'gem' was 500, and is now 50000");
    }

    @Test
    void aPriceIsSetAgainstTheSameWheelsAndANewBannersAgainstTheClosestEarlierOne() {
        Campaign.Builder live =
                campaign().wheel(banner("spring", 160, 1_500, 0.6)).wheel(banner("cheap", 10, 90, 0.6));

        assertThat(review(live, campaign().wheel(banner("spring", 160, 150, 0.6)))
                        .warnings())
                .containsExactly("The price of 10 spins in 'gem' on wheel 'spring' was 1500, and is now 150");
        assertThat(review(live, campaign().wheel(banner("summer", 180, 1_600, 0.7)))
                        .warnings())
                .isEmpty();
        assertThat(review(live, campaign().wheel(banner("summer", 1_600, 1_500, 6)))
                        .warnings())
                .containsExactlyInAnyOrder(
                        "The price of a spin in 'gem' on wheel 'summer' was 160 on wheel 'spring', and is now 1600",
                        "The chance of tier 'five' on wheel 'summer' was 0.6% on wheel 'spring', and is now 6%");
    }

    @Test
    void theNextBannersHeroIsSetAgainstTheLastOnes() {
        BiFunction<String, Integer, Campaign.Builder> with = (name, weight) -> campaign()
                .wheel(Wheel.named(name, blank(name + " hero", weight), blank("other", 50), blank("dust", 9_900)));

        assertThat(review(with.apply("june", 50), with.apply("july", 5)).warnings())
                .containsExactly(
                        "The chance of the rarest prize on wheel 'july' was 0.5% on wheel 'june', and is now 0.0502%");
        assertThat(review(with.apply("june", 50), with.apply("july", 50)).warnings())
                .isEmpty();
    }

    @Test
    void aPriceThatGainsOrLosesASettingIsWarnedOf() {
        Price plain = Price.of("gem", 160);
        Function<Price, Campaign.Builder> at =
                price -> campaign().wheel(Wheel.named("shop", MISS).price(price));

        for (Price other : List.of(plain.forSpins(10, 15), plain.fromSpin(2, 1), plain.risesBy(100))) {
            assertThat(review(at.apply(plain), at.apply(other)).warnings())
                    .singleElement()
                    .asString()
                    .startsWith("The price of an order of 100 spins in 'gem' on wheel 'shop' was 16000, and is now");
        }
    }

    @Test
    void aSparkARampOrAFeaturedGuaranteeThatMovesFarIsWarnedOf() {
        Function<Integer, Campaign.Builder> at = scale -> campaign()
                .wheel(blank("a", 1).unique(), blank("b", 1), blank("miss", 998))
                .pity(Pity.of("a", "b").rampFrom(5 * scale, 1).featured("a").featuredAfter(scale))
                .milestone(Milestone.at(20L * scale, Reward.asset("spark", 1)));

        assertThat(review(at.apply(10), at.apply(1)).warnings())
                .contains(
                        "The spin of the milestone that gives 1 spark was 200, and is now 20",
                        "The ramp's first spin of pity 'pity' was 50, and is now 5",
                        "The number of wins before a featured one under pity 'pity' was 10, and is now 1");
    }

    @Test
    void aLimitThatIsWrittenAmongTheAssetsIsWarnedOf() {
        Reward slip = Reward.bundle(List.of(Reward.asset("crown", 1), Reward.asset("stock", 100)));

        assertThat(node().review(campaign().wheel(Prize.of("crown", 1, slip)).build())
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("The assets of prize 'crown' include one called 'stock'");
    }

    @Test
    void ofManyChancesThatChangeTheTenLargestChangesAreNamed() {
        Campaign.Builder before = campaign()
                .wheel(IntStream.range(0, 500)
                        .mapToObj(n -> blank("p" + n, n == 400 ? 1 : 100))
                        .toList());
        Campaign.Builder after = campaign()
                .wheel(IntStream.range(0, 500)
                        .mapToObj(n -> blank("p" + n, n == 400 ? 1_000_000 : 100))
                        .toList());

        assertThat(review(before, after).warnings())
                .hasSize(11)
                .startsWith("The chance of prize 'p400' was 0.002%, and is now 95.2%")
                .endsWith("Further chances that double or halve: 490");
    }

    @Test
    void aNewEventShowsItsDatesCycleAndStock() {
        VersionReview review = node().review(campaign()
                .startsAt(NOW)
                .endsAt(IN_TWO_WEEKS)
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(3, ZoneId.of("Asia/Seoul"), LocalTime.of(5, 0))
                .wheel(Prize.of("phone", 1, Reward.asset("phone", 1)).stock(5).fallback("miss"), MISS)
                .build());

        assertThat(review.changedSettings())
                .containsExactly(
                        "The zone is Asia/Seoul",
                        "The reset time is 05:00",
                        "The start is 2030-02-01 09:00",
                        "The end is 2030-02-15 09:00",
                        "The cycle is 72h",
                        "The number of daily spins is 3",
                        "Prize 'phone': weight 1, reward 1 phone, stock 5, fallback miss");
        assertThat(review.warnings()).isEmpty();
    }

    @Test
    void aVersionThatClaimsLastYearIsToldWhenItWillDraw() {
        assertThat(review(campaign(), campaign().effectiveAt(Instant.parse("2029-02-01T00:00:00Z")))
                        .warnings())
                .containsExactly(
                        "Its effectiveAt has passed, so it draws from when it is published, and not from 2029-02-01T00:00:00Z");
    }

    private static Campaign.Builder campaign() {
        return Campaign.builder("wheel").wheel(MISS);
    }

    private static Campaign.Builder jackpot(int perThousand) {
        return campaign()
                .wheel(Prize.of("jackpot", perThousand, Reward.asset("gem", 500)), blank("miss", 1_000 - perThousand));
    }

    private static Campaign.Builder paying(long inChest, long atTarget) {
        return campaign()
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .chest(Prize.of("gems", 1, Reward.asset("gem", inChest)), blank("empty", 1))
                .wheel(Prize.of("step", 1, Reward.progress(1)))
                .target(10, Reward.asset("gem", atTarget))
                .milestone(Milestone.at(5, Reward.asset("frame", 1)));
    }

    private static Wheel banner(String name, long single, long ten, double percent) {
        return Wheel.named(
                        name,
                        blank(name + " hero", 1).tier("five"),
                        blank("dust", 1).tier("three"))
                .tiers(Tier.percent("five", percent), Tier.rest("three"))
                .price(Price.of("gem", single).forSpins(10, ten));
    }

    private static VersionReview review(Campaign.Builder live, Campaign.Builder next) {
        LuckyReward node = node();
        node.publish(live.build());
        return node.review(next.version(2).build());
    }

    private static LuckyReward node() {
        return LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
                .deadline(Duration.ofMinutes(1))
                .clock(() -> NOW)
                .build();
    }
}

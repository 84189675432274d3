package dev.luckyreward.internal.checks;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TierChecksTest {
    private static final Prize HERO = blank("hero", 1).tier("five");
    private static final Prize DUST = blank("dust", 1).tier("three");
    private static final Tier FIVE = Tier.of("five", 1);
    private static final Tier THREE = Tier.of("three", 9);
    private static final Wheel BOTH = Wheel.of(HERO, DUST);

    @Test
    void theBuilderAndAFileGiveTheSameTiersAndARuleCoversEveryPrizeBelowItsTier() {
        Campaign built = campaign(Wheel.of(HERO.tier("up"), blank("other", 1).tier("off"), DUST)
                        .tiers(
                                Tier.percent("five", 0.6),
                                Tier.rest("three"),
                                Tier.of("up", Chance.of(1, 3)).in("five"),
                                Tier.rest("off").in("five")))
                .cycle(Cycle.perPlayer(Duration.ofDays(1)))
                .chest(Wheel.of(blank("gift", 1).tier("any")).tiers(Tier.of("any", 1)))
                .pity(Pity.ofTier("five").guaranteedAt(90))
                .build();

        assertThat(built.wheel().tiers()).extracting(Tier::weight).containsExactly(3L, 497L, 1L, 2L);
        assertThat(built.pity().get(0).prizeIds()).containsExactly("hero", "other");
        assertThat(read("""
                id: a
                cycle: 1d
                chest: {tiers: {any: 1}, prizes: [{id: gift, tier: any, weight: 1}]}
                wheel:
                  tiers:
                    - {id: five, weight: 0.6%}
                    - {id: three, weight: rest}
                    - {id: up, tier: five, weight: 1/3}
                    - {id: off, tier: five, weight: rest}
                  prizes: [{id: hero, tier: up, weight: 1}, {id: other, tier: off, weight: 1}, {id: dust, tier: three, weight: 1}]
                pity: [{tier: five, guaranteedAt: 90}]
                """).definition()).isEqualTo(built.definition());
        assertThat(read(CampaignFile.toYaml(built)).definition()).isEqualTo(built.definition());
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                refused(
                        "prize 'dust' is in tier 'three', but the tiers of the wheel are [five]",
                        () -> campaign(BOTH.tiers(FIVE))),
                refused("prize 'hero' is in tier 'five', but the wheel has no tiers", () -> campaign(Wheel.of(HERO))),
                refused("tier 'five' is in tier 'top', but", () -> campaign(BOTH.tiers(FIVE.in("top"), THREE))),
                refused(
                        "prize 'miss' needs a tier",
                        () -> campaign(Wheel.of(HERO, blank("miss", 1)).tiers(FIVE))),
                refused(
                        "tier 'three' has a chance, but nothing is in it",
                        () -> campaign(Wheel.of(HERO).tiers(FIVE, THREE))),
                refused(
                        "tier 'three' has a chance, but every weight in it is zero",
                        () -> campaign(
                                Wheel.of(HERO, blank("dust", 0).tier("three")).tiers(FIVE, THREE))),
                refused("tier 'five' is inside itself", () -> campaign(BOTH.tiers(FIVE.in("five"), THREE))),
                refused(
                        "tier 'three' is inside itself",
                        () -> campaign(BOTH.tiers(FIVE.in("three"), THREE.in("five")))),
                refused("tier 't11' is inside itself, or more than 10 tiers deep", () -> nested(11)),
                refused("tier 'five' is repeated", () -> campaign(BOTH.tiers(FIVE, THREE, FIVE))),
                refused(
                        "every weight in the wheel is zero",
                        () -> campaign(Wheel.of(HERO).tiers(Tier.of("five", 0)))),
                refused(
                        "the weight of tier 'five' must be at least 0",
                        () -> campaign(BOTH.tiers(Tier.of("five", -1), THREE))),
                refused(
                        "tier 'three' overflows",
                        () -> campaign(BOTH.tiers(Tier.of("five", 1_000_000_000_000L), THREE))),
                refused(
                        "a box, which cannot have tiers",
                        () -> campaign(Wheel.of(HERO.copies(1)).tiers(FIVE))),
                refused(
                        "add up to 99%, not 100%",
                        () -> campaign(BOTH.tiers(Tier.percent("five", 1), Tier.percent("three", 98)))),
                refused(
                        "add up to 100.5%, which leaves no rest",
                        () -> campaign(BOTH.tiers(Tier.percent("five", 100.5), Tier.rest("three")))),
                refused(
                        "only one can take the rest",
                        () -> campaign(BOTH.tiers(Tier.rest("five"), Tier.rest("three")))),
                refused("chances cannot lie beside", () -> campaign(BOTH.tiers(Tier.percent("five", 1), THREE))),
                refused(
                        "chances cannot lie beside",
                        () -> campaign(
                                BOTH.tiers(FIVE, Tier.percent("three", 100).in("five")))),
                refused(
                        "no wheel has one in tier 'six'",
                        () -> campaign(BOTH.tiers(FIVE, THREE)).pity(Pity.ofTier("six"))),
                refused(
                        "so it must be in that tier on wheel 'vip' too",
                        () -> campaign(BOTH.tiers(FIVE, THREE))
                                .wheel(Wheel.named("vip", blank("hero", 1)))
                                .pity(Pity.ofTier("five"))),
                refused(
                        "but no other setting of a wheel",
                        () -> campaign(BOTH.tiers(FIVE, THREE))
                                .cycle(Cycle.perPlayer(Duration.ofDays(1)))
                                .chest(Wheel.of(blank("gift", 1)).fromAmount(5))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeInTiersIsRefusedWithItsCulpritNamed(String message, Supplier<Campaign.Builder> campaign) {
        assertThatExceptionOfType(InvalidCampaignException.class)
                .isThrownBy(() -> campaign.get().build())
                .withMessageContaining(message);
    }

    @Test
    void tenTiersCanLieInsideEachOther() {
        assertThatNoException().isThrownBy(nested(10)::build);
    }

    @Test
    void aMistakeInAFilesTiersHasItsPlace() {
        assertThat(catchThrowableOfType(InvalidCampaignException.class, () -> read("""
                id: a
                wheel:
                  tiers: {five: 1%, four: 9%, three: rest}
                  prizes: [{id: hero, tier: fvie, weight: 1}, {id: dust, tier: three, weight: 1}, {id: b, tier: five, weight: 1}]
                pity: [{tier: four}]
                """))
                        .mistakes())
                .containsExactly(
                        "a.yaml:3:27: tier 'four' has a chance, but nothing is in it",
                        "a.yaml:4:29: prize 'hero' is in tier 'fvie', but the tiers of the wheel are [five, four, three]",
                        "a.yaml:5:15: pity for tier 'four' covers no prize: no wheel has one in tier 'four'");
    }

    @Test
    void aWheelThatNeverEndsIsJudgedByTheChancesOfItsTiersAndNotByItsPrizesWeights() {
        Wheel prizes = Wheel.of(
                Prize.of("again", 1, Reward.spins(2)).tier("three"),
                blank("hero", 1_000).tier("five"));

        assertThatExceptionOfType(InvalidCampaignException.class)
                .isThrownBy(campaign(prizes.tiers(FIVE, THREE))::build)
                .withMessageContaining("1.800 spins per spin");
    }

    @Test
    void aPrizeInATierWithNoChanceIsWarnedOfUnlessPityReachesIt() {
        Campaign.Builder builder = campaign(BOTH.tiers(Tier.of("five", 0), THREE));

        assertThat(Forecast.of(builder.build()).warnings())
                .containsExactly("No one can win prize 'hero' on the wheel, because its tier has no chance");
        assertThat(Forecast.of(builder.pity(Pity.ofTier("five").guaranteedAt(9)).build())
                        .warnings())
                .isEmpty();
    }

    private static Campaign.Builder nested(int depth) {
        return campaign(Wheel.of(HERO.tier("t" + depth))
                .tiers(IntStream.rangeClosed(1, depth)
                        .mapToObj(i ->
                                i == 1 ? Tier.of("t1", 1) : Tier.of("t" + i, 1).in("t" + (i - 1)))
                        .toList()));
    }

    private static Arguments refused(String message, Supplier<Campaign.Builder> campaign) {
        return arguments(message, campaign);
    }

    private static Campaign.Builder campaign(Wheel wheel) {
        return Campaign.builder("a").wheel(wheel);
    }

    private static Campaign read(String text) {
        return CampaignFile.read("a.yaml", Map.of("a.yaml", text.getBytes(StandardCharsets.UTF_8)));
    }
}

package dev.luckyreward.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Changes;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A banner from its file to its stored form, review and disclosure. */
class BannerFileTest {
    private static final String FILE = """
            id: gacha
            zone: Asia/Seoul
            wheels:
              - named: summer
                startsAt: 2030-06-01 05:00
                endsAt: 2030-07-01 05:00
                tiers: {five: 1%, three: rest}
                prizes:
                  - {id: hero, tier: five, weight: 1, assets: {hero: 1}}
                  - {id: dust, tier: three, weight: 1}
                prices:
                  - {asset: gem, amount: 160, forSpins: {10: 1500}, firstOfDay: 80}
                  - {asset: ticket, amount: 1, risesBy: 2, fromSpin: {5: 9}}
                pity:
                  - {tier: five, guaranteedAt: 200}
                milestones:
                  - {at: 100, assets: {spark: 1}}
            """;

    @Test
    void aFileSaysWhatTheBuilderDoesAndSurvivesBeingStoredAndWritten() {
        Campaign campaign = read(FILE);
        Wheel summer = campaign.wheel();

        assertThat(summer)
                .isEqualTo(Wheel.named("summer", summer.prizes())
                        .tiers(summer.tiers())
                        .startsAt(Instant.parse("2030-05-31T20:00:00Z"))
                        .endsAt(Instant.parse("2030-06-30T20:00:00Z"))
                        .price(Price.of("gem", 160).forSpins(10, 1_500).firstOfDay(80))
                        .price(Price.of("ticket", 1).risesBy(2).fromSpin(5, 9))
                        .pity(Pity.ofTier("five").guaranteedAt(200))
                        .milestone(Milestone.at(100, Reward.asset("spark", 1))));
        assertThat(Campaign.fromDefinition("gacha", 1, campaign.definition()).wheel())
                .isEqualTo(summer);
        assertThat(read(CampaignWriter.yaml(campaign)).definition()).isEqualTo(campaign.definition());
    }

    @Test
    void aDailyPriceWithNoZoneIsNamedAsWhatNeedsOne() {
        assertThatThrownBy(() -> read("""
                        id: gacha
                        wheel:
                          prices: [{asset: gem, amount: 160, firstOfDay: 80}]
                          prizes: [{id: dust, weight: 1}]
                        """)).hasMessageContainingAll("firstOfDay", "needs a 'zone'");
    }

    @Test
    void aMistakeInAPriceOrARuleIsGivenItsLine() {
        assertThatThrownBy(() ->
                        read(FILE.replace("risesBy: 2", "risesBy: -2").replace("{tier: five, g", "{tier: six, g")))
                .hasMessageContainingAll(
                        "gacha.yaml:13",
                        "the rise of the price in 'ticket' of wheel 'summer'",
                        "gacha.yaml:15",
                        "pity 'summer/pity' covers no prize");
        assertThatThrownBy(() -> read(FILE.replace("{10: 1500}", "{ten: 1500}")))
                .hasMessageContainingAll("gacha.yaml:12", "'ten'");
    }

    @Test
    void aReviewSaysWhichPriceOrDateChanged() {
        Campaign next = read(FILE.replace("amount: 160", "amount: 170")
                .replace("1500", "1600")
                .replace("07-01", "07-08"));

        assertThat(Changes.between(read(FILE), next))
                .containsExactly(
                        "The end of wheel 'summer' was 2030-07-01 05:00, and is now 2030-07-08 05:00",
                        "The amount of the price in 'gem' in wheel 'summer' was 160, and is now 170",
                        "The amount for a pack '10' of the price in 'gem' in wheel 'summer' was 1500, and is now 1600");
    }

    @Test
    void theDisclosureStatesABannersOwnRulesPricesAndDatesInEachLanguage() {
        Forecast forecast = Forecast.of(read(FILE));
        String own = " This counts only the spins on this wheel, and does not carry over to another.";

        assertThat(forecast.disclosure(Locale.ENGLISH))
                .contains(
                        "spin 200 is certain to draw it." + own,
                        "Spin 100 also gives 1 spark." + own,
                        "A spin costs 160 gem. 10 spins bought together cost 1500 gem. The first spin bought this way each day, outside a pack, costs 80 gem.",
                        "A spin costs 1 ticket. Each further spin costs 2 ticket more than the one before. From spin 5 on, each costs 9 ticket."
                                + own,
                        "The player pays any one of these prices.",
                        "This wheel closes at 2030-07-01 05:00 (Asia/Seoul).");
        assertThat(Stream.of(Locale.KOREAN, Locale.JAPANESE, Locale.SIMPLIFIED_CHINESE, Locale.TRADITIONAL_CHINESE))
                .allSatisfy(locale -> assertThat(forecast.disclosure(locale))
                        .contains("1500", "2030-07-01 05:00 (Asia/Seoul)")
                        .doesNotContain("spin", "wheel", "price"));
    }

    private static Campaign read(String text) {
        return CampaignFile.read("gacha.yaml", Map.of("gacha.yaml", text.getBytes(UTF_8)));
    }
}

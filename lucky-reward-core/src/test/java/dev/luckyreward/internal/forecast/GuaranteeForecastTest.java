package dev.luckyreward.internal.forecast;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Wheel;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One spin in two wins a top prize: hero, staff or other, the last as likely as the first two together. */
class GuaranteeForecastTest {
    private static final Pity TOP = Pity.of("hero", "staff", "other").named("top");
    private static final Pity PATH = TOP.featured("hero", "staff").playerChooses();

    @Test
    void whatComesOnlyOnceCountsForANewPlayerAndNotInTheLongRun() {
        Forecast forecast = forecast(
                Pity.of("hero").guaranteedAt(2).once(),
                TOP.featured("staff").featuredAfter(0).featuredFrom(1));

        assertThat(forecast.spinsToWin("hero").worstCase()).hasValue(2);
        assertThat(forecast.longRunRate("hero")).isCloseTo(0.125, within(1e-12));
        assertThat(forecast.longRunRate("staff")).isCloseTo(0.125, within(1e-12));
    }

    /** A featured win takes 1 + 3/4 + 9/16 top wins. */
    @Test
    void aFeaturedPrizeAfterTwoLossesHasItsExactRate() {
        assertThat(forecast(TOP.featured("hero").featuredAfter(2)).longRunRate("hero"))
                .isCloseTo(0.5 * 16 / 37, within(1e-12));
    }

    /** A chosen prize takes 1 + 3/4 top wins. */
    @Test
    void theRatesAreForThePrizeThatThePlayerChose() {
        Forecast forecast = forecast(PATH);

        assertThat(forecast.longRunRate("staff")).isCloseTo(0.125, within(1e-12));
        assertThat(forecast.choosing("staff").longRunRate("staff")).isCloseTo(0.5 / 1.75, within(1e-12));
        assertThat(forecast.choosing("staff").longRunRate("hero")).isCloseTo(0.125 / 1.75, within(1e-12));
        assertThat(forecast.spinsToWin("staff").mean()).isCloseTo(3.5, within(1e-9));
        assertThat(forecast.choosing("hero").spinsToWin("staff").mean()).isGreaterThan(8);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> forecast.choosing("other"))
                .withMessageContaining("'other'");
    }

    @Test
    void aBannersSparkOverTwoRulesOfTheCampaignIsForecastExactly() {
        Pity five = Pity.of("hero", "other").named("five").guaranteedAt(90).rampFrom(74, 600);
        Pity four = Pity.of("rare", "sword")
                .named("four")
                .guaranteedAt(10)
                .rampFrom(9, 5_100)
                .featured("sword");
        Wheel banner = Wheel.named(
                        "summer",
                        blank("hero", 30),
                        blank("other", 30),
                        blank("sword", 255),
                        blank("rare", 255),
                        blank("dust", 9_430))
                .pity(Pity.of("hero").named("spark").guaranteedAt(150));
        Campaign.Builder campaign = Campaign.builder("banners")
                .wheel(banner)
                .pity(five.featured("hero").featuredAfter(2));
        double withoutFour = Forecast.of(campaign.build()).spinsToWin("hero").mean();

        SpinsNeeded needed = Forecast.of(campaign.pity(four).build()).spinsToWin("hero");

        assertThat(needed.simulatedPlayers()).isZero();
        assertThat(needed.worstCase()).hasValue(150);
        assertThat(needed.mean()).isCloseTo(withoutFour, within(1e-9));
    }

    @Test
    void theDisclosureStatesEachGuarantee() {
        String page = forecast(
                        Pity.of("hero").named("spark").guaranteedAt(200).once(),
                        PATH.named("path").featuredAfter(2),
                        TOP.featured("hero").featuredAfter(0).featuredFrom(151))
                .disclosure();

        assertThat(page)
                .contains("spin 200 is certain to draw it. This rule ends at the player's first win of its prizes.\n")
                .contains("This rule covers hero or staff or other. The player can choose one of hero or staff.")
                .contains("After 2 wins in a row among these that are not the chosen prize, the next one is")
                .contains("do not shrink it. From spin 151 on, a player who has yet to win hero gets it")
                .contains("acts only when it gives them a higher chance than they would have without it");
    }

    private static Forecast forecast(Pity... rules) {
        Campaign.Builder builder = Campaign.builder("banner")
                .wheel(blank("hero", 1), blank("staff", 1), blank("other", 2), blank("dust", 4));
        Stream.of(rules).forEach(builder::pity);
        return Forecast.of(builder.build());
    }
}

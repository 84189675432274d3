package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.TestSite.MARKUP;
import static dev.luckyreward.gameserver.TestSite.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OperatorPageTest extends PageTest {
    @Test
    void aWrongTokenShowsNothing() {
        signIn("wrong");

        browser.sees("#notice", "token is missing or wrong");
        assertThat(browser.find("#desk").isDisplayed()).isFalse();
        assertThat(browser.count("#rates li, #stock li")).isZero();
    }

    @Test
    void anOperatorGrantsAndRevokesForAPlayerWithA64BitId() {
        long uid = 9_007_199_254_740_993L;
        signIn(TOKEN);
        lookUp(uid);
        browser.type("#key", "ticket-1");
        browser.type("#count", "5");

        browser.click("#grant");
        browser.sees("#timeline", "Grant", "+5", "ticket-1");
        assertThat(site.engine.status(uid).keptSpins()).isEqualTo(5);

        browser.click("#revoke");
        browser.sees("#timeline", "Revoke", "−5");
        assertThat(site.engine.status(uid).keptSpins()).isZero();
    }

    @Test
    void anOperatorReadsTheFiguresPausesRedrivesAndReconciles() {
        site.play("crown", "step");
        site.parkPayouts("wallet is down");
        signIn(TOKEN);
        browser.sees("#stock", "crown", "99");
        browser.sees("#rates li:nth-child(5)", "crown", "50.0% vs 2.9%");
        assertThat(browser.find("#rates li:nth-child(5) .observed").getSize().getWidth())
                .isPositive();

        browser.click("#pause");
        browser.sees("#state", "Paused");
        site.player.post("spin").fails(409, "CAMPAIGN_PAUSED");
        browser.click("#pause");
        browser.sees("#state", "Open");

        browser.sees("#parked", "1 crown");
        browser.click("#parked button");
        browser.sees("#backlog", "1 pending", "0 parked");

        browser.click("#reconcile");
        browser.sees("#books", "The books balance", "crown");
    }

    @Test
    void markupInAPrizeIdASourceAndAGrantReasonStaysText() {
        site.publishStockOfOne(MARKUP);
        site.nextPrizes(MARKUP);
        site.player.with("X-Source", "<b>source</b>").post("open-chest").ok();
        site.parkPayouts("<b>error</b>");
        signIn(TOKEN);
        lookUp(TestSite.UID);
        browser.type("#key", "<b>key</b>");
        browser.type("#reason", "<b>reason</b>");

        browser.click("#grant");

        browser.sees("#timeline", MARKUP, "<b>source</b>", "<b>key</b>", "<b>reason</b>");
        browser.sees("#stock", MARKUP);
        browser.sees("#rates", MARKUP);
        browser.sees("#parked", MARKUP);
        assertThat(browser.count("main b, main img")).isZero();
    }

    private void signIn(String token) {
        browser.open(site.address().resolve("/operator.html"));
        browser.type("#token", token);
        browser.click("#enter");
    }

    private void lookUp(long uid) {
        Client.eventually().until(() -> browser.find("#desk").isDisplayed());
        browser.type("#uid", Long.toString(uid));
        browser.click("#find");
        browser.sees("#timeline", Long.toString(uid));
    }
}

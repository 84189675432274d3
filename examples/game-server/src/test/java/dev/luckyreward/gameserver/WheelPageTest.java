package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.PATIENCE;
import static dev.luckyreward.gameserver.Client.eventually;
import static dev.luckyreward.gameserver.TestSite.MARKUP;
import static dev.luckyreward.gameserver.TestSite.UID;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.campaign.Prize;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WheelPageTest extends PageTest {
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
    }

    @Test
    void aPlayerWithA64BitIdOpensTheChestAndTheWheelTurnsToThePrize() {
        site.nextPrizes("flying-start", "gems");
        open(9_007_199_254_740_993L, "Open the chest");
        browser.sees("#chest-odds", "flying-start", "10%");
        browser.click("#play");
        browser.sees("#amount", "7,000");
        browser.sees("#odds", "jackpot", "2%", "1/50");

        browser.reduceMotion(false);
        browser.click("#play");
        eventually().until(() -> site.engine.records(9_007_199_254_740_993L, 5).size() == 2);
        site.deliverPayouts();

        browser.sees("#message", "You won 5 gems");
        assertThat(prizeUnderThePointer()).isEqualTo("gems");
        browser.sees("#spins", "2");
        browser.sees("#wallet", "5 gems");
    }

    @Test
    void theWheelStopsOnEachPrizeThatTheServerDrawsAndTheHistoryPagesThroughThem() {
        site.engine.grant(UID, Grant.kept("order", 8));
        openReadyToSpin();
        for (Prize prize : DemoCampaign.create().wheel().prizes()) {
            site.nextPrizes(prize.id());
            browser.click("#play");
            browser.sees("#history li", prize.id());
            assertThat(prizeUnderThePointer()).isEqualTo(prize.id());
        }
        assertThat(browser.count("#history li")).isEqualTo(5);

        browser.click("#older");

        browser.sees("#history li:last-child", "flying-start");
        assertThat(browser.count("#history li")).isEqualTo(9);
    }

    @Test
    void theButtonIsDisabledUntilTheReplyAndADoubleClickSpendsOneSpin() {
        openReadyToSpin("step");
        holdReplies();

        browser.doubleClick("#play");
        eventually().until(() -> site.spinsLeft() <= 2);
        assertThat(browser.find("#play").isEnabled()).isFalse();
        browser.find("#play").click();
        release();

        assertOneSpinShown("step");
    }

    @Test
    void aReplyDroppedAfterTheCommitIsFoundInTheRecords() {
        openReadyToSpin("crown");
        site.afterSpin = TestSite::hangUp;

        browser.click("#play");

        assertOneSpinShown("crown");
        browser.sees("#message", "The reply was lost");
    }

    @Test
    void aTimeOutIsFollowedByReadsAndNoSecondSpin() {
        openReadyToSpin("leap");
        holdReplies();
        browser.run("""
                const real = AbortSignal.timeout;
                window.timer = new AbortController();
                AbortSignal.timeout = () => { AbortSignal.timeout = real; return timer.signal; };""");
        browser.click("#play");
        eventually().until(() -> site.spinsLeft() == 2);

        browser.run("timer.abort()");

        assertOneSpinShown("leap");
    }

    @Test
    void anUnknownOutcomeWithNoRecordIsLeftToThePlayer() {
        openReadyToSpin();
        site.beforeSpin = ctx -> {
            throw new OutcomeUnknownException(List.of(), new Exception("on purpose"));
        };

        browser.click("#play");

        browser.sees("#message", "no new prize");
        assertThat(browser.find("#play").isEnabled()).isTrue();
        assertThat(site.spinRequests).hasValue(1);
    }

    @Test
    void whileTheServerIsAwayTheButtonOnlyChecks() {
        openReadyToSpin("coins");
        site.afterSpin = ctx -> {
            site.beforeRequest = TestSite::hangUp;
            TestSite.hangUp(ctx);
        };
        browser.click("#play");
        browser.sees("#play", "Check again");

        site.beforeRequest = ctx -> {};
        browser.click("#play");

        assertOneSpinShown("coins");
    }

    @Test
    void aRefusalIsShownWithTheStateBehindIt() {
        openReadyToSpin();
        site.engine.operator().pause();

        browser.click("#play");

        browser.sees("#play", "Paused");
        browser.sees("#message", "No spin was spent");
        assertThat(browser.find("#play").isEnabled()).isFalse();
    }

    @Test
    void markupInAPrizeIdAnAssetAndASourceStaysText() {
        site.publishStockOfOne(MARKUP);
        site.nextPrizes("miss", MARKUP);
        site.player.with("X-Source", "<b>source</b>").post("open-chest").ok();
        open(UID, "Spin");

        browser.click("#play");

        browser.sees("#history", MARKUP, "<b>source</b>");
        browser.sees("#message", MARKUP);
        browser.sees("#odds", MARKUP, "sold out");
        assertThat(browser.count("main b, main img")).isZero();
    }

    private void open(long uid, String label) {
        browser.open(site.address().resolve("/?player=" + uid));
        browser.sees("#play", label);
    }

    private void openReadyToSpin(String... nextPrizes) {
        site.play();
        site.nextPrizes(nextPrizes);
        open(UID, "Spin");
    }

    private void holdReplies() {
        site.afterSpin = ctx -> released.get(PATIENCE.toSeconds() * 2, SECONDS);
    }

    private void assertOneSpinShown(String prizeId) {
        browser.sees("#message", "You won");
        eventually().until(() -> browser.find("#play").isEnabled());
        assertThat(site.spinRequests).hasValue(1);
        assertThat(browser.text("#spins")).isEqualTo("2");
        assertThat(browser.text("#history li")).contains(prizeId);
        assertThat(prizeUnderThePointer()).isEqualTo(prizeId);
    }

    /** Asks the browser what is painted just below the pointer's tip. */
    private Object prizeUnderThePointer() {
        return browser.run("""
                const tip = document.getElementById('pointer').getBoundingClientRect();
                return document.elementsFromPoint(tip.x + tip.width / 2, tip.bottom + 4)
                    .map((node) => node.closest('[data-prize]')).find(Boolean).dataset.prize;""");
    }
}

package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.PATIENCE;
import static dev.luckyreward.gameserver.Client.eventually;
import static dev.luckyreward.gameserver.Recipes.prize;
import static dev.luckyreward.gameserver.TestSite.MARKUP;
import static dev.luckyreward.gameserver.TestSite.START;
import static dev.luckyreward.gameserver.TestSite.UID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.Order;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WheelPageTest extends PageTest {
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
    }

    @AfterEach
    void resetTheScreen() {
        if (browser != null) {
            browser.devTools("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void aPlayerWithA64BitIdTapsTheChestAndTheWheelTurnsToThePrize() {
        long uid = 9_007_199_254_740_993L;
        site.nextPrizes("flying-start", "gems");
        open("player=" + uid, "Open the chest");
        browser.sees("#chest-odds", "7,000 points", "10%");
        browser.click("#chest");
        browser.sees("#amount", "7,000");

        holdTheWheel();
        tap("#play");
        finishTheTurn();

        browser.sees("#message", "You won 5 gems");
        assertThat(prizeUnderThePointer()).isEqualTo("gems");
        assertThat(site.engine.records(uid, 5)).hasSize(2);
    }

    @Test
    void theWheelStopsOnEachPrizeAndThePageUsesNoneOfOurWords() {
        site.engine.grant(UID, Grant.kept("order", 8));
        openReadyToSpin();
        for (Prize prize : DemoCampaign.create().wheel().prizes()) {
            site.nextPrizes(prize.id());
            tap("#play");
            waitUntilReady();
            assertThat(prizeUnderThePointer()).isEqualTo(prize.id());
        }
        browser.click("#older");

        browser.sees("#history li:last-child", "7,000 points", "From the chest");
        assertThat(browser.text("main")).doesNotContain("stride", "flying-start", "kept", "daily", "web");
    }

    @Test
    void aPlayerChoosesAnEventAndAWheelAndEarnsAMilestone() {
        site.events.publish(Recipes.daily().build());
        open("player=42", "Open the chest");
        browser.click("#events a[href*=daily]");
        browser.sees("#odds", "Purse", "👛", "50 coins", "75%");
        browser.sees("#ahead", "20 gems", "Bonus in 2 spins");

        browser.click("#wheels a[href*=gold]");
        browser.sees("#odds", "Treasure");
        tap("#play");
        browser.sees("#ahead", "Bonus in 1 spin");
        tap("#play");

        browser.sees("#message", "You won Treasure (500 coins)!", "Bonus: 20 gems");
    }

    @Test
    void aBannerOfThirtyPrizesShowsItsTiersOnTheWheelAndInItsOdds() {
        useScreen(375, 553);
        openTheBanner(0);

        browser.sees("#ahead", "Dawn Knight or one of 4 others", "Silver sword or one of 8 others or better");
        browser.sees("#odds", "Legendary", "0.6%", "Rare", "5.1%", "Dawn Knight", "0.3%", "Unicorn", "0.075%");
        assertThat(browser.count("#odds .prize")).isEqualTo(30);
        assertThat(wheelText("")).contains("Legendary", "Rare", "Common");
        assertThat(smallestText(".segment text")).isGreaterThan(10);
        site.nextPrizes("shield").nextPrizes(times(9, "key"));
        tap("#play-many");
        browser.sees("#haul .rare", "Shield");
        assertThat(browser.count("#haul .rare")).isOne();
    }

    @Test
    void thirtyPrizesOfOneChanceAreLegibleAndNoneIsGold() {
        useScreen(375, 553);
        List<Prize> prizes = IntStream.range(0, 30)
                .mapToObj(i -> prize("p" + i, 1, Reward.asset("toy" + i, 1), "Toy " + i, "🧸"))
                .toList();
        site.events
                .publish(Campaign.builder("toys").wheel(Wheel.named("", prizes)).build())
                .grant(UID, Grant.kept("order", 11));
        open("player=42&event=toys", "Spin");
        assertThat(wheelText("")).contains("Toy 0", "23 more");
        assertThat(smallestText(".segment text")).isGreaterThan(10);

        site.nextPrizes("p29");
        tap("#play");
        browser.sees("#message", "You won Toy 29");
        assertThat(prizeUnderThePointer()).isEqualTo("p29");
        tap("#play-many");

        browser.sees("#message", "Your 10 spins");
        assertThat(browser.count("#haul .rare")).isZero();
    }

    @Test
    void nearAGuaranteeTheBestPrizeOfATenPullIsCelebrated() {
        openTheBanner(88);
        site.nextPrizes("rare", "hero").nextPrizes(times(8, "common"));

        tap("#play-many");

        browser.sees("#message", "Your 10 spins");
        assertThat(prizeUnderThePointer()).isEqualTo("hero");
        assertThat(browser.text("#haul .best")).contains("Dawn Knight");
        assertThat(browser.count("#haul .rare")).isEqualTo(2);
        assertThat(browser.text("#message")).contains("Dawn Knight");
    }

    @Test
    void whenTheFirstPullIsGuaranteedTheOtherNineDoNotGlow() {
        openTheBanner(89);
        site.nextPrizes("hero").nextPrizes(times(8, "common")).nextPrizes("rare");

        tap("#play-many");

        browser.sees("#message", "Your 10 spins");
        assertThat(browser.count("#haul .rare")).isEqualTo(2);
        assertThat(browser.text("#haul .rare")).contains("Dawn Knight");
    }

    @ParameterizedTest
    @CsvSource({"375, 553", "640, 320"})
    void onASmallPhoneATenPullIsReadable(int width, int height) {
        useScreen(width, height);
        openTheBanner(0);
        site.nextPrizes("rare", "hero", "mushroom", "coins").nextPrizes(times(6, "common"));

        tap("#play-many");

        browser.sees("#message", "Your 10 spins");
        assertThat(smallestText("#haul strong, #haul small")).isGreaterThanOrEqualTo(12);
        assertThat(browser.run("""
                return [...document.querySelectorAll('#haul li, #haul div')]
                    .filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).length""")).as("clipped cards").isEqualTo(0L);
        assertInView("#haul li", "#haul li:last-child", "#message", "#play");
    }

    @Test
    void thePageSaysThatAWinRefilledTheBox() {
        publishRecipe("box");
        site.nextPrizes("coins", "skin");
        open("player=42&event=box", "Spin");
        tap("#play");
        browser.sees("#box-count", "7 of 8 left");
        assertThat(browser.text("#message")).doesNotContain("refilled");

        tap("#play");

        browser.sees("#box-count", "8 of 8 left");
        assertThat(browser.text("#message")).contains("You won Dragon skin", "Your box was refilled");
        assertThat(prizeUnderThePointer()).isEqualTo("skin");
    }

    @Test
    void theWheelStopsOnWhatWasWonThoughAVersionHasJustChangedIt() {
        IntFunction<Campaign> coins = version -> Campaign.builder("coins")
                .version(version)
                .dailySpins(3, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .wheel(
                        Prize.of("coins", 1, Reward.asset("coin", version == 1 ? 500 : 5)),
                        Prize.of("miss", 1, Reward.nothing()))
                .build();
        site.events.publish(coins.apply(1));
        open("player=42&event=coins", "Spin");
        site.beforeSpin = ctx -> site.events.publish(coins.apply(2));
        site.nextPrizes("coins");
        holdTheWheel();

        tap("#play");

        eventually().until(() -> (Boolean) browser.run("return 'turn' in window"));
        assertThat(wheelText("")).contains("5 coins").doesNotContain("500");
        finishTheTurn();
        browser.sees("#message", "You won 5 coins", "The prizes have just changed");
        assertThat(prizeUnderThePointer()).isEqualTo("coins");
        assertThat(wheelText(".won")).contains("5 coins");
    }

    @Test
    void aPlayerBuysPullsAtThePricesShownUntilTheWalletRunsShort() {
        SpinEngine summon = openTheSummonWith(1_600);
        browser.sees("#play", "80 gems");
        browser.sees("#play-many", "Buy 10 spins", "1,500 gems");

        tap("#play");
        browser.sees("#play", "160 gems");
        tap("#play-many");
        browser.sees("#money", "You have 20 gems");
        tap("#play");

        browser.sees("#message", "Not enough in your wallet", "160 gems");
        assertThat(summon.records(UID, 20)).hasSize(11);
        waitUntilReady();
        browser.click("#top-up");
        browser.sees("#money", "1,620 gems");
    }

    @Test
    void aPlayerWithATicketAndNoGemsPaysWithTheTicket() {
        site.wallet.credit(UID, "won", "ticket", 1);
        openTheSummonWith(5);
        browser.sees("#play", "1 ticket");

        tap("#play");

        browser.sees("#wallet", "0 tickets", "5 gems");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aPurchaseCostsNothingIfTheVersionOrThePriceThatThePlayerSawHasChanged(boolean version) {
        SpinEngine summon = openTheSummonWith(1_000);
        String next = CampaignFile.toYaml(Recipes.file("summon")).replace("version: 1", "version: 2");
        site.beforeSpin = ctx -> {
            if (version) {
                site.events.publish(CampaignFile.read("a.yaml", Map.of("a.yaml", next.getBytes(UTF_8))));
            } else {
                summon.purchase(UID, "another tab", Order.of("first of the day", 1));
            }
        };

        tap("#play");

        browser.sees("#message", "The offer has changed");
        assertThat(gems()).isEqualTo(version ? 1_000 : 920);
    }

    @Test
    void aPurchaseWhoseReplyIsLostIsSentAgainAndChargedOnce() {
        SpinEngine summon = openTheSummonWith(1_000);
        site.nextPrizes("shield");
        site.afterSpin = ctx -> {
            site.afterSpin = again -> {};
            TestSite.hangUp(ctx);
        };

        tap("#play");

        browser.sees("#message", "You won Shield");
        assertThat(site.spinRequests).hasValue(2);
        assertThat(summon.records(UID, 5)).hasSize(1);
        assertThat(gems()).isEqualTo(920);
    }

    @Test
    void aPlayerChoosesTheFeaturedPrizeAndIsOwedItAfterALoss() {
        openTheSummonWith(1_000);
        browser.sees("#choice-note", "Choose the one");

        browser.click("#choices [value=genie]");
        browser.sees("#choices [aria-pressed=true]:focus", "Genie");
        site.nextPrizes("hero");
        tap("#play");

        browser.sees("#choice-note", "Genie is your next top prize", "starts that count again");
        assertThat(browser.text("#ahead")).contains("Genie").doesNotContain("Mermaid");
    }

    @Test
    void aCollectionSellsOnlyWhatIsLeftAndAWheelThatHasEndedSellsNothing() {
        Price price = Price.of("gem", 10);
        site.events.publish(Campaign.builder("sets")
                .wheel(Wheel.named("old", Prize.of("a", 1, Reward.nothing()))
                        .price(price)
                        .endsAt(START))
                .wheel(Wheel.named(
                                "pets",
                                Prize.of("cat", 1, Reward.asset("cat", 1)).unique(),
                                Prize.of("dog", 1, Reward.asset("dog", 1)).unique())
                        .price(price)
                        .milestone(Milestone.every(2, Reward.asset("coin", 7))))
                .build());
        site.wallet.credit(UID, "start", "gem", 100);
        open("player=42&event=sets", "Buy 1 spin");
        browser.sees("#play-many", "Buy 2 spins", "20 gems");
        browser.sees("#ahead", "7 coins", "Bonus in 2 spins");

        tap("#play-many");

        browser.sees("#play", "All yours");
        browser.sees("#odds", "You have it");
        open("player=42&event=sets&wheel=old", "Ended");
        assertThat(canTap("#play")).isFalse();
    }

    @Test
    void showOlderByKeyboardKeepsTheFocusInView() {
        useScreen(375, 553);
        openWithHistoryOf(25);

        for (long rows : List.of(20L, 25L)) {
            browser.run("document.getElementById('older').focus()");
            pressEnter(false);
            eventually().until(() -> browser.count("#history li") == rows);
            assertThat(browser.count("main :focus")).isOne();
            assertInView("main :focus");
        }
    }

    @Test
    void theTenPullButtonGoesWithTheLastSpinsAndHandsOnTheFocus() {
        openReadyToSpin("step", "step", "step");
        browser.run("document.getElementById('play-many').focus()");

        pressEnter(false);

        browser.sees("#play", "No spins left");
        eventually().until(() -> !browser.find("#play-many").isDisplayed());
        assertThat(browser.count("#play:focus")).isOne();
    }

    @Test
    void aTenPullIsOneRequestAndCountsTowardsTheGuarantee() {
        site.events.publish(Recipes.banner().build()).grant(UID, Grant.kept("order", 12));
        site.nextPrizes("common", "common", "other").nextPrizes(times(7, "common"));
        open("player=42&event=banner", "Spin");
        browser.sees("#ahead", "Fire Queen or Old Knight", "Guaranteed within 90 spins");

        tap("#play-many");

        browser.sees("#ahead", "Fire Queen", "Guaranteed within 83 spins");
        assertThat(browser.text("#ahead")).doesNotContain("Old Knight");
        assertThat(browser.count("#haul li")).isEqualTo(10);
        assertThat(browser.text("#haul .rare")).contains("Old Knight");
        assertThat(site.spinRequests).hasValue(1);
        browser.sees("#play-many", "×2");
    }

    @Test
    void nothingIsPromisedThatWillNotCome() {
        site.events
                .publish(Campaign.builder("last")
                        .dailySpins(0, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                        .wheel(
                                Prize.of("car", 1, Reward.asset("car", 1))
                                        .stock(1)
                                        .fallback("miss"),
                                Prize.of("miss", 9, Reward.nothing()))
                        .pity(Pity.of("car").guaranteedAt(5))
                        .build())
                .grant(UID, Grant.kept("order", 1));
        site.nextPrizes("car");
        open("player=42&event=last", "Spin");
        browser.sees("#ahead", "Guaranteed within 5 spins");

        tap("#play");

        browser.sees("#odds", "Sold out");
        assertThat(browser.text("main")).doesNotContain("Guaranteed", "Next free spin");
    }

    @Test
    void aBoxEmpties() {
        site.events.publish(Recipes.box().build());
        site.nextPrizes("pack");
        open("player=42&event=box", "Spin");
        browser.sees("#box-count", "3 of 3 left");

        tap("#play");
        browser.sees("#message", "You won Gift (100 coins + 5 gems)!");
        browser.sees("#box-count", "2 of 3 left");
        browser.sees("#next-spin", "in 4 h");
        tap("#play-many");

        browser.sees("#play", "Box empty");
        assertThat(browser.count("#haul li")).isEqualTo(2);
        assertThat(browser.count("#box .gone")).isEqualTo(3);
        assertThat(browser.text("#spins")).isEqualTo("2");
    }

    @Test
    void theResultStaysWhenAWinCrossesIntoANewStageWhoseWheelTheNextSpinUses() {
        openStages();
        browser.sees("#stages [aria-current=true]", "Stage 1");

        tap("#play");

        browser.sees("#stages [aria-current=true]", "Stage 2", "From 80 points");
        assertThat(wheelText(".won")).contains("Big step");
        browser.sees("#message", "You won Big step", "You reached a new stage");
        browser.sees("#odds", "Small step");
        holdTheWheel();
        tap("#play");
        assertThat(wheelText("")).contains("Small step").doesNotContain("Big step");
    }

    @Test
    void atTheGoalThePlayerHearsOfTheNextChestAndOfTheSpinsThatAreKept() {
        openStages().grant(UID, Grant.kept("order", 44));

        tap("#play-many");

        browser.sees("#message", "Goal! You get 1 coupon", "next chest comes in 3 days", "You keep 44 spins");
        assertThat(browser.text("#stage")).doesNotContain("Next free spin");
    }

    @Test
    void aWinShowsItsOwnFiguresWhenTheServerStopsAsTheWheelTurns() {
        openStages();
        site.afterSpin = ctx -> stopServer();

        tap("#play-many");

        browser.sees("#play", "Reconnecting");
        browser.sees("#message", "Goal! You get 1 coupon");
        assertThat(browser.text("#amount")).isEqualTo("100");
        assertThat(browser.text("#history li")).contains("Small step", "Goal: 1 coupon");
    }

    @Test
    void anOutageClearsByItselfAndNeverSpins() {
        openReadyToSpin("leap");
        site.afterSpin = ctx -> stopServer();
        tap("#play");
        browser.sees("#message", "You won 900 points", "cannot be reached");
        assertThat(browser.text("#spins")).isEqualTo("2");
        assertThat(browser.find("#odds").isDisplayed()).isFalse();
        browser.click("#play");

        startServer();

        waitUntilReady();
        assertThat(browser.text("#message")).doesNotContain("cannot be reached");
        assertThat(site.spinRequests).hasValue(1);
    }

    @Test
    void theMessageFollowsAPause() {
        openReadyToSpin();
        site.beforeSpin = ctx -> site.engine.operator().pause();

        tap("#play");
        browser.sees("#message", "paused", "cost nothing");
        open("player=42", "Paused");
        browser.sees("#message", "paused");
        site.engine.operator().resume();
        refresh();
        tap("#play");
        browser.sees("#message", "paused", "cost nothing");
        site.engine.operator().resume();
        refresh();

        waitUntilReady();
        assertThat(browser.text("#message").strip()).isEqualTo("Feeling lucky?");
    }

    @Test
    void theMessageFollowsAChestOpenedElsewhereAndTheEndOfTheRound() {
        open("player=42", "Open the chest");
        site.play();
        refresh();
        browser.sees("#play", "Spin");
        assertThat(browser.text("#message")).doesNotContain("chest");
        site.nextPrizes("gems");
        tap("#play");
        waitUntilReady();

        site.advance(Duration.ofDays(7));
        refresh();

        browser.sees("#play", "Open the chest");
        assertThat(browser.text("#message")).contains("chest").doesNotContain("You won");
    }

    @Test
    void aDoubleClickSpendsOneSpinAndSoDoesATapBeforeTheReply() {
        openReadyToSpin("step");
        site.afterSpin = ctx -> waitForRelease();

        browser.doubleClick("#play");
        eventually().until(() -> site.spinsLeft() <= 2);
        assertThat(canTap("#play")).isFalse();
        browser.click("#play-many");
        release();

        browser.sees("#message", "You won 200 points");
        assertOneSpinSpent();
    }

    @Test
    void theFocusStaysAndAHeldKeySpendsOneSpin() {
        openReadyToSpin("step");
        browser.run("document.getElementById('play').focus()");
        site.afterSpin = ctx -> waitForRelease();

        pressEnter(false);
        browser.sees("#message", "Good luck");
        assertThat(browser.count("#play:focus")).isOne();
        release();
        waitUntilReady();
        pressEnter(true);

        assertOneSpinSpent();
        site.nextPrizes("step", "step");
        for (int press = 0; press < 2; press++) {
            waitUntilReady();
            pressEnter(false);
        }
        browser.sees("#play", "No spins left");
        assertThat(browser.count("#play:focus")).isOne();
    }

    @Test
    void aReplyDroppedAfterTheCommitIsFoundInTheHistoryButTheButtonWaitsOutTheDeadline() {
        openReadyToSpin("crown");
        site.afterSpin = TestSite::hangUp;

        tap("#play");

        browser.sees("#history li", "1 crown");
        assertThat(canTap("#play")).isFalse();
        passTheDeadline();
        browser.sees("#message", "New in your history: 1 crown");
        assertOneSpinSpent();
    }

    @Test
    void aTimeOutIsFollowedByReadsAndNoSecondSpin() {
        openReadyToSpin("leap");
        site.afterSpin = ctx -> waitForRelease();
        browser.run("""
                const real = fetch;
                window.timer = new AbortController();
                fetch = (url, options) => real(url, options.body ? { ...options, signal: timer.signal } : options);""");
        tap("#play");
        eventually().until(() -> site.spinsLeft() == 2);

        browser.run("timer.abort()");

        passTheDeadline();
        browser.sees("#message", "New in your history: 900 points");
        assertOneSpinSpent();
    }

    @Test
    void anUnknownOutcomeWithNoRecordIsLeftToThePlayer() {
        openReadyToSpin();
        site.beforeSpin = ctx -> {
            throw new OutcomeUnknownException(List.of(), new Exception("on purpose"));
        };

        tap("#play");
        passTheDeadline();

        browser.sees("#message", "nothing new");
        waitUntilReady();
        assertThat(site.spinRequests).hasValue(1);
    }

    @Test
    void theWinOfAnotherTabIsNotAnnouncedAsThisOnes() {
        openReadyToSpin("jackpot");
        site.beforeSpin = ctx -> {
            site.engine.spin(UID, "another tab");
            stopServer();
            TestSite.hangUp(ctx);
            throw new UnavailableException("on purpose");
        };
        tap("#play");
        browser.sees("#message", "may have counted", "cannot be reached");

        passTheDeadline();
        startServer();

        browser.sees("#message", "New in your history: 200 gems, from this tap or from another screen");
        assertThat(browser.text("#message")).doesNotContain("You won");
        assertThat(browser.count("#wheel .won")).isZero();
        assertOneSpinSpent();
    }

    @Test
    void theWalletWaitsForTheWheel() {
        openReadyToSpin("step", "gems");
        tap("#play");
        waitUntilReady();
        CompletableFuture<Void> reading = new CompletableFuture<>();
        site.beforeRequest = ctx -> {
            if (ctx.path().equals("/api/wallet")) {
                reading.complete(null);
                waitForRelease();
            }
        };
        browser.run("""
                const real = Response.prototype.json;
                Response.prototype.json = async function () {
                  const reply = await real.call(this);
                  if (reply.balances?.length) setTimeout(() => { window.walletCame = true; });
                  return reply;
                };""");
        refresh();
        eventually().until(reading::isDone);
        holdTheWheel();
        tap("#play");
        eventually().until(() -> site.spinsLeft() == 1);

        site.deliverPayouts();
        release();
        refresh();

        eventually().until(() -> browser.run("return window.walletCame") != null);
        assertThat(browser.text("main")).contains("Empty so far");
        finishTheTurn();
        browser.sees("#wallet", "5 gems");
    }

    @Test
    void aSpinLeavesAnOpenedHistoryOpen() {
        openWithHistoryOf(45);
        for (long rows : List.of(20L, 40L)) {
            browser.click("#older");
            eventually().until(() -> browser.count("#history li") == rows);
        }
        site.nextPrizes("hero");

        tap("#play");
        waitUntilReady();

        assertThat(browser.count("#history li")).isEqualTo(41);
        assertThat(browser.text("#history li")).contains("Fire Queen");
        browser.click("#older");
        eventually().until(() -> browser.count("#history li") == 46);
        assertThat(browser.find("#older").isDisplayed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"360, 640", "640, 320"})
    void onAPhoneWhatMattersIsInView(int width, int height) {
        useScreen(width, height);
        openReadyToSpin("step");
        assertInView("#pointer", "#play", "#next-spin");
        browser.run("document.getElementById('play').scrollIntoView()");
        tap("#play");
        waitUntilReady();
        assertInView("#pointer", "#message", "#play", "#next-spin");

        openWithHistoryOf(21);
        browser.click("#older");
        stopServer();
        browser.click("#older");

        browser.sees("#older-error", "could not be loaded");
        assertInView("#older-error", "#older");
        assertThat((Long) browser.run("return document.documentElement.scrollWidth"))
                .isEqualTo(width);
    }

    @Test
    void aChanceIsNeverRoundedToNoneOrToCertain() {
        site.events.publish(Campaign.builder("rare")
                .wheel(
                        Prize.of("car", 1, Reward.asset("car", 1)),
                        Prize.of("miss", 2_999_999, Reward.nothing()),
                        Prize.of("never", 0, Reward.asset("gem", 1)))
                .build());

        open("player=42&event=rare", "No spins left");

        browser.sees("#odds li:nth-child(1)", "0.00003333%", "1 in 3,000,000");
        browser.sees("#odds li:nth-child(2)", "over 99.99%");
        browser.sees("#odds li:nth-child(3)", "\n0%");
    }

    @Test
    void aBadPlayerIdOrEventIsExplained() {
        for (String id : List.of("abc", "玩家", "", "9223372036854775808")) {
            open("player=" + URLEncoder.encode(id, UTF_8), "Choose a player");
            browser.sees("#message", "A player id is a whole number");
        }
        open("player=42&event=..%2Fwallet", "Not available");
        browser.sees("#message", "no such event");
        browser.sees("#events", "Demo");
    }

    @Test
    void aDesignersMarkupStaysText() {
        Prize prize = prize(MARKUP, 1, Reward.asset(MARKUP, 2), MARKUP, MARKUP);
        site.events.publish(Recipes.daily().wheel(Wheel.named(MARKUP, prize)).build());
        open("player=42&event=daily&wheel=" + URLEncoder.encode(MARKUP, UTF_8), "Spin");

        tap("#play-many");
        browser.sees("#play", "No spins left");
        site.deliverPayouts();
        refresh();

        for (String part : List.of("#haul", "#history", "#odds", "#wheels", "#wallet")) {
            browser.sees(part, MARKUP);
        }
        assertThat(browser.count("main b, main img")).isZero();
    }

    @Test
    void onRealServersThePageFollowsAnEventFromBeforeItsStartToAnErasure() {
        try (TestSite real = TestSite.onRealServers()) {
            real.events.publish(Recipes.stages()
                    .startsAt(START.plus(Duration.ofHours(1)))
                    .endsAt(START.plus(Duration.ofDays(5)))
                    .build());
            browser.open(real.address().resolve("/?player=42&event=stages"));
            browser.sees("#message", "starts in 1 h");
            assertThat(canTap("#play")).isFalse();

            passTime(real, Duration.ofHours(1));
            tap("#play");
            tap("#play-many");
            browser.sees("#message", "Goal!", "next chest comes in 3 days");

            passTime(real, Duration.ofDays(3));
            browser.sees("#play", "Open the chest");
            assertThat(browser.text("#amount")).isEqualTo("0");
            tap("#play");
            tap("#play");
            browser.sees("#spins", "2");
            browser.sees("#next-spin", "in 11 h");
            passTime(real, Duration.ofHours(11));
            browser.sees("#spins", "3");
            tap("#play-many");
            browser.sees("#message", "You have finished this event");
            real.deliverPayouts();

            passTime(real, Duration.ofDays(2));
            browser.sees("#message", "This event has ended");
            browser.sees("#wallet", "2 coupons");
            assertThat(canTap("#play")).isFalse();

            real.events.erase(UID);
            refresh();
            browser.sees("#message", "This player was erased");
            assertThat(browser.text("main")).doesNotContain("Small step", "coupon");
            assertThat(canTap("#play")).isFalse();
        }
    }

    /** The page's timers run, but the clock that it measures the server's deadline by stands still. */
    private void open(String query, String label) {
        browser.open(site.address().resolve("/?" + query));
        browser.sees("#play", label);
        browser.run("window.clock = performance.now(); performance.now = () => clock;");
    }

    private void passTheDeadline() {
        browser.sees("#message", "may have counted");
        browser.run("clock += 7000");
        refresh();
    }

    private void openReadyToSpin(String... nextPrizes) {
        site.play();
        site.nextPrizes(nextPrizes);
        open("player=42", "Spin");
    }

    private SpinEngine openStages() {
        SpinEngine stages = site.events.publish(Recipes.stages().build());
        stages.openChest(UID, "test");
        open("player=42&event=stages", "Spin");
        return stages;
    }

    private SpinEngine publishRecipe(String id) {
        return site.events.publish(Recipes.file(id));
    }

    private SpinEngine openTheSummonWith(long gems) {
        SpinEngine summon = publishRecipe("summon");
        site.wallet.credit(UID, "start", "gem", gems);
        open("player=42&event=summon", "Buy 1 spin");
        return summon;
    }

    private long gems() {
        return site.wallet.balances(UID).stream()
                .filter(it -> it.asset().equals("gem"))
                .mapToLong(GameWallet.Balance::amount)
                .sum();
    }

    /** The player has made this many pulls with no legendary prize, and has more than ten left. */
    private void openTheBanner(int misses) {
        SpinEngine banner = publishRecipe("banner");
        banner.grant(UID, Grant.kept("order", 100));
        for (int i = 0; i < misses; i++) {
            site.nextPrizes("rare");
            banner.spin(UID, "test");
        }
        open("player=42&event=banner", "Spin");
    }

    private static void useScreen(int width, int height) {
        browser.devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", true));
    }

    private static String wheelText(String segments) {
        return (String) browser.run(
                "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent).join(' ')",
                ".segment" + segments + " text");
    }

    /** In pixels on the screen, after a drawing is scaled. */
    private static double smallestText(String selector) {
        return ((Number) browser.run("""
                return Math.min(...[...document.querySelectorAll(arguments[0])].map((it) => {
                  const { a, b } = it.getScreenCTM?.() ?? { a: 1, b: 0 };
                  return parseFloat(getComputedStyle(it).fontSize) * Math.hypot(a, b);
                }))""", selector)).doubleValue();
    }

    private void openWithHistoryOf(int spins) {
        SpinEngine banner = site.events.publish(Recipes.banner().build());
        banner.grant(UID, Grant.kept("order", spins + 2));
        site.nextPrizes(times(spins, "common"));
        banner.spin(UID, "test", spins);
        open("player=42&event=banner", "Spin");
    }

    private static String[] times(int count, String prizeId) {
        return Collections.nCopies(count, prizeId).toArray(String[]::new);
    }

    private void stopServer() {
        site.beforeRequest = TestSite::hangUp;
    }

    private void startServer() {
        site.beforeRequest = ctx -> {};
    }

    private void waitForRelease() throws Exception {
        released.get(PATIENCE.toSeconds() * 2, SECONDS);
    }

    private static void passTime(TestSite site, Duration time) {
        site.advance(time);
        refresh();
    }

    /** Spares a test the wait for the page's next look at the server. */
    private static void refresh() {
        browser.run("document.dispatchEvent(new Event('visibilitychange'))");
    }

    private static boolean canTap(String button) {
        return browser.count(button + "[aria-disabled=false]") == 1;
    }

    private static void waitUntilReady() {
        eventually().until(() -> canTap("#play"));
    }

    private static void tap(String button) {
        eventually().until(() -> canTap(button));
        browser.click(button);
    }

    private static void pressEnter(boolean held) {
        browser.devTools(
                "Input.dispatchKeyEvent",
                Map.of(
                        "type",
                        "keyDown",
                        "key",
                        "Enter",
                        "windowsVirtualKeyCode",
                        13,
                        "text",
                        "\r",
                        "autoRepeat",
                        held));
    }

    /** Turns the animation on, and keeps the wheel turning until {@link #finishTheTurn}. */
    private static void holdTheWheel() {
        browser.reduceMotion(false);
        browser.run("""
                const wheel = document.getElementById('wheel');
                wheel.animate = (...args) => {
                  window.turn = Element.prototype.animate.apply(wheel, args);
                  turn.pause();
                  return turn;
                };""");
    }

    private static void finishTheTurn() {
        eventually().until(() -> (Boolean) browser.run("window.turn?.finish(); return 'turn' in window"));
    }

    private void assertOneSpinSpent() {
        waitUntilReady();
        assertThat(site.spinRequests).hasValue(1);
        assertThat(browser.text("#spins")).isEqualTo("2");
    }

    private static void assertInView(String... selectors) {
        assertThat(selectors).allMatch(selector -> (Boolean) browser.run("""
                const box = document.querySelector(arguments[0]).getBoundingClientRect();
                return box.width > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;""", selector));
    }

    /** Asks the browser what is painted just below the pointer's tip. */
    private static Object prizeUnderThePointer() {
        return browser.run("""
                const tip = document.getElementById('pointer').getBoundingClientRect();
                return document.elementsFromPoint(tip.x + tip.width / 2, tip.bottom + 4)
                    .map((node) => node.closest('[data-prize]')).find(Boolean).dataset.prize;""");
    }
}

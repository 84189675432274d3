package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.PATIENCE;
import static dev.luckyreward.gameserver.Client.eventually;
import static dev.luckyreward.gameserver.TestSite.MARKUP;
import static dev.luckyreward.gameserver.TestSite.START;
import static dev.luckyreward.gameserver.TestSite.UID;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.CampaignState;
import dev.luckyreward.CampaignSummary;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class OperatorPageTest extends PageTest {
    private static final String PETS = "id: pets\nzone: UTC\ndailySpins: 5\nwheel: {csv: pets.csv}\n";
    private static final String TIME = "(?s).*\\d{4}.* \\d\\d:\\d\\d:\\d\\d GMT\\+9.*";

    @TempDir
    private Path folder;

    private OperatorPage page;

    @BeforeEach
    void workInSeoul() {
        browser.devTools("Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Seoul"));
        page = new OperatorPage(browser, site);
    }

    @AfterEach
    void resetBrowser() {
        if (browser != null) {
            browser.devTools("Emulation.setTimezoneOverride", Map.of("timezoneId", ""));
            browser.devTools("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void aWrongTokenShowsNothing() {
        page.open("wrong");

        browser.sees("#notice", "token is missing or wrong");
        assertThat(browser.find("#desk").isDisplayed()).isFalse();
        assertThat(browser.count("#campaigns *, #overview *")).isZero();
    }

    @Test
    void aKeyIsTrimmedAndABlankKeyOrALongReasonIsRefused() {
        site.play();
        page.signIn();
        page.lookUp(UID);

        page.grant("T-1", 5, "");
        browser.sees("#notice", "Granted 5 spins to player 42 in demo");
        page.grant("T-1 ", 5, "");
        browser.sees("#notice", "nothing was added");
        page.grant("   ", 5, "");
        browser.sees("#notice", "Type a key");
        browser.type("#key", "T-2");
        browser.type("#reason", "r".repeat(65) + "\n");
        browser.sees("#notice", "The reason has 65 characters, and the limit is 64");

        assertThat(site.engine.status(UID).keptSpins()).isEqualTo(5);
    }

    @Test
    void aGrantIsRevokedFromItsOwnLineAfterAQuestionThatSaysWhatIsTaken() {
        site.play("step", "step", "step");
        site.engine.grant(UID, Grant.kept("order ", 5));
        site.nextPrizes("step", "step").engine.spin(UID, "test", 2);
        page.signIn();
        page.lookUp(UID);

        page.click(".revoke");
        page.answer(false, "take back 3 spins from player 42 in demo", "Already spent or lapsed: 2");
        assertThat(site.spinsLeft()).isEqualTo(3);
        page.click(".revoke");
        page.answer(true, "take back 3 spins");

        browser.sees("#timeline", "−3", "took back 3 of the 5 given");
        assertThat(site.spinsLeft()).isZero();
        assertThat(browser.count(".revoke")).isZero();
    }

    @Test
    void aKeyWhoseGrantHasNotArrivedIsBlockedAndNoSpinsAreTaken() {
        site.engine.grant(UID, Grant.kept("order-1", 5));
        page.signIn();
        page.lookUp(UID);

        browser.type("#revoked-key", "order-2\n");
        page.answer(false, "Block key “order-2” for good?");
        browser.type("#revoked-key", "order-3\n");
        page.answer(true, "order-3");

        browser.sees("#notice", "Blocked key “order-3”");
        assertThat(site.engine.status(UID).keptSpins()).isEqualTo(5);
        assertThat(site.engine.grant(UID, Grant.kept("order-2", 1))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(site.engine.grant(UID, Grant.kept("order-3", 1))).isEqualTo(GrantOutcome.REVOKED);
    }

    @Test
    void anOldGrantIsFoundAndRevokedByItsKey() {
        site.engine.grant(UID, Grant.kept("order-1", 5));
        IntStream.range(0, 50).forEach(i -> site.engine.grant(UID, Grant.kept("later-" + i, 1)));
        page.signIn();
        page.lookUp(UID);

        browser.type("#revoked-key", "order-1\n");
        page.answer(true, "Revoke “order-1” of Mar 1, 2026", "take back 5 spins");

        assertThat(site.engine.status(UID).keptSpins()).isEqualTo(50);
        browser.type("#revoked-key", "order-1\n");
        browser.sees("#notice", "was already revoked");
    }

    @Test
    void aFailedPageOfTheTimelineLeavesTheRest() {
        IntStream.range(0, 25).forEach(i -> site.engine.grant(UID, Grant.kept("order-" + i, 1)));
        page.signIn();
        page.lookUp(UID);
        site.beforeRequest = TestSite::hangUp;

        page.click("#older");
        page.settle();

        assertThat(browser.text("#timeline")).contains("order-24");
        browser.sees("#notice.bad", "could not be read");
        site.beforeRequest = ctx -> {};
        page.click("#older");
        browser.sees("#timeline", "order-24", "order-0");
    }

    @Test
    void aHalfTypedGrantDoesNotFollowToTheNextPlayer() {
        page.signIn();
        page.lookUp(UID);
        browser.type("#key", "T-1");
        browser.type("#count", "50");
        browser.type("#reason", "outage");

        page.lookUp(7);

        assertThat(List.of("#key", "#count", "#reason"))
                .map(field -> browser.find(field).getDomProperty("value"))
                .containsExactly("", "1", "");
    }

    @Test
    void whatWasJustRevokedIsNotReportedAsTakenAgain() {
        site.engine.grant(UID, Grant.kept("order-1", 5));
        site.engine.grant(UID, Grant.kept("order-2", 5));
        page.signIn();
        page.lookUp(UID);

        site.engine.revoke(UID, "order-2");
        page.click(".revoke");
        page.settle();
        browser.sees("#notice", "“order-2” was already revoked");

        page.click(".revoke");
        browser.sees("#confirm[open]", "order-1");
        site.engine.revoke(UID, "order-1");
        page.answer(true, "order-1");
        browser.sees("#notice", "“order-1” was already revoked");
    }

    @Test
    void anEmptyBoxIsNamedThoughAnotherWheelCanBeSpun() {
        site.events
                .publish(Recipes.box()
                        .wheel(Wheel.named("side", Prize.of("miss", 1, Reward.nothing())))
                        .build())
                .spin(UID, "test", 3);
        page.signIn();
        page.choose("box");

        page.lookUp(UID);

        assertThat(browser.text("#standing")).contains("emptied the box", "Wheel side: can spin");
    }

    @Test
    void aPlayerWithNoSpinsOnAWheelThatSellsThemCanBuy() {
        site.events.publish(Recipes.file("summon"));
        page.signIn();
        page.choose("summon");

        page.lookUp(UID);

        assertThat(browser.text("#standing")).contains("can buy").doesNotContain("cannot spin");
    }

    @Test
    void aClosedEventOrAnEmptyBoxIsTheOnlyReasonGivenAndPromisesNoSpins() {
        site.events.publish(Recipes.box().build()).spin(UID, "test", 3);
        site.events.publish(
                Recipes.daily().startsAt(START.plus(Duration.ofDays(9))).build());
        site.events.publish(Recipes.stages().endsAt(START.plusSeconds(60)).build());
        site.advance(Duration.ofMinutes(2));
        page.signIn();

        Map.of("box", "emptied the box", "daily", "has not started", "stages", "has ended")
                .forEach((id, reason) -> {
                    page.choose(id);
                    page.lookUp(UID);
                    assertThat(browser.text("#standing"))
                            .contains("cannot spin", reason)
                            .doesNotContain("More free spins", "open the chest", "has no spins");
                });
    }

    @Test
    void aJackpotThatNeverCameIsNamedAsNotJudgedAndTheWheelIsNotCalledFair() {
        SpinEngine engine = site.events.publish(Campaign.builder("rigged")
                .wheel(
                        Prize.of("heads", 4_995, Reward.nothing()),
                        Prize.of("tails", 4_995, Reward.nothing()),
                        Prize.of("jackpot", 10, Reward.asset("car", 1)))
                .build());
        IntStream.range(0, 2_000).forEach(pair -> site.nextPrizes("heads", "tails"));
        IntStream.range(0, 40).forEach(order -> engine.buyAndSpin(UID, "test", 100, "order-" + order));
        page.signIn();

        page.choose("rigged");

        browser.sees("#rates", "4,000 draws");
        assertThat(browser.count("#rates .figure.good")).isZero();
        assertThat(browser.text("#unjudged"))
                .contains("cannot be judged yet", "jackpot")
                .doesNotContain("heads");
    }

    @Test
    void aVersionPublishedBetweenTheReviewAndTheClickAsksForAnotherReview() throws IOException {
        String sheet = "id,weight\ncat,1\ndog,1\n";
        site.operator.upload("versions", "pets.yaml", PETS, "pets.csv", sheet).ok();
        page.signIn();
        page.review(folder, "pets.yaml", PETS + "version: 3", "pets.csv", sheet);
        site.operator
                .upload("versions", "pets.yaml", PETS + "version: 2", "pets.csv", sheet + "fox,1\n")
                .ok();

        page.click("#publish");
        page.settle();

        assertThat(site.events.engine("pets").operator().campaign().version()).isEqualTo(2);
        assertThat(browser.text("#notice.bad")).containsIgnoringCase("review").contains("again");
        page.click("#check");
        browser.sees("#review", "Compared with version 2", "fox");
        page.click("#publish");
        browser.sees("#notice.good", "Published version 3");
    }

    @Test
    void anIdOfDotsIsRefused() throws IOException {
        page.signIn();

        page.review(folder, "dots.yaml", "id: '..'\nwheel: [{id: miss, weight: 1}]");

        assertThat(browser.count("#publish")).isZero();
        browser.sees("#review", "1 mistake", "dots.yaml:1");
    }

    @Test
    void theButtonsOfAnIdOfDotsThatAnOlderReleaseStoredReachNoOtherCampaign() {
        site.beforeRequest = ctx -> {
            if (ctx.path().equals("/api/operator/campaigns")) {
                CampaignSummary dots = new CampaignSummary("..", 1, null, null, List.of(), CampaignState.OPEN);
                ctx.json(new PlayerReplies.Campaigns(START, List.of(dots))).skipRemainingHandlers();
            }
        };
        page.open(TestSite.TOKEN);
        browser.sees("#name", "..");

        page.click("#pause");
        page.settle();

        assertThat(site.engine.operator().state()).isEqualTo(CampaignState.OPEN);
        browser.sees("#notice.bad", "An id of dots");
    }

    @Test
    void aGrantToAnIdWithNoHistoryOrOfVeryManySpinsIsConfirmedFirst() {
        long uid = 9_007_199_254_740_993L;
        page.signIn();
        page.lookUp(uid);

        page.grant("a", 1, "");
        page.answer(true, "Grant 1 spin to player " + uid, "no history");
        page.grant("b", 1_000_000_000, "");
        browser.sees("#confirm[open]", "1,000,000,000 spins");
        // The second click of a double click on Grant, had the question opened under the pointer.
        browser.run("document.querySelector('#yes').dispatchEvent(new MouseEvent('click', {detail: 2}))");
        assertThat(browser.count("#confirm[open]")).isEqualTo(1);
        page.answer(false, "large");

        assertThat(site.engine.status(uid).keptSpins()).isEqualTo(1);
    }

    @Test
    void aDoubleClickOnPausePauses() {
        page.signIn();

        browser.doubleClick("#pause");
        page.settle();
        page.click("#pause");
        page.settle();

        browser.sees("#state", "Paused");
        assertThat(site.engine.operator().state()).isEqualTo(CampaignState.PAUSED);
        page.click("#resume");
        browser.sees("#state", "Open");
    }

    @Test
    void sixtyParkedPayoutsAreCountedAndAllReachedInPages() {
        SpinEngine engine = site.events.publish(Campaign.builder("gems")
                .wheel(Prize.of("gem", 1, Reward.asset("gem", 1)))
                .build());
        IntStream.range(0, 61).forEach(uid -> engine.buyAndSpin(uid, "test", 1, "order-" + uid));
        site.parkPayouts("wallet is down");
        page.signIn();
        page.choose("gems");
        assertThat(browser.text("#backlog")).contains("61 parked").doesNotContain("Nothing is waiting");

        Set<String> owed = new HashSet<>();
        for (int first = 1; first <= 61; first += 5) {
            browser.sees("#parked", first + " to " + Math.min(61, first + 4) + " of 61");
            browser.text("#parked")
                    .lines()
                    .filter(line -> line.contains("to player"))
                    .forEach(owed::add);
            browser.run("document.querySelector('#next').click()");
        }
        assertThat(owed).hasSize(61);

        page.click("#parked td button");
        browser.sees("#parked", "56 to 60 of 60");
        page.click("#redrive-all");
        browser.sees("#backlog", "61 pending · 0 parked");
        browser.sees("#parked", "None");
    }

    @Test
    void aPlayerWithSpinsWhoCannotSpinIsExplained() {
        site.engine.grant(UID, Grant.kept("order", 45));
        site.play("leap", "leap", "leap", "leap");
        page.signIn();

        page.lookUp(UID);

        browser.sees(
                "#standing",
                "cannot spin",
                "reached the target",
                "44 that never lapse",
                "10,600 of 10,000",
                "Mar 8, 2026",
                "4 spins without a win",
                "within 26 spins");
    }

    @Test
    void everyReadAndResultHasItsTimeAndAFailureReplacesWhatWasGreen() {
        page.signIn();
        page.click("#reconcile");
        browser.sees("#books", "The books balance");
        page.click("#resume");
        browser.sees("#notice", "Resumed demo");
        page.settle();
        List.of("#notice", "#overview", "#books", "#parked", "#rates", "#campaigns")
                .forEach(part -> assertThat(browser.text(part)).matches(TIME));

        site.beforeRequest = TestSite::hangUp;
        page.click("#reconcile");
        page.click("#refresh");
        page.settle();

        assertThat(browser.text("#books"))
                .contains("could not be read")
                .doesNotContain("balance")
                .matches(TIME);
        assertThat(browser.text("#overview")).contains("could not be read").doesNotContain("Open");
        assertThat(browser.text("#notice")).isEmpty();
    }

    @Test
    void anActionIsReportedAsDoneThoughTheReadsAfterItFail() {
        site.play();
        page.signIn();
        page.lookUp(UID);
        site.beforeRequest = ctx -> {
            if (ctx.method().equals(HandlerType.GET)) {
                TestSite.hangUp(ctx);
            }
        };

        page.grant("T-1", 5, "");
        browser.sees("#timeline", "could not be read");
        browser.sees("#notice.good", "Granted 5 spins");
        page.click("#pause");
        browser.sees("#overview", "could not be read");
        browser.sees("#notice.good", "Paused demo");
    }

    @Test
    void aLateReplyIsDroppedAndNoFormOutlivesItsPlayer() {
        site.play("gems");
        page.signIn();
        page.lookUp(UID);
        CountDownLatch release = new CountDownLatch(1);
        site.beforeRequest = ctx -> {
            if (ctx.path().contains("/players/42")) {
                assertThat(release.await(PATIENCE.toSeconds(), SECONDS)).isTrue();
            }
        };
        browser.run("performance.clearResourceTimings()");
        browser.click("#refresh");

        browser.type("#uid", "7");
        assertThat(browser.find("#grant").isDisplayed()).isFalse();
        page.lookUp(7);
        release.countDown();
        eventually()
                .until(() -> browser.run(
                                "return performance.getEntries().filter(it => it.name.includes('/players/42')).length")
                        .equals(2L));
        page.click("#reconcile");
        page.settle();

        assertThat(browser.text("#standing") + browser.text("#timeline"))
                .contains("Player 7 has no history")
                .doesNotContain("layer 42");
    }

    @Test
    void whenTheRatesFailOnlyTheirPanelDoes() {
        site.beforeRequest = ctx -> {
            if (ctx.path().endsWith("/rates")) {
                throw new UnavailableException("on purpose");
            }
        };

        page.signIn();

        browser.sees("#rates", "could not be read");
        browser.sees("#state", "Open");
        assertThat(browser.count(".failure")).isEqualTo(1);
    }

    @Test
    void onAPhoneTheTimelineIsReadableAndNothingIsOffScreen() {
        browser.devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", false));
        site.engine.grant(UID, Grant.kept("k".repeat(200), 30).reason("r".repeat(64)));
        site.play("gems");
        IntStream.range(0, 20).forEach(spin -> site.nextPrizes("coins").engine.spin(UID, "test"));
        site.parkPayouts("e".repeat(200));
        page.signIn();
        page.lookUp(UID);
        page.click("#older");
        browser.sees("#timeline", "Grant", "gems");

        assertThat(browser.find("#timeline td.text").getSize().getWidth()).isGreaterThan(250);
        assertThat(
                        browser.run(
                                "return [...document.querySelectorAll('main *')].filter(it => it.getBoundingClientRect().right > 360).length"))
                .isEqualTo(0L);
    }

    @Test
    void theFairnessChartShowsRangesFallbacksAndItsVerdict() {
        SpinEngine engine = site.events.publish(Campaign.builder("rare")
                .wheel(
                        Prize.of("miss", 9_996, Reward.nothing()),
                        Prize.of("crown", 4, Reward.asset("crown", 1)).stock(1).fallback("miss"))
                .build());
        site.nextPrizes("miss");
        engine.buyAndSpin(UID, "test", 1, "first");
        page.signIn();
        page.choose("rare");
        browser.sees("#rates", "Too few draws", "0% vs 0.04% expected");

        site.advance(Duration.ofDays(2));
        IntStream.range(0, 10).forEach(spin -> site.nextPrizes("crown"));
        engine.buyAndSpin(UID, "test", 10, "rigged");
        page.click("#refresh");
        browser.sees("#rates", "Suspect", "11 draws", "Drawn 10", "Outside the range", "turned 9 into the fallback");
        assertThat(browser.find("#rates li:last-child .observed").getRect().getX())
                .isGreaterThan(browser.find("#rates li:last-child .range")
                                .getRect()
                                .getX()
                        + browser.find("#rates li:last-child .range").getRect().getWidth());

        browser.find("#rates-days").sendKeys(Keys.DOWN);
        browser.sees("#rates", "10 draws");
    }

    @Test
    void aDiscrepancyNamesItsPlayerOrItsStock() {
        OperatorReplies.Books books = new OperatorReplies.Books(
                false,
                1,
                Reconciliation.Spins.NONE,
                Map.of(),
                Map.of(),
                List.of(
                        OperatorReplies.Discrepancy.of(new Reconciliation.Discrepancy(0, "crown", "one short")),
                        OperatorReplies.Discrepancy.of(new Reconciliation.Discrepancy(7, "", "one over"))));
        page.signIn();
        site.beforeRequest = ctx -> ctx.json(books).skipRemainingHandlers();

        page.click("#reconcile");

        browser.sees("#books", "do not balance", "Stock of crown", "Player 7");
        assertThat(browser.text("#books")).doesNotContain("Player 0");
    }

    @Test
    void aFileIsCorrectedPublishedScheduledDownloadedAndWithdrawn() throws IOException {
        page.signIn();
        page.review(folder, "pets.yaml", PETS, "pets.csv", "id,weight\ncat,1\ncat,x\n");
        browser.sees("#review", "pets.csv:3:");
        assertThat(browser.count("#publish")).isZero();

        page.review(folder, "pets.yaml", PETS, "pets.csv", "id,weight\ncat,1\ndog,1\n");
        Files.writeString(folder.resolve("pets.csv"), "id,weight\nunreviewed,1\n");
        page.click("#publish");
        browser.sees("#campaigns", "pets");
        assertThat(site.player("pets").get("odds").all("prizeId")).containsExactly("cat", "dog");

        page.review(folder, "pets.yaml", PETS, "pets.csv", "id,weight\ncat,1\ndog,3\n");
        browser.sees("#review", "cannot be published", "new version number");
        assertThat(browser.count("#publish")).isZero();

        page.review(
                folder, "pets.yaml", PETS.replace("5", "7") + "version: 2", "pets.csv", "id,weight\ncat,1\ndog,3\n");
        browser.sees("#review", "50% → 25%", "at once", "was 5, and is now 7");
        assertThat(browser.text("#review")).doesNotContain("The weight of");
        browser.run(
                "const time = document.querySelector('#effective-at'); time.value = '2026-03-05T09:00'; time.dispatchEvent(new Event('input', {bubbles: true}))");
        assertThat(browser.count("#publish")).as("a review of another time").isZero();
        page.click("#check");
        page.settle();
        browser.find(".chart input").sendKeys(Keys.HOME, Keys.RIGHT, Keys.RIGHT);
        browser.sees(".chart", "Within 2 spins: 43.75%", "75%)");
        assertThat(browser.count(".chart .before, .chart .after")).isEqualTo(2);
        page.click("#publish");
        browser.sees("#versions", "Scheduled", "Mar 5, 2026");

        browser.devTools("Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
        page.click(".download");
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(CampaignFile.read(folder.resolve("pets-v2.yaml"))
                                .effectiveAt())
                        .isEqualTo(Instant.parse("2026-03-05T00:00:00Z")));

        page.click(".withdraw");
        page.answer(true, "Withdraw version 2 of pets");
        browser.sees("#versions", "Withdrawn");
        assertThat(site.events.engine("pets").operator().versions().get(1).status())
                .isEqualTo(StoredVersion.Status.WITHDRAWN);
    }

    @Test
    void usersAndDesignersTextStaysText() throws IOException {
        site.publishStockOfOne(MARKUP);
        site.nextPrizes(MARKUP);
        site.player.with("X-Source", "<b>source</b>").post("open-chest").ok();
        site.parkPayouts("<b>error</b>");
        page.signIn();
        page.lookUp(UID);
        page.grant("<b>key</b>", 1, "<b>reason</b>");
        browser.sees("#timeline", MARKUP, "<b>source</b>", "<b>key</b>", "<b>reason</b>");
        page.review(folder, "a.yaml", "id: a\n<b>key</b>: 1");
        browser.sees("#review", "<b>key</b>");
        page.review(folder, "pets.yaml", PETS, "pets.csv", "id,weight\n" + MARKUP + ",1");
        page.click("#reconcile");
        page.click(".revoke");
        browser.sees("#confirm[open]", "<b>key</b>");

        List.of("#stock", "#rates", "#parked", "#books", "#review").forEach(part -> browser.sees(part, MARKUP));
        assertThat(browser.count("main b, main img")).isZero();
    }

    @Test
    void onPostgresqlAndRedisThePageFollowsACampaignFromBeforeItsStartToAfterItsEnd() {
        try (TestSite real = TestSite.onRealServers()) {
            SpinEngine engine = real.events.publish(Recipes.stages()
                    .startsAt(START.plus(Duration.ofHours(1)))
                    .endsAt(START.plus(Duration.ofDays(10)))
                    .build());
            page = new OperatorPage(browser, real);
            page.signIn();
            page.choose("stages");
            page.lookUp(UID);
            browser.sees("#state", "Not started");
            browser.sees("#standing", "has not started");

            real.advance(Duration.ofHours(1));
            engine.openChest(UID, "test");
            engine.spin(UID, "test", 3);
            real.parkPayouts("wallet is down");
            page.click("#refresh");
            browser.sees("#standing", "reached the target", "100 of 100");
            browser.sees("#parked", "1 coupon to player 42", "wallet is down");
            page.click("#parked td button");
            browser.sees("#backlog", "1 pending · 0 parked");
            real.deliverPayouts();

            real.advance(Duration.ofDays(4));
            page.click("#refresh");
            browser.sees("#standing", "must open the chest", "3 free");
            browser.sees("#timeline", "not booked yet", "1 coupon for the target, paid");
            page.grant("T-1", 2, "");
            browser.sees("#standing", "2 that never lapse");

            real.advance(Duration.ofDays(7));
            page.grant("T-2", 2, "");
            browser.sees("#notice.bad", "not running");
            browser.sees("#standing", "has ended");
            browser.sees("#state", "Ended");

            engine.operator().erase(UID);
            page.click("#refresh");
            browser.sees("#standing", "was erased");
            assertThat(browser.find("#grant").isDisplayed()).isFalse();
            page.click("#reconcile");
            browser.sees("#books", "The books balance");
            assertThat(browser.count(".failure")).isZero();
        }
    }
}

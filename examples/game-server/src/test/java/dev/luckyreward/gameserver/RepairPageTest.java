package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.TestSite.MARKUP;
import static dev.luckyreward.gameserver.TestSite.START;
import static dev.luckyreward.gameserver.TestSite.UID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the operator page, a studio moves in, puts a mistake right, and shows what the odds were. */
class RepairPageTest extends PageTest {
    private static final String EVENT = """
            id: event
            zone: UTC
            startsAt: 2026-03-01T00:00:00Z
            endsAt: 2026-03-15T00:00:00Z
            cycle: 72h
            target: {amount: 100, assets: {gem: 500}}
            wheel:
              - {id: phone, weight: 1, stock: 7, fallback: step, assets: {phone: 1}}
              - {id: step, weight: 9999, progress: 10}
            """;

    @TempDir
    private Path folder;

    private OperatorPage page;

    @BeforeEach
    void signIn() {
        page = new OperatorPage(browser, site);
        page.signIn();
    }

    @AfterEach
    void theBooksBalance() {
        assertThat(site.events.campaigns())
                .allMatch(
                        it -> site.events.engine(it.id()).operator().reconcile().balanced());
    }

    @Test
    void aGuestIsFoundByTextAndLinkedToAnAccountAndAMadeUpIdCreatesNothing() {
        long uid = site.events.uid(MARKUP);
        page.set("#id-kind", "text");
        browser.type("#uid", "nobody\n");
        browser.sees("#notice.bad", "No player has this text id");
        assertThat(site.events.findUid("nobody")).isEmpty();

        browser.type("#uid", MARKUP + "\n");
        browser.sees("#standing", "Player " + MARKUP, Long.toString(uid));
        browser.type("#account-id", "계정/7?\n");
        page.answer(true, "계정/7?", MARKUP);

        assertThat(site.events.findUid("계정/7?")).hasValue(uid);
        browser.sees("#standing", "계정/7?");
        assertThat(browser.count("main b, main img")).isZero();
    }

    @Test
    void playersAreImportedOnceWithTheirCounts() throws IOException {
        SpinEngine banner = site.events.publish(Recipes.banner().build());
        page.click("#refresh");
        page.choose("banner");
        Path file = Files.writeString(folder.resolve("players.jsonl"), """
                \uFEFF{"uid": "9007199254740993", "keptSpins": 2, "counts": {"pity:five": 60}}\r
                {"textId": "a7", "counts": {"pity:five": 89}}\r
                """);
        browser.type("#import-file", file.toString());

        page.click("#import");
        page.answer(true, "players.jsonl", "banner");
        browser.sees("#notice", "Imported 2 players");
        page.click("#import");
        page.answer(true, "players.jsonl");

        browser.sees("#notice", "Imported 0 players", "Imported before: 2");
        assertThat(banner.status(9_007_199_254_740_993L).keptSpins()).isEqualTo(2);
        assertThat(banner.odds(9_007_199_254_740_993L).misses()).isEqualTo(60);
        assertThat(banner.odds(site.events.uid("a7")).misses()).isEqualTo(89);
    }

    @Test
    void aCountIsSetOnceAndShowsInTheTimeline() {
        site.play("step");
        page.lookUp(UID);

        repair("SET_COUNT", Map.of("count", "pity:pity", "value", "25"), "Set pity:pity of player 42 from 1 to 25");
        browser.sees("#timeline", "Set count", "T-9", "<b>outage</b>");
        browser.sees("#standing", "25 spins without a win");
        page.click("#repair");
        page.answer(true, "from 25 to 25");

        browser.sees("#notice", "has done this before");
        assertThat(browser.count("main b")).isZero();
        page.lookUp(7);
        assertThat(browser.find("#repair-form [name=key]").getDomProperty("value"))
                .isEmpty();
    }

    @Test
    void oneRoundIsEndedAndThenAllAreShortened() {
        site.play();
        site.engine.openChest(7, "test");
        site.engine.openChest(8, "test");
        page.lookUp(UID);

        repair("END_CYCLE", Map.of(), "End the round of player 42 now");
        browser.sees("#standing", "must open the chest");
        assertThat(browser.text("#timeline")).doesNotContain("1970");
        browser.type("#uid", "");
        repair("END_ALL_CYCLES", Map.of("endsAt", "2026-03-04T00:00", "key", "T-10"), "every player's round on Mar 4");

        browser.sees("#notice", "Repaired 2 players");
        assertThat(site.engine.status(7).cycleEndsAt())
                .isBetween(START.plus(Duration.ofDays(1)), START.plus(Duration.ofDays(4)));

        repair("SHORTEN_ALL_CYCLES", Map.of("hours", "2", "key", "T-11"), "2 hours after it began");

        browser.sees("#notice", "T-11");
        assertThat(site.engine.status(7).cycleEndsAt()).isEqualTo(START.plus(Duration.ofHours(2)));
    }

    @Test
    void aParkedPayoutIsCancelledAndItsStockReturned() {
        site.play("crown");
        site.parkPayouts("no address");
        page.click("#refresh");
        browser.sees("#stock", "99 left");

        page.click("#parked .cancel");
        browser.sees("#timeline", "crown");
        page.settle();
        repair("CANCEL_TRIED_PAYOUT", Map.of("returnStock", "true"), "of player 42 for good, and return its stock");

        browser.sees("#stock", "100 left");
        browser.sees("#parked", "None");
        page.click("#reconcile");
        browser.sees("#books", "The books balance", "Cancelled");
    }

    @Test
    void aGrantIsFoundAndRevokedByItsKeyAlone() {
        site.engine.grant(7, Grant.kept("order 1&2", 5));
        browser.find("#id-kind [value=key]").click();

        browser.type("#uid", "order 1\n");
        browser.sees("#notice.bad", "no grant or order with this key");
        browser.type("#uid", "order 1&2\n");
        browser.sees("#standing", "Player 7");
        page.click("#find-key");
        page.answer(true, "Revoke “order 1&2”", "take back 5 spins from player 7");

        assertThat(site.engine.status(7).keptSpins()).isZero();
    }

    @Test
    void supportLearnsWhichOfAnErasedPlayersOrdersToRefund() {
        site.play();
        site.nextPrizes("step").engine.buyAndSpin(UID, "test", 1, "spun");
        site.engine.operator().erase(UID);
        page.lookUp(UID);
        browser.sees("#standing", "was erased");

        browser.type("#revoked-key", "spun\n");
        browser.sees("#notice.bad", "This key was used");
        browser.type("#revoked-key", "open\n");
        browser.sees("#notice.good", "“open” gave this erased player nothing", "refund it");
    }

    @Test
    void aReviewShowsANewEventsDatesCycleAndStockAndWarnsOfLargeChanges() throws IOException {
        page.review(folder, "event.yaml", EVENT);
        browser.sees("#review", "2026-03-01", "2026-03-15", "72h", "stock 7");
        page.click("#publish");
        browser.sees("#notice", "Published");

        page.review(
                folder,
                "event.yaml",
                EVENT.replace("72h", "72d").replace("9999", "99").replace("500", "50000") + "version: 2");

        browser.sees("#review .problems.changed", "phone", "72d", "gem");
        browser.sees("#review", "500 → 50,000", "the target");
        assertThat(browser.text("#review")).doesNotContain("PT1728H");
    }

    @Test
    void theHistorySaysWhoDidWhatAndWhenEachVersionDrewUnderWhichHash() {
        page.signInAs("<b>Mina</b> 민아");
        site.advance(Duration.ofHours(1));
        page.click("#pause");
        browser.sees("#state", "Paused");
        site.advance(Duration.ofHours(1));
        page.click("#resume");

        browser.sees("#history", "Published version 1", "Paused", "Resumed", "<b>Mina</b> 민아");
        browser.sees("#versions", DemoCampaign.create().hash(), "until");
        assertThat(browser.text("#versions")).doesNotContain("1970");
    }

    @Test
    void theDisclosureIsReadInEachLanguage() {
        Campaign campaign = Campaign.builder("named")
                .wheel(Prize.of("hero", 1, Reward.asset("hero", 1))
                        .display("name", "Knight")
                        .display("name_ko", "기사"))
                .build();
        site.events.publish(campaign).grant(UID, Grant.kept("order", 1));
        page.click("#refresh");
        page.choose("named");

        Map.of("en", "Knight", "ko", "기사", "ja", "確率", "zh-Hans", "概率", "zh-Hant", "機率")
                .forEach((language, word) -> {
                    page.set("#language", language);
                    page.click("#disclose");
                    browser.sees("#disclosure [lang=" + language + "]", word, campaign.hash());
                    page.settle();
                });
    }

    private void repair(String kind, Map<String, String> fields, String question) {
        page.set("#repair-form [name=kind]", kind);
        page.set("#repair-form [name=key]", "T-9");
        page.set("#repair-form [name=reason]", "<b>outage</b>");
        fields.forEach((name, value) -> page.set("#repair-form [name=" + name + "]", value));
        page.click("#repair");
        page.answer(true, question);
    }
}

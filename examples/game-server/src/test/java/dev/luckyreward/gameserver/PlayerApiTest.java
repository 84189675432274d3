package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.gameserver.Client.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlayerApiTest {
    @AutoClose
    private final TestSite site = new TestSite();

    private final Client player = site.player;

    @Test
    void aPlayerOpensTheChestAndSpinsThreeTimes() {
        site.nextPrizes("flying-start", "leap", "gems", "gems");
        player.post("spin").fails(409, "CHEST_NOT_OPENED");
        assertThat(player.post("open-chest").all("spinId")).containsExactly("auto_first:42:1");
        player.post("open-chest").fails(409, "CHEST_ALREADY_OPENED");

        JsonNode win = player.post("spin", "{}").ok();
        assertThat(win.get("spinId").asString()).startsWith("manual:42:1:");
        assertThat(win.get("prizeId").asString()).isEqualTo("leap");
        assertThat(win.get("spinAvailable").asLong()).isEqualTo(2);
        assertThat(win.get("myAmount").asLong()).isEqualTo(7_900);
        assertThat(win.get("isDuplicate")).isEqualTo(json("false"));

        player.post("spin").ok();
        player.post("spin").ok();
        player.post("spin").fails(409, "NO_SPINS");
        site.deliverPayouts();
        assertThat(player.get("/api/wallet").ok()).isEqualTo(json("{'balances':[{'asset':'gem','amount':10}]}"));
        assertThat(player.with("X-Player-Id", "43").get("/api/wallet").ok()).isEqualTo(json("{'balances':[]}"));
    }

    @Test
    void everyStoredCampaignIsListedAndPlayedUnderItsId() {
        site.events.publish(Recipes.box().build());
        site.nextPrizes("pack");

        JsonNode win = site.player("box").post("spin").ok();

        assertThat(player.get("/api/campaigns").all("id")).containsExactly("box", "demo");
        assertThat(win.get("display")).isEqualTo(json("{'name':'Gift','icon':'🎁'}"));
        assertThat(site.player("box").get("odds").all("copiesLeft")).containsExactly("0", "2");
        assertThat(site.player("demo").get("records").all("spinId")).isEmpty();
        site.player("nothing").post("spin").fails(409, "UNKNOWN_CAMPAIGN");
    }

    @Test
    void thePathsThatNameNoCampaignPlayTheDemo() {
        site.play("gems");
        for (String path : List.of("status", "records", "odds", "chest-odds", "rules")) {
            assertThat(player.get(path).ok())
                    .isEqualTo(site.player("demo").get(path).ok());
        }
    }

    @Test
    void severalSpinsOnANamedWheelCarryItsDisplayFieldsAndTheMilestone() {
        site.events.publish(Recipes.daily().build());
        Client daily = site.player("daily");
        for (String path :
                List.of("spins", "spins?count=0", "spins?count=101", "spins?count=4294967297", "spin?count=2")) {
            assertThat(daily.post(path).fails(400, "BAD_REQUEST")).contains("count");
        }
        daily.post("spins?count=3").fails(409, "NO_SPINS");
        daily.post("spin?wheel=silver").fails(409, "UNKNOWN_WHEEL");

        Reply two = daily.post("spins?count=2&wheel=gold");

        assertThat(two.all("wheel")).containsExactly("gold", "gold");
        assertThat(two.all("name")).containsExactly("Treasure", "Treasure");
        assertThat(two.ok().at("/wins/1/milestoneReward/amount").asLong()).isEqualTo(20);
        assertThat(daily.get("odds?wheel=gold").all("name")).containsExactly("Treasure");
    }

    @Test
    void aWinIsNamedByTheVersionThatDrewItThoughThatTookEffectDuringTheRequest() {
        Instant soon = TestSite.START.plusSeconds(600);
        Function<String, Campaign.Builder> named =
                name -> Campaign.builder("one").wheel(Recipes.prize("p", 1, Reward.asset("coin", 5), name, "💰"));
        SpinEngine engine = site.events.publish(named.apply("Old").build());
        site.events.publish(named.apply("New").version(2).effectiveAt(soon).build());
        List<StoredVersion> readBefore = engine.operator().versions();
        site.setTime(soon);

        SpinResult won = engine.buyAndSpin(TestSite.UID, "test", 1, "order").get(0);

        assertThat(PlayerReplies.Win.of(won, readBefore, false).display()).containsEntry("name", "New");
    }

    @Test
    void onRealServersTwoPlayersWhoSendOneOrderKeyEachPayOnce() {
        try (TestSite real = TestSite.onRealServers()) {
            real.events.publish(Recipes.file("summon"));
            String order = "{'orderKey':'k','version':1,'asset':'gem','amount':1500}";
            for (String uid : List.of("42", "43")) {
                Client buyer = real.player("summon").with("X-Player-Id", uid);
                buyer.post("purchases?count=10", order).fails(409, "INSUFFICIENT_FUNDS");
                buyer.post("/api/wallet/top-ups").ok();

                List<String> wins = buyer.post("purchases?count=10", order).all("spinId");

                assertThat(buyer.post("purchases?count=10", order).all("spinId"))
                        .hasSize(10)
                        .isEqualTo(wins);
                assertThat(buyer.get("/api/wallet").all("amount")).containsExactly("100");
            }
        }
    }

    @Test
    void aRecordKeepsTheNameThatItsPrizeHadWhenItWasWon() {
        site.events.publish(Recipes.stages().build()).openChest(TestSite.UID, "test");
        site.player("stages").post("spins?count=2").ok();
        site.events.publish(Recipes.stages()
                .version(2)
                .chest(Prize.of("c1", 1, Reward.progress(60)))
                .build());

        assertThat(site.player("stages").get("records").all("name"))
                .containsExactly("Small step", "Big step", "Head start");
    }

    @Test
    void onRealServersADayRollsOverByTheSetClock() {
        try (TestSite real = TestSite.onRealServers()) {
            real.events.publish(Recipes.daily().build());
            real.player("daily").post("spins?count=2").ok();
            real.player("daily").post("spin").fails(409, "NO_SPINS");

            real.advance(Duration.ofHours(12));

            assertThat(real.player("daily").post("spin").all("spinAvailable")).containsExactly("1");
        }
    }

    @Test
    void aSpinIdAndAUidInTheBodyAreIgnored() {
        site.play();
        site.nextPrizes("step", "step");
        String body = "{'spin_id':'old','uid':7}";

        List<String> first = player.post("spin", body).all("spinId");
        List<String> second = player.post("spin", body).all("spinId");

        assertThat(first).isNotEqualTo(second).allMatch(id -> id.startsWith("manual:42:"));
        assertThat(site.spinsLeft()).isEqualTo(1);
    }

    @Test
    void recordsComeNewestFirstAndTheLastPageHasNoCursor() {
        site.play("step", "coins", "gems");

        Reply first = player.get("records?limit=2");
        Reply last = player.get(
                "records?limit=2&cursor=" + first.ok().get("nextCursor").asString());

        assertThat(first.all("prizeId")).containsExactly("gems", "coins");
        assertThat(last.all("prizeId")).containsExactly("step", "flying-start");
        assertThat(last.ok().get("nextCursor").isNull()).isTrue();
    }

    @Test
    void theOddsAreThoseOfTheNextSpin() {
        site.publishStockOfOne("rare");
        assertThat(player.get("odds").all("exactChance")).containsExactly("1/4", "3/4");

        site.nextPrizes("rare");
        player.post("open-chest").ok();

        assertThat(player.get("odds").all("exactChance")).containsExactly("0/1", "1/1");
        assertThat(player.get("odds").all("availability")).containsExactly("SOLD_OUT", "AVAILABLE");
    }

    @Test
    void aPlayerIdIsRequiredAndHasUpTo64Bits() {
        player.anonymous().get("status").fails(401, "UNAUTHORIZED");
        for (String id : List.of("", "abc", "1.5", "1e3", "+1", "9223372036854775808")) {
            assertThat(player.with("X-Player-Id", id).post("open-chest").fails(400, "BAD_REQUEST"))
                    .contains("X-Player-Id");
        }
        assertThat(Client.player(site.address(), Long.MAX_VALUE)
                        .post("open-chest")
                        .all("spinId"))
                .containsExactly("auto_first:9223372036854775807:1");
    }

    @Test
    void aBadLimitOrCursorIsNamed() {
        for (String limit : List.of("", "0", "-1", "101", "2.5", "x", "4294967297")) {
            assertThat(player.get("records?limit=" + limit).fails(400, "BAD_REQUEST"))
                    .contains("limit");
        }
        assertThat(player.get("records?cursor=broken").fails(400, "BAD_REQUEST"))
                .contains("cursor");
    }

    @Test
    void aBadBodyOrSourceSpendsNothing() {
        site.play();
        for (String body : List.of("{", "[]", "null", "7", "{} {}", "spin_id=1", "[".repeat(2_000))) {
            assertThat(player.post("spin", body).fails(400, "BAD_REQUEST")).contains("JSON");
        }
        assertThat(player.with("X-Source", "s".repeat(65)).post("spin").fails(400, "BAD_REQUEST"))
                .contains("source");
        assertThat(site.spinsLeft()).isEqualTo(3);
    }

    @Test
    void aBodyOverTheLimitIsRefusedWhetherOrNotItDeclaresItsLength() {
        site.play();
        String largest = "{}" + " ".repeat(Input.MAX_BODY_BYTES - 2);
        byte[] tooLarge = (largest + " ").getBytes(StandardCharsets.UTF_8);

        player.send("POST", "spin", BodyPublishers.ofByteArray(tooLarge)).fails(413, "CONTENT_TOO_LARGE");
        player.send("POST", "spin", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLarge)))
                .fails(413, "CONTENT_TOO_LARGE");

        assertThat(site.spinsLeft()).isEqualTo(3);
        player.post("spin", largest).ok();
    }

    @Test
    void requestsThatReachNoRouteGetTheSameKindOfError() {
        player.get("nothing").fails(404, "NOT_FOUND");
        player.get("/nothing.html").fails(404, "NOT_FOUND");
        player.get("spin").fails(405, "METHOD_NOT_ALLOWED");
        player.with("X-Source", "s".repeat(9_000)).get("status").fails(431, "REQUEST_HEADER_FIELDS_TOO_LARGE");
    }

    @Test
    void aFaultSaysWhetherAnythingWasWrittenAndKeepsItsDetails() {
        assertHidden(new UnavailableException("secret"), 503, "UNAVAILABLE");
        assertHidden(new SetupException("secret"), 503, "UNAVAILABLE");
        assertHidden(new OutcomeUnknownException(List.of("secret"), new Exception("secret")), 503, "OUTCOME_UNKNOWN");
        assertHidden(new IllegalStateException("secret"), 500, "INTERNAL_SERVER_ERROR");
    }

    private void assertHidden(RuntimeException fault, int status, String code) {
        site.beforeSpin = ctx -> {
            throw fault;
        };
        assertThat(player.post("spin").fails(status, code)).doesNotContain("secret", "Exception");
    }

    @Test
    void theServerListensOnLoopbackOnly() throws IOException {
        assertThat(site.boundAddress().isLoopbackAddress()).isTrue();
    }

    @Test
    void bothPagesMayLoadNothingFromOtherHosts() {
        for (String page : List.of("/", "/operator.html")) {
            assertThat(player.get(page)
                            .response()
                            .headers()
                            .firstValue("Content-Security-Policy")
                            .orElseThrow())
                    .startsWith("default-src 'none'")
                    .doesNotContain("unsafe", "http", "*");
        }
    }
}

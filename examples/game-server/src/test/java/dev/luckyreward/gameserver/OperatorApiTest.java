package dev.luckyreward.gameserver;

import static dev.luckyreward.contract.Waiting.together;
import static dev.luckyreward.gameserver.Client.json;
import static dev.luckyreward.gameserver.TestSite.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.CampaignState;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.gameserver.Client.Reply;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import io.javalin.Javalin;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OperatorApiTest {
    private static final String GRANT = "{'key':'order-1','uid':42,'spins':5}";

    @AutoClose
    private final TestSite site = new TestSite();

    private final Client operator = site.operator;

    @Test
    void aWrongTokenGetsNothing() {
        List<Client> strangers = List.of(
                operator.anonymous(),
                operator.with("Authorization", TOKEN),
                operator.with("Authorization", "Bearer "),
                operator.with("Authorization", "Bearer right"),
                operator.with("Authorization", "Bearer " + TOKEN + "x"));
        for (Client stranger : strangers) {
            List.of(
                            "campaign",
                            "campaign/",
                            "rates",
                            "grants",
                            "payouts/parked",
                            "reconciliation",
                            "players/42/timeline",
                            "text-ids")
                    .forEach(path -> stranger.get(path).fails(401, "UNAUTHORIZED"));
            List.of(
                            "grants",
                            "revocations",
                            "resume",
                            "pause",
                            "payouts/redrive",
                            "payouts/redrive-all",
                            "repairs",
                            "imports",
                            "text-ids/links")
                    .forEach(path -> stranger.post(path, GRANT).fails(401, "UNAUTHORIZED"));
        }
        assertThat(site.spinsLeft()).isEqualTo(3);
        assertThat(site.engine.operator().state()).isEqualTo(CampaignState.OPEN);
    }

    @Test
    void ofSimultaneousRevokesOnlyOneSaysThatItTookTheSpins() {
        for (int round = 0; round < 30; round++) {
            String grant = "{'uid':42,'key':'order-" + round + "','spins':5}";
            operator.post("grants", grant).ok();

            assertThat(together(
                            4,
                            thread -> operator.post("revocations", grant)
                                    .all("alreadyRevoked")
                                    .get(0)))
                    .containsOnlyOnce("false");
        }
    }

    @Test
    void aGrantGivesKeptSpinsOnceAndCanBeRevoked() {
        assertThat(operator.post("grants", GRANT).ok()).isEqualTo(json("{'outcome':'APPLIED'}"));
        assertThat(operator.post("grants", GRANT).all("outcome")).containsExactly("REPLAYED");
        operator.post("grants", GRANT.replace("5", "6")).fails(409, "CONFLICT");
        operator.post("grants", GRANT.replace("42", "43")).fails(409, "CONFLICT");
        assertThat(site.player.get("status").all("keptSpins")).containsExactly("5");
        assertThat(operator.get("grants?key=order-1").ok()).isEqualTo(json("{'uid':'42'}"));
        operator.get("grants?key=order-2").fails(404, "NOT_FOUND");

        assertThat(operator.post("revocations", GRANT).ok())
                .isEqualTo(json(
                        "{'takenBack':5,'shortfall':0,'alreadyRevoked':false,'grantedAt':'2026-03-01T12:00:00Z'}"));
        assertThat(operator.post("revocations", GRANT).all("alreadyRevoked")).containsExactly("true");
        assertThat(operator.post("grants", GRANT).all("outcome")).containsExactly("REVOKED");
        assertThat(site.spinsLeft()).isEqualTo(3);
    }

    @Test
    void aUidKeepsAll64BitsAsANumberOrAString() {
        operator.post("grants", "{'key':'a','uid':9007199254740993,'spins':1}").ok();
        operator.post("grants", "{'key':'b','uid':'9007199254740993','spins':1}")
                .ok();

        assertThat(site.engine.status(9_007_199_254_740_993L).keptSpins()).isEqualTo(2);
    }

    @Test
    void aBadGrantNamesItsFieldAndChangesNothing() {
        Map<String, List<String>> badValues = Map.of(
                "spins", List.of("0", "-1", "1.5", "1e2", "null", "true", "18446744073709551617", "1000000001"),
                "uid", List.of("42.5", "null", "'x'", "[42]", "18446744073709551658"),
                "key", List.of("''", "7", "null", "'" + "k".repeat(201) + "'"));
        badValues.forEach((field, values) -> values.forEach(value -> {
            String body = GRANT.replaceFirst("'" + field + "':[^,}]+", "'" + field + "':" + value);
            assertThat(operator.post("grants", body).fails(400, "BAD_REQUEST")).contains(field);
        }));
        operator.post("grants").fails(400, "BAD_REQUEST");
        operator.post("grants", GRANT.replace("}", ",'spins':9}")).fails(400, "BAD_REQUEST");
        operator.post("grants", GRANT + " ".repeat(Input.MAX_BODY_BYTES)).fails(413, "CONTENT_TOO_LARGE");

        assertThat(site.spinsLeft()).isEqualTo(3);
    }

    @Test
    void anImportWithAMistakeNamesItsEntryAndImportsNoOne() {
        String good = "{'textId':'first','keptSpins':1}\n";
        Map.of(
                        "{'uid':7,'keptspins':1}", "keptspins",
                        "{'uid':7,'keptSpins':1.5}", "1.5",
                        "{'uid':7,'keptSpins':-1}", "kept spins",
                        "{'uid':7,'counts':{'pity:pity':null}}", "counts",
                        "{'keptSpins':1}", "either a uid or a textId",
                        "{'textId':'first'}", "not in the file yet",
                        "{'uid':7", "end-of-input")
                .forEach((bad, cause) -> assertThat(
                                operator.upload("imports", "a.json", (good + bad).replace('\'', '"'))
                                        .fails(400, "BAD_REQUEST"))
                        .contains("Entry 2", cause));

        assertThat(site.events.findUid("first")).isEmpty();
    }

    @Test
    void anImportTakesAnArrayWithCyclesAndAllowances() {
        String players = """
                [{"uid": 42, "cycle": {"cycleId": 3, "openedAt": "2026-03-01T10:00:00Z", "myAmount": 900, "spins": 2},
                  "allowance": {"receivedAt": "2026-03-01T10:00:00Z", "left": 1}}]""";

        assertThat(operator.upload("imports", "a.json", players).ok()).isEqualTo(json("{'players':1,'imported':1}"));

        assertThat(site.engine.status(42).myAmount()).isEqualTo(900);
        assertThat(site.spinsLeft()).isEqualTo(3);
    }

    @Test
    void theTimelineComesInPages() {
        site.play("step", "gems");

        Reply first = operator.get("players/42/timeline?limit=2");
        Reply last = operator.get("players/42/timeline?before=" + first.ok().get("nextBefore"));

        assertThat(first.all("kind")).containsExactly("PAYOUT", "SPEND", "SPEND");
        assertThat(last.all("kind")).containsExactly("CHEST", "ALLOWANCE");
        assertThat(last.ok().get("nextBefore").isNull()).isTrue();
    }

    @Test
    void ratesLeaveOutTheChestAndTheTarget() {
        site.play("leap", "leap", "leap");
        operator.post("grants", GRANT).ok();
        site.nextPrizes("stride");
        assertThat(site.player.post("spin").ok().get("targetReward").isObject()).isTrue();

        Reply rates = operator.get("rates");

        assertThat(rates.ok().get("draws").asLong()).isEqualTo(4);
        assertThat(rates.all("observed")).containsExactly("0.0", "0.0", "0.0", "0.75", "0.0", "0.0", "0.0", "0.25");
        assertThat(rates.ok().at("/prizes/0/expected").asDouble())
                .as("pity had not begun for any of these draws")
                .isEqualTo(0.02);
    }

    @Test
    void ratesCountTheDrawnPrizeOfTheCurrentVersion() {
        site.play("crown");
        site.publishStockOfOne("crown");
        site.nextPrizes("crown");
        assertThat(site.player.post("spin").all("prizeId")).containsExactly("miss");

        JsonNode rates = operator.get("rates").ok();

        assertThat(rates.at("/prizes/0"))
                .isEqualTo(json("{'prizeId':'crown','draws':1,'observed':1.0,'expected':0.25}"));
    }

    @Test
    void parkedPayoutsAreRedrivenOneByOneOrAllAtOnce() {
        site.play("gems", "coins", "crown");
        site.parkPayouts("wallet is down");
        assertThat(operator.get("campaign").all("parked")).containsExactly("3");
        String one = "{'key':'" + operator.get("payouts/parked").all("key").get(0) + "'}";

        assertThat(operator.post("payouts/redrive", one).all("redriven")).containsExactly("1");
        assertThat(operator.post("payouts/redrive", one).all("redriven")).containsExactly("0");
        assertThat(operator.post("payouts/redrive-all").all("redriven")).containsExactly("2");

        site.deliverPayouts();
        assertThat(operator.get("reconciliation").all("paid")).containsExactly("100", "1", "5");
    }

    @Test
    void ratesCoverTheVersionAndPeriodThatAreAskedFor() {
        site.play("crown");
        site.advance(Duration.ofHours(1));
        site.nextPrizes("step").engine.spin(TestSite.UID, "test");
        site.publishStockOfOne("crown");

        assertThat(operator.get("rates").ok().get("draws").asLong()).isZero();
        assertThat(operator.get("rates?version=1").ok().get("draws").asLong()).isEqualTo(2);
        assertThat(operator.get("rates?version=1&from=2026-03-01T12:30:00Z")
                        .ok()
                        .at("/prizes/1/observed")
                        .asDouble())
                .isEqualTo(1);
        assertThat(operator.get("rates?version=1&to=2026-03-01T12:30:00Z")
                        .ok()
                        .at("/prizes/4/observed")
                        .asDouble())
                .isEqualTo(1);
        assertThat(operator.get("rates?from=yesterday").fails(400, "BAD_REQUEST"))
                .startsWith("from must");
    }

    @Test
    void whatBlocksAPlayerIsTheRefusalThatASpinGets() {
        assertBlockedBy("demo", "CHEST_NOT_OPENED");
        site.play("leap", "leap", "leap");
        assertBlockedBy("demo", "NO_SPINS");
        operator.post("pause").ok();
        assertBlockedBy("demo", "CAMPAIGN_PAUSED");
        operator.post("resume").ok();
        operator.post("grants", GRANT).ok();
        assertThat(operator.get("players/42").ok().get("blockedBy")).isEmpty();
        site.nextPrizes("leap").engine.spin(TestSite.UID, "test");
        assertBlockedBy("demo", "CYCLE_COMPLETE");

        site.events.publish(Recipes.box().build()).spin(TestSite.UID, "test", 3);
        assertBlockedBy("box", "BOX_EMPTY");
        site.events.publish(
                Recipes.daily().startsAt(TestSite.START.plusSeconds(1)).build());
        assertBlockedBy("daily", "CAMPAIGN_CLOSED");
        site.events.engine("daily").operator().erase(TestSite.UID);
        assertBlockedBy("daily", "PLAYER_ERASED");
    }

    @Test
    void aPauseIsReportedAsDoneThoughTheReadAfterItFails() {
        SpinRepository store = SpinRepository.inMemory();
        AtomicBoolean paused = new AtomicBoolean();
        CampaignStore campaigns = proxy(CampaignStore.class, (self, method, arguments) -> {
            if (paused.get()) {
                return CompletableFuture.failedFuture(new UnavailableException("on purpose"));
            }
            paused.set(method.getName().equals("setPaused"));
            return method.invoke(store.campaigns(), arguments);
        });
        SpinRepository failing = proxy(
                SpinRepository.class,
                (self, method, arguments) ->
                        method.getName().equals("campaigns") ? campaigns : method.invoke(store, arguments));
        LuckyReward events = LuckyReward.builder(failing, SpinLock.inProcess()).build();
        events.publish(DemoCampaign.create());
        Javalin web = Javalin.create(new Site(events, InstantSource.system(), null, TOKEN)::configure)
                .start(0);
        try {
            Client client = new Client(URI.create("http://127.0.0.1:" + web.port()), operator.headers());

            assertThat(client.post("/api/operator/pause").ok()).isEqualTo(json("{'state':null}"));
        } finally {
            web.stop();
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private void assertBlockedBy(String campaignId, String reason) {
        assertThat(operator.get("campaigns/" + campaignId + "/players/42").ok().get("blockedBy"))
                .map(JsonNode::asString)
                .containsExactly(reason);
        site.player(campaignId).post("spin").fails(409, reason);
    }
}

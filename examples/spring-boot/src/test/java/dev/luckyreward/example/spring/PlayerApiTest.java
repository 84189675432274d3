package dev.luckyreward.example.spring;

import static dev.luckyreward.example.spring.Host.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedHost.class)
class PlayerApiTest {
    private static final String API = "/api/lucky-reward/";

    private final Host host;
    private final long uid;

    PlayerApiTest(Host host) {
        this.host = host;
        this.uid = host.newPlayer();
    }

    @Test
    void aPlayerOpensTheChestAndSpinsUntilNoneAreLeft() {
        assertThat(host.post(uid, API + "spin").error()).isEqualTo("409 CHEST_NOT_OPENED: Open the chest first");
        host.post(uid, API + "open-chest").json();

        JsonNode won = host.post(uid, API + "spin").json();

        assertThat(won.propertyNames()).contains("spinId", "prizeId", "spinAvailable", "myAmount", "isDuplicate");
        assertThat(won.get("spinId").asString()).startsWith("manual:" + uid + ":");
        assertThat(host.get(uid, API + "status").json().get("chestOpened").asBoolean())
                .isTrue();
        eventually().until(() -> host.post(uid, API + "spin").body().contains("NO_SPINS"));
    }

    @Test
    void anotherCampaignFileIsPlayedUnderItsIdAndPaidByTheSameDispatcher() {
        JsonNode won = host.post(uid, "/api/campaigns/daily-gems/spin").json();

        assertThat(won.get("prizeId").asString()).isIn("handful", "pouch", "hoard");
        eventually().until(() -> host.gems(uid) == won.at("/reward/amount").asLong());
        assertThat(host.post(uid, "/api/campaigns/nothing/spin").error()).startsWith("409 UNKNOWN_CAMPAIGN");
    }

    @Test
    void recordsComeNewestFirstAndTheCursorLeadsToOlderOnes() {
        JsonNode chest = host.post(uid, API + "open-chest").json();
        JsonNode spin = host.post(uid, API + "spin").json();

        JsonNode first = host.get(uid, API + "records?limit=1").json();
        JsonNode rest = host.get(
                        uid, API + "records?cursor=" + first.get("nextCursor").asString())
                .json();

        assertThat(first.findValues("spinId")).containsExactly(spin.get("spinId"));
        assertThat(rest.findValues("spinId")).containsExactly(chest.get("spinId"));
        assertThat(rest.get("nextCursor").isNull()).isTrue();
    }

    @Test
    void noConnectionIsLeftOpenForABrowserToRepeatASpinOn() {
        assertThat(host.get(uid, API + "status").connection()).containsExactly("close");
    }

    @Test
    void theOddsAreTheWheels() {
        assertThat(host.get(uid, API + "odds").json().findValues("chance"))
                .map(chance -> chance.asDouble())
                .containsExactly(0.8, 0.15, 0.05);
    }

    @Test
    void theUidComesFromTheLogInWhateverTheRequestSays() {
        long other = host.newPlayer();

        host.send(host.request(API + "open-chest?uid=" + other, "player-" + uid, Host.PASSWORD)
                        .header("X-Player-Id", Long.toString(other))
                        .header("Content-Type", "application/json")
                        .POST(BodyPublishers.ofString("{\"uid\":" + other + ",\"spin_id\":\"old\"}")))
                .json();

        assertThat(host.engine().status(uid).chestOpened()).isTrue();
        assertThat(host.engine().status(other).chestOpened()).isFalse();
    }

    @Test
    void missingOrWrongCredentialsGet401() {
        assertThat(List.of(
                        host.request(API + "status"),
                        host.request(API + "spin").POST(BodyPublishers.noBody()),
                        host.request(API + "status", "player-1", "wrong"),
                        host.request(API + "status", "nobody", Host.PASSWORD),
                        host.request(API + "status", "no\0body", Host.PASSWORD)))
                .allSatisfy(request -> assertThat(host.send(request).error()).startsWith("401 UNAUTHORIZED"));
    }

    @Test
    void aPageOnAnotherSiteCannotPlayWithABrowsersCredentials() {
        Host.Reply reply = host.send(host.request(API + "open-chest", "player-" + uid, Host.PASSWORD)
                .header("Origin", "https://other.example")
                .POST(BodyPublishers.noBody()));

        assertThat(reply.error()).startsWith("403 FORBIDDEN");
        assertThat(host.engine().status(uid).chestOpened()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "records?limit=0, 400 BAD_REQUEST, limit",
        "records?limit=many, 400 BAD_REQUEST, limit",
        "records?cursor=broken, 400 BAD_REQUEST, cursor",
        "spin, 405 METHOD_NOT_ALLOWED, GET",
        "nowhere, 404 NOT_FOUND, nowhere"
    })
    void aBadRequestIsToldItsCause(String path, String error, String cause) {
        assertThat(host.get(uid, API + path).error()).startsWith(error).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lucky_reward_spin_record", "account"})
    void aDatabaseFaultGets503WithoutItsDetails(String table) {
        host.withoutTable(
                table,
                () -> assertThat(host.post(uid, API + "open-chest").error())
                        .isEqualTo("503 UNAVAILABLE: Nothing was changed, please try again"));
    }

    @Test
    void aConflictGets409() {
        assertThat(host.post(uid, "/test/conflict").error()).startsWith("409 CONFLICT");
    }

    @Test
    void anUnknownOutcomeIsNotPresentedAsSafeToRepeat() {
        assertThat(host.post(uid, "/test/doubt").error()).startsWith("503 OUTCOME_UNKNOWN");
    }

    /** Raises what the example's own routes cannot be made to raise on demand. */
    @RestController
    static class Troubles {
        private final LuckyReward events;

        Troubles(LuckyReward events) {
            this.events = events;
        }

        @PostMapping("/test/conflict")
        void conflict(@AuthenticationPrincipal PlayerPrincipal player) {
            SpinEngine engine = events.engine("spring-wheel");
            engine.grant(player.uid(), Grant.kept("used-twice", 1));
            engine.grant(player.uid(), Grant.kept("used-twice", 2));
        }

        @PostMapping("/test/doubt")
        void doubt() {
            throw new OutcomeUnknownException(List.of(), new IOException("The reply was lost"));
        }
    }
}

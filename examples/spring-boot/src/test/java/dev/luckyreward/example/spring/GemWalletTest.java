package dev.luckyreward.example.spring;

import static dev.luckyreward.example.spring.Host.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.payout.Payout;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedHost.class)
class GemWalletTest {
    private static final String BUY = "/api/lucky-reward/purchase?order=first&";

    private final Host host;

    GemWalletTest(Host host) {
        this.host = host;
    }

    static Payout payout(long uid, String asset, long amount) {
        String key = UUID.randomUUID().toString();
        Instant now = Instant.now();
        return new Payout(
                key,
                "demo",
                uid,
                1,
                "spin",
                "prize",
                Payout.Cause.PRIZE,
                0,
                asset,
                amount,
                now,
                Payout.State.PENDING,
                1,
                now,
                "",
                "");
    }

    @Test
    void aPayoutDeliveredManyTimesAtOnceIsCreditedOnce() {
        long uid = host.newPlayer();
        Payout payout = payout(uid, GemWallet.GEM, 7);

        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> host.bean(GemWallet.class).pay(payout), work -> new Thread(work).start()))
                .limit(6)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(host.gems(uid)).isEqualTo(7);
    }

    @Test
    void aCreditThatFailsIsReportedAndLeavesItsKeyUnused() {
        long uid = host.newPlayer();
        GemWallet wallet = host.bean(GemWallet.class);
        Payout payout = payout(uid, GemWallet.GEM, 7);

        host.withoutTable(
                "account", () -> assertThatThrownBy(() -> wallet.pay(payout)).isInstanceOf(DataAccessException.class));
        wallet.pay(payout);

        assertThat(host.gems(uid)).isEqualTo(7);
    }

    @Test
    void aPayoutThatTheWalletCannotHoldIsNotTakenAsPaid() {
        GemWallet wallet = host.bean(GemWallet.class);

        assertThatThrownBy(() -> wallet.pay(payout(1, "coin", 1))).hasMessageContaining("coin");
        assertThatThrownBy(() -> wallet.pay(payout(-1, GemWallet.GEM, 1))).hasMessageContaining("no account");
    }

    @Test
    void gemsWonInTheChestBuySpinsAndARepeatedOrderIsChargedAndDrawnOnce() {
        long uid = host.paidPlayer();
        assertThat(host.get(uid, "/api/lucky-reward/quote?spins=2")
                        .json()
                        .at("/amounts/gem")
                        .asLong())
                .isEqualTo(20);

        JsonNode won = host.post(uid, BUY + "spins=2&gems=20").json();

        assertThat(host.post(uid, BUY + "spins=2&gems=20").json().findValues("spinId"))
                .hasSize(2)
                .isEqualTo(won.findValues("spinId"));
        long gemsWon = 5
                * won.findValuesAsString("prizeId").stream()
                        .filter("gems"::equals)
                        .count();
        eventually().until(() -> host.engine().operator().payoutBacklog().pending() == 0);
        assertThat(host.gems(uid)).isEqualTo(gemsWon);
        assertThat(draws(uid)).isEqualTo(3);
    }

    @Test
    void aRefusedPurchaseCostsAndDrawsNothing() {
        long uid = host.paidPlayer();

        assertThat(host.post(uid, BUY + "spins=3&gems=30").error()).startsWith("409 INSUFFICIENT_FUNDS");
        assertThat(host.post(uid, BUY + "spins=1&gems=9").error()).startsWith("409 OFFER_CHANGED");
        assertThat(host.post(uid, BUY + "spins=-1&gems=10").error()).startsWith("400 BAD_REQUEST");
        assertThat(host.post(uid, BUY + "gems=10").error())
                .startsWith("400 BAD_REQUEST")
                .contains("spins");

        assertThat(host.gems(uid)).isEqualTo(Host.CHEST_GEMS);
        assertThat(draws(uid)).isOne();
    }

    @Test
    void anOrderThatAFaultCutShortIsFinishedByItsRepeatForOneCharge() {
        long uid = host.paidPlayer();

        host.withoutTable(
                "wallet_charge",
                () -> assertThat(host.post(uid, BUY + "spins=1&gems=10").error())
                        .startsWith("503"));
        JsonNode won = host.post(uid, BUY + "spins=1&gems=10").json();

        eventually().until(() -> host.engine().operator().payoutBacklog().pending() == 0);
        assertThat(host.gems(uid)).isEqualTo(won.at("/0/prizeId").asString().equals("gems") ? 15 : 10);
        assertThat(draws(uid)).isEqualTo(2);
    }

    private int draws(long uid) {
        return host.engine().records(uid, 10).size();
    }
}

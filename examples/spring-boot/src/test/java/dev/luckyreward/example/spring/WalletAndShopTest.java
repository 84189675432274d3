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
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionTemplate;

@ExtendWith(SharedHost.class)
class WalletAndShopTest {
    private static final String BUY = "/api/shop/orders?spins=";

    private final Host host;

    WalletAndShopTest(Host host) {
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
                "");
    }

    @Test
    void aPayoutDeliveredManyTimesAtOnceIsCreditedOnce() {
        long uid = host.newPlayer();
        Payout payout = payout(uid, Wallet.GEM, 7);

        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> host.bean(Wallet.class).pay(payout), work -> new Thread(work).start()))
                .limit(6)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(host.gems(uid)).isEqualTo(7);
    }

    @Test
    void aCreditThatFailsIsReportedAndLeavesItsKeyUnused() {
        long uid = host.newPlayer();
        Wallet wallet = host.bean(Wallet.class);
        Payout payout = payout(uid, Wallet.GEM, 7);

        host.withoutTable(
                "account", () -> assertThatThrownBy(() -> wallet.pay(payout)).isInstanceOf(DataAccessException.class));
        wallet.pay(payout);

        assertThat(host.gems(uid)).isEqualTo(7);
    }

    @Test
    void aPayoutThatTheWalletCannotHoldIsNotTakenAsPaid() {
        Wallet wallet = host.bean(Wallet.class);

        assertThatThrownBy(() -> wallet.pay(payout(1, "coin", 1))).hasMessageContaining("coin");
        assertThatThrownBy(() -> wallet.pay(payout(-1, Wallet.GEM, 1))).hasMessageContaining("no account");
    }

    @Test
    void gemsWonInTheChestBuyKeptSpins() {
        long uid = host.paidPlayer();

        assertThat(host.post(uid, BUY + 2).json().get("granted").asBoolean()).isTrue();

        assertThat(host.gems(uid)).isZero();
        assertThat(keptSpins(uid)).isEqualTo(2);
    }

    @Test
    void aRefusedPurchaseCostsAndGrantsNothing() {
        long uid = host.paidPlayer();

        assertThat(host.post(uid, BUY + 3).error()).isEqualTo("409 NOT_ENOUGH_GEMS: This costs 30 gems");
        assertThat(host.post(uid, BUY + -1).error()).startsWith("400 BAD_REQUEST: spins");
        assertThat(host.post(uid, "/api/shop/orders").error())
                .startsWith("400 BAD_REQUEST")
                .contains("spins");

        assertThat(host.gems(uid)).isEqualTo(Host.CHEST_GEMS);
        assertThat(keptSpins(uid)).isZero();
    }

    @Test
    void anOrderWhoseGrantFailedIsGrantedLaterAndOnlyOnce() {
        long uid = host.paidPlayer();
        JdbcClient sql = host.bean(JdbcClient.class);

        host.withoutTable(
                "lucky_reward_player",
                () -> assertThat(host.post(uid, BUY + 1).json().get("granted").asBoolean())
                        .isFalse());
        awaitGranted(uid);
        // The state that a crash between the grant and its mark leaves.
        sql.sql("UPDATE spin_order SET granted = FALSE WHERE uid = ?")
                .param(uid)
                .update();
        awaitGranted(uid);

        assertThat(keptSpins(uid)).isEqualTo(1);
        assertThat(host.gems(uid)).isEqualTo(Host.CHEST_GEMS - Shop.GEMS_PER_SPIN);
    }

    @Test
    void theShopRefusesToGrantInsideACallersTransaction() {
        long uid = host.paidPlayer();

        assertThatThrownBy(() -> host.bean(TransactionTemplate.class)
                        .execute(status -> host.bean(Shop.class).buy(uid, 1)))
                .isInstanceOf(IllegalTransactionStateException.class);

        assertThat(keptSpins(uid)).isZero();
    }

    private void awaitGranted(long uid) {
        eventually()
                .until(() -> host.bean(JdbcClient.class)
                        .sql("SELECT granted FROM spin_order WHERE uid = ?")
                        .param(uid)
                        .query(Boolean.class)
                        .single());
    }

    private long keptSpins(long uid) {
        return host.engine().status(uid).keptSpins();
    }
}

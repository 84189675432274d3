package dev.luckyreward.upgrade;

import static dev.luckyreward.upgrade.Campaigns010.SPRING;
import static dev.luckyreward.upgrade.Campaigns010.WEEKLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Play goes on where release 0.1.0 stopped. */
final class PlayOn010 {
    private PlayOn010() {}

    static void run(OldDatabase old) {
        SpinEngine spring = old.node(SPRING.get(0));
        SpinEngine weekly = old.node(WEEKLY.get(0));
        old.assertEveryRecordVerifies(spring, 41);
        old.assertEveryRecordVerifies(weekly, 7);

        old.now = old.now.plus(Duration.ofMinutes(1));
        deliverOldPayouts(spring);
        repeatOldGrants(spring);
        spinOn(spring);
        weekly.operator().resume();
        assertThat(weekly.spin(1, "test").spinAvailable()).isEqualTo(1);

        old.assertEveryRecordVerifies(spring, 41 + 6);
        old.assertEveryRecordVerifies(weekly, 7 + 1);
        spring.operator().erase(9);
        assertThat(spring.operator().reconcile().discrepancies()).isEmpty();
        assertThat(weekly.operator().reconcile().discrepancies()).isEmpty();
    }

    private static void deliverOldPayouts(SpinEngine spring) {
        List<Payout> paid = new CopyOnWriteArrayList<>();
        try (PayoutDispatcher dispatcher = spring.payouts(paid::add).build()) {
            assertThat(dispatcher.drain()).isEqualTo(3);
            assertThat(spring.operator().redriveAll()).isEqualTo(1);
            assertThat(dispatcher.drain()).isEqualTo(1);
        }
        assertThat(paid)
                .extracting(payout -> payout.key() + " " + payout.uid() + " " + payout.amount() + " " + payout.asset())
                .containsExactlyInAnyOrder(
                        "8b4846e7619454f9d47e7e610b64aae8 1 1 phone",
                        "ea9c3a28dbc173a096ecb5a586974cde 1 5 gem💎",
                        "37b122a8d71c19e26f4546d4b30ae193 5 5 gem💎",
                        "eba6af5cbf09e920b1d1d7dbbcdc8387 11 1 优惠券");
    }

    private static void repeatOldGrants(SpinEngine spring) {
        assertThat(spring.grant(5, Grant.kept("订单-5 'ü' 😀", 10).reason("购买"))).isEqualTo(GrantOutcome.REPLAYED);
        assertThat(spring.grant(5, Grant.forCycle("invite-2", 2).reason("초대"))).isEqualTo(GrantOutcome.CAPPED);
        assertThat(spring.grant(5, Grant.forCycle("invite-3", 2).reason("초대"))).isEqualTo(GrantOutcome.CAPPED);
        assertThat(spring.grant(7, Grant.kept("refunded-early", 5))).isEqualTo(GrantOutcome.REVOKED);
        assertThatThrownBy(() -> spring.grant(1, Grant.kept("order-10", 4)))
                .as("the key of the erased player")
                .isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> spring.openChest(10, "test")).isInstanceOf(SpinRejectedException.class);

        assertThat(spring.revoke(9, "order-9")).isEqualTo(new Revocation(3, 2));
        assertThat(spring.revoke(2, "order-2")).isEqualTo(new Revocation(7, 7));

        Instant imported = spring.operator().timeline(8, 1).stream()
                .map(TimelineEntry::at)
                .findFirst()
                .orElseThrow();
        PlayerImport again = PlayerImport.withKeptSpins(4)
                .cycle(7, imported.minusSeconds(3_600), 995, 2)
                .allowance(imported, 1);
        assertThat(spring.operator().importPlayer(8, again)).isFalse();
    }

    private static void spinOn(SpinEngine spring) {
        // Five misses are stored, and the eighth spin is certain.
        assertThat(spring.spin(1, "test", 3)).extracting(SpinResult::prizeId).contains("ticket");

        String won = spring.spin(3, "test").prizeId();
        assertThat(spring.records(3, 1).get(0).draw().misses()).isEqualTo(3);
        assertThat(spring.odds(3).misses()).isEqualTo(won.equals("ticket") ? 0 : 4);

        assertThat(spring.spin(2, "test").prizeId()).isNotIn("ticket", "crown");
        assertThat(spring.openChest(7, "test").spinAvailable()).isEqualTo(2 + 3);
    }
}

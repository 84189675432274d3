package dev.luckyreward.internal.audit;

import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.contract.Rig;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.InMemory.class)
class PaidPayoutsTest {
    @Test
    void theBooksAreRightWithMoreUnpaidPayoutsThanKeysAreKeptFor(Rig rig) {
        SpinEngine engine = rig.owingIn(rig.id, 3);
        assertThat(rig.dispatcher(engine.payouts(payout -> {})).drain()).isEqualTo(3);
        engine.grant(UID, Grant.kept("plenty", 50_000));
        IntStream.range(0, 501).forEach(call -> engine.spin(UID, WEB, 100));

        Reconciliation books = engine.operator().reconcile();

        assertThat(books.discrepancies()).isEmpty();
        assertThat(books.assets()).containsEntry("gem", new Reconciliation.Asset(250_515, 15, 250_500, 0, 0));
    }
}

package dev.luckyreward;

import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import java.util.List;

/** Erases a player. It reads with no lock, and the store erases only if the player has not moved on since. */
final class Erasure {
    private static final int ATTEMPTS = 10;

    private Erasure() {}

    static void erase(Context context, long uid) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            PlayerExport rows = PlayerRows.all(context, uid).export();
            if (rows.state().erased()) {
                return;
            }
            BookStore.Remains remains = remains(rows);
            long sequence = rows.state().sequence();
            if (context.awaitLong(
                    call -> context.repository().books().erase(context.campaignId(), uid, sequence, remains, call))) {
                return;
            }
        }
        throw new UnavailableException("Nothing was erased: the player keeps playing");
    }

    private static BookStore.Remains remains(PlayerExport rows) {
        long unpaid = rows.payouts().stream()
                .filter(payout -> payout.state() != Payout.State.PAID)
                .count();
        if (unpaid > 0) {
            throw new ConflictException(
                    "The player has " + unpaid + " pending or parked payouts. Deliver them, then erase the player");
        }
        Account account = new Account();
        rows.records().forEach(account::add);
        rows.ledger().forEach(account::add);
        Spins spins = account.spins(rows.state());
        List<BookStore.Win> wins = rows.records().stream()
                .flatMap(record -> record.wins().stream().map(line -> new BookStore.Win(record.at(), line)))
                .toList();
        return new BookStore.Remains(
                new Spins(spins.granted(), spins.spent(), spins.lapsed() + spins.available(), spins.revoked(), 0),
                wins);
    }
}

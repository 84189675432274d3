package dev.luckyreward;

import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PlayerState;

/** Erases a player. It reads with no lock, and the store erases only if the player has not moved on since. */
final class Erasure {
    private static final int ATTEMPTS = 10;

    private final Account account = new Account();
    private PlayerState state;
    private long unpaid;

    private Erasure(long uid) {
        this.state = PlayerState.blank(uid);
    }

    static void erase(Context context, long uid) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Erasure read = new Erasure(uid);
            if (!PlayerRows.eachPage(context, uid, read::add) || read.state.erased()) {
                return;
            }
            Spins closing = read.closingBooks();
            if (context.awaitLong(call -> context.repository()
                    .books()
                    .erase(context.campaignId(), uid, read.state.sequence(), closing, call))) {
                return;
            }
        }
        throw new UnavailableException("Nothing was erased: the player keeps playing");
    }

    private void add(PlayerExport page) {
        state = page.state();
        page.records().forEach(account::add);
        page.ledger().forEach(account::add);
        unpaid += page.payouts().stream()
                .filter(payout -> payout.state() != Payout.State.PAID)
                .count();
    }

    private Spins closingBooks() {
        if (unpaid > 0) {
            throw new ConflictException(
                    "The player has " + unpaid + " pending or parked payouts. Deliver them, then erase the player");
        }
        Spins spins = account.spins(state);
        return new Spins(spins.granted(), spins.spent(), spins.lapsed() + spins.available(), spins.revoked(), 0);
    }
}

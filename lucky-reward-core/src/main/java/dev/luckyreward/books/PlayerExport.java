package dev.luckyreward.books;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PlayerState;
import java.util.List;

/**
 * Everything stored about one player in one campaign, as of one moment. Lists run from oldest to newest.
 *
 * @param state the player's balances and counters
 * @param records every chest and spin
 * @param ledger every grant, revoke and import
 * @param payouts every payout
 */
public record PlayerExport(
        PlayerState state, List<SpinRecord> records, List<LedgerEntry> ledger, List<Payout> payouts) {

    /** Copies the lists. */
    public PlayerExport {
        records = List.copyOf(records);
        ledger = List.copyOf(ledger);
        payouts = List.copyOf(payouts);
    }
}

package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.payout.Payout;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one decision writes, all or nothing.
 *
 * @param player the player's new state
 * @param records records to add
 * @param payouts payouts to add, each with {@link PayoutClaim#unsettledAtFirst} unsettled claims
 * @param stock new levels of the stocked prizes that were won or returned; a return may take effect later
 * @param entries ledger entries to add
 * @param claimedKeys hashes of grant keys to claim; if another commit got there first, decide again
 * @param dormantCounts what is to replace {@link PlayerView#dormantCounts()}, or null to leave it
 * @param removedPayouts payouts of the player to delete, if they are stored, without counting them as paid
 * @param ownerless lines for the totals, to keep as an erased player's wins are kept
 */
public record Change(
        PlayerState player,
        List<SpinRecord> records,
        List<Payout> payouts,
        List<StockLevel> stock,
        List<LedgerEntry> entries,
        List<String> claimedKeys,
        @Nullable Map<String, Long> dormantCounts,
        List<Payout> removedPayouts,
        List<BookStore.Win> ownerless) {

    /** A change that leaves the dormant counts as they are. */
    public Change(
            PlayerState player,
            List<SpinRecord> records,
            List<Payout> payouts,
            List<StockLevel> stock,
            List<LedgerEntry> entries,
            List<String> claimedKeys) {
        this(player, records, payouts, stock, entries, claimedKeys, null, List.of(), List.of());
    }

    /** The same change with these dormant counts. */
    public Change withDormantCounts(@Nullable Map<String, Long> counts) {
        return new Change(player, records, payouts, stock, entries, claimedKeys, counts, removedPayouts, ownerless);
    }

    /** A change that writes the player and nothing else. */
    public static Change of(PlayerState player) {
        return new Change(player, List.of(), List.of(), List.of(), List.of(), List.of());
    }

    /** The same change with these payouts instead. */
    public Change withPayouts(List<Payout> others) {
        return new Change(
                player, records, others, stock, entries, claimedKeys, dormantCounts, removedPayouts, ownerless);
    }

    /** The same change with this state of the player instead. */
    public Change withPlayer(PlayerState other) {
        return new Change(
                other, records, payouts, stock, entries, claimedKeys, dormantCounts, removedPayouts, ownerless);
    }

    /** The same change with this as the payout to delete. */
    public Change removing(Payout payout) {
        return new Change(
                player, records, payouts, stock, entries, claimedKeys, dormantCounts, List.of(payout), ownerless);
    }

    /** The same change with this as the line to keep with no owner. */
    public Change keeping(BookStore.Win line) {
        return new Change(
                player, records, payouts, stock, entries, claimedKeys, dormantCounts, removedPayouts, List.of(line));
    }
}

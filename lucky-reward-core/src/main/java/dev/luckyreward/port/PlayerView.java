package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a decision can read inside its transaction. All but {@link #player()} is loaded only when asked for. */
public interface PlayerView {

    /** The player, or {@link PlayerState#blank} if unknown. */
    PlayerState player();

    /** The level of a stocked prize, counting earlier changes in this transaction, and locked until it ends. */
    StockLevel stock(String prizeId);

    /** The player's records from one sequence to another, both included, oldest first. */
    List<SpinRecord> records(long firstSequence, long lastSequence);

    /** The counts that were last stored apart from the player's state. Only a campaign of many versions has any. */
    default Map<String, Long> dormantCounts() {
        throw Unsupported.fault("PlayerView.dormantCounts");
    }

    /** What the player's purged steps add up to. Only a store that purges has any. */
    default OpeningBalance opening() {
        return OpeningBalance.none(player().uid());
    }

    /** How many of the player's records gave each prize, from this instant and this cycle on. */
    default Map<String, Long> wins(Instant since, long firstCycleId) {
        return records(1, Long.MAX_VALUE).stream()
                .filter(record -> !record.at().isBefore(since) && record.cycleId() >= firstCycleId)
                .collect(Collectors.groupingBy(SpinRecord::prizeId, Collectors.counting()));
    }

    /** The player's ledger entries with this {@link LedgerEntry#keyHash()}. Only a call that has a key asks. */
    default List<LedgerEntry> entries(String keyHash) {
        throw Unsupported.fault("PlayerView.entries");
    }

    /** All of the player's ledger entries of kind {@code REVOKE}. */
    default List<LedgerEntry> revokes() {
        throw Unsupported.fault("PlayerView.revokes");
    }

    /** All of the player's ledger entries of the kinds {@code IMPORT} and {@code SET_COUNT}. */
    default List<LedgerEntry> countsSet() {
        throw Unsupported.fault("PlayerView.countsSet");
    }

    /**
     * The player's unpaid payout with this key, as a claim would find it. Until the transaction ends, no claim can take it
     * and no outcome can be stored for it. Only a cancellation asks.
     */
    default Optional<PayoutClaim> payout(String key) {
        throw Unsupported.fault("PlayerView.payout");
    }

    /** Whether a key for which this player has no entry is claimed: by another player, or by an entry that is gone. */
    default boolean isClaimed(String keyHash) {
        throw Unsupported.fault("PlayerView.isClaimed");
    }
}

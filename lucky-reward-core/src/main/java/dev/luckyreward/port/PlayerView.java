package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a decision can read inside its transaction. All but {@link #player()} is loaded only when asked for. */
public interface PlayerView {

    /** The player, or {@link PlayerState#blank} if unknown. */
    PlayerState player();

    /** The level of a stocked prize, counting earlier changes in this transaction, and locked until it ends. */
    StockLevel stock(String prizeId);

    /** The player's record with this id. */
    Optional<SpinRecord> record(String spinId);

    /** The player's records from one sequence to another, both included, oldest first. */
    List<SpinRecord> records(long firstSequence, long lastSequence);

    /** How many of the player's records gave each prize, from this instant and this cycle on. */
    Map<String, Long> wins(Instant since, long firstCycleId);

    /** The player's ledger entries whose key has this {@linkplain KeyHash hash}. */
    List<LedgerEntry> entries(String keyHash);

    /** All of the player's ledger entries of kind {@code REVOKE}. */
    List<LedgerEntry> revokes();

    /** Whether another player of the campaign, even an erased one, has claimed a key for which this one has no entry. */
    boolean isClaimed(String keyHash);
}

package dev.luckyreward.books;

import dev.luckyreward.Rollover;
import dev.luckyreward.internal.StoredText;
import java.time.Instant;
import java.util.Map;

/**
 * A change to a player other than a draw. Entries and spin records share one gapless sequence per player.
 *
 * @param uid the player
 * @param sequence its place in the player's history, from 1
 * @param at when it happened
 * @param kind what happened
 * @param key the host's key; empty for an import or a choice
 * @param reason the host's reason, or the wheel that a purchase named; may be empty
 * @param kept whether it concerns kept spins, not cycle spins
 * @param requested the size of the grant; 0 in a revoke that found no applied grant
 * @param spins the spins added, or in a revoke taken back
 * @param position how many spins of this kind the player had ever received, up to and including the grant's
 * @param balance all spins that the player held afterwards
 * @param rollover what lapsed and what allowance came just before
 * @param figures what else it changed, such as counts, by names that core makes
 */
public record LedgerEntry(
        long uid,
        long sequence,
        Instant at,
        Kind kind,
        String key,
        String reason,
        boolean kept,
        long requested,
        long spins,
        long position,
        long balance,
        Rollover rollover,
        Map<String, Long> figures) {

    /** Copies the map. */
    public LedgerEntry {
        figures = Map.copyOf(figures);
    }

    /** The same entry with these figures. */
    public LedgerEntry with(Map<String, Long> others) {
        return new LedgerEntry(
                uid, sequence, at, kind, key, reason, kept, requested, spins, position, balance, rollover, others);
    }

    /**
     * The SHA-256 of the key, in hex. Stores look a key up by this, so no collation can confuse two keys, and a key stays
     * used after its player is erased without being kept.
     */
    public String keyHash() {
        return StoredText.sha256(key);
    }

    /** What an entry records. */
    public enum Kind {
        /** A grant that was applied. */
        GRANT,
        /** Spins that were bought and spent in one call. Their records follow it. */
        PURCHASE,
        /** A grant that a cap turned away. */
        CAPPED,
        /** A grant that the host took back. */
        REVOKE,
        /** A charge that the wallet gave back. Its figure {@code refunded/<asset>} is the amount. It uses up no key. */
        REFUND,
        /** Spins and counts brought from another service. */
        IMPORT,
        /** The player chose a featured prize, whose id is the reason. */
        CHOICE,
        /** An operator cancelled a payout. */
        CANCEL,
        /** An operator set a count. */
        SET_COUNT,
        /** An operator ended or shortened a cycle. */
        END_CYCLE
    }
}

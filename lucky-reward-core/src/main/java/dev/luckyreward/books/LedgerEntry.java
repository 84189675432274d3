package dev.luckyreward.books;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;

/**
 * A change to a player's spins other than a spin. Entries and spin records share one gapless sequence per player.
 *
 * @param uid the player
 * @param sequence its place in the player's history, from 1
 * @param at when it happened
 * @param kind what happened
 * @param key the host's key for the grant; empty for an import
 * @param reason the host's reason for the grant, or empty
 * @param kept whether it concerns kept spins, not cycle spins
 * @param requested the size of the grant; 0 in a revoke that found no applied grant
 * @param spins the spins added, or in a revoke taken back
 * @param position how many spins of this kind the player had ever received, up to and including the grant's
 * @param balance all spins that the player held afterwards
 * @param rollover what lapsed and what allowance came just before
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
        Rollover rollover) {

    /** What an entry records. */
    public enum Kind {
        /** A grant that was applied. */
        GRANT,
        /** A grant that a cap turned away. */
        CAPPED,
        /** A refund. */
        REVOKE,
        /** Spins brought from another service. */
        IMPORT
    }

    /**
     * The SHA-256 of a key, in hex. Stores look keys up by it, so no collation can confuse two keys, and a key stays
     * used after its player is erased without being kept.
     */
    public static String hash(String key) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(key.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}

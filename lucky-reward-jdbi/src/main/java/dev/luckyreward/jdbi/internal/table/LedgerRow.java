package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.bytes;
import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.books.LedgerEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import org.jdbi.v3.core.statement.StatementContext;

/** How a ledger entry, and the claim on its key, are stored. */
public final class LedgerRow {
    public static final Table<LedgerEntry> TABLE = new Table<>(
            "lucky_reward_ledger",
            List.of("campaign_no", "uid", "seq"),
            List.of(
                    number("uid", LedgerEntry::uid),
                    number("seq", LedgerEntry::sequence),
                    instant("booked_at", LedgerEntry::at),
                    text("kind", entry -> entry.kind().name()),
                    text("grant_key", LedgerEntry::key),
                    text("reason", LedgerEntry::reason),
                    number("spins", LedgerEntry::spins),
                    bytes("key_prefix", entry -> keyPrefix(entry.keyHash())),
                    text("details", LedgerRow::details)));

    /** Its values are hashes as {@link #storedHash} gives them. */
    public static final Table<byte[]> CLAIMS = new Table<>(
            "lucky_reward_grant_key", List.of("campaign_no", "key_hash"), List.of(bytes("key_hash", hash -> hash)));

    private LedgerRow() {}

    /** 120 bits, which are too many for two keys to share by chance. With its length, PostgreSQL stores them in 16 bytes. */
    public static byte[] storedHash(String keyHash) {
        return HexFormat.of().parseHex(keyHash, 0, 30);
    }

    /** Enough to find a key among one player's entries. Two keys can share it, so the reader compares the whole hash. */
    public static byte[] keyPrefix(String keyHash) {
        return HexFormat.of().parseHex(keyHash, 0, 8);
    }

    /**
     * The fields: k for kept spins, q the spins asked for, p the spins of that kind ever received, "f." what else it
     * changed, and b, d, c and a as in a {@link RecordRow}.
     */
    private static String details(LedgerEntry entry) {
        return new Fields()
                .put("k", entry.kept() ? 1 : 0)
                .put("q", entry.requested())
                .put("p", entry.position())
                .put("b", entry.balance())
                .put(entry.rollover())
                .putAll("f.", new TreeMap<>(entry.figures()))
                .text();
    }

    public static LedgerEntry read(ResultSet row, StatementContext context) throws SQLException {
        Fields details = new Fields(row.getString("details"));
        return new LedgerEntry(
                row.getLong("uid"),
                row.getLong("seq"),
                Instant.ofEpochMilli(row.getLong("booked_at")),
                LedgerEntry.Kind.valueOf(row.getString("kind")),
                row.getString("grant_key"),
                row.getString("reason"),
                details.number("k") != 0,
                details.number("q"),
                row.getLong("spins"),
                details.number("p"),
                details.number("b"),
                details.rollover(),
                details.numbers("f."));
    }
}

package dev.luckyreward.jdbi;

import static dev.luckyreward.jdbi.Table.flag;
import static dev.luckyreward.jdbi.Table.instant;
import static dev.luckyreward.jdbi.Table.number;
import static dev.luckyreward.jdbi.Table.text;

import dev.luckyreward.Rollover;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.port.KeyHash;
import java.sql.SQLException;

/** How a ledger entry, and the claim on its key, are stored. */
final class LedgerRow {
    static final Table<LedgerEntry> TABLE = new Table<>(
            "lucky_reward_ledger",
            "uid,campaign,seq",
            number("uid", LedgerEntry::uid),
            number("seq", LedgerEntry::sequence),
            instant("booked_at", LedgerEntry::at),
            text("kind", entry -> entry.kind().name()),
            text("grant_key", LedgerEntry::key),
            text("reason", LedgerEntry::reason),
            flag("kept", LedgerEntry::kept),
            number("requested", LedgerEntry::requested),
            number("spins", LedgerEntry::spins),
            number("queue_position", LedgerEntry::position),
            number("balance", LedgerEntry::balance),
            number("lapsed_daily", entry -> entry.rollover().lapsedDaily()),
            number("lapsed_cycle", entry -> entry.rollover().lapsedCycle()),
            number("allowance", entry -> entry.rollover().allowance()),
            text("key_hash", entry -> KeyHash.of(entry.key())));

    static final Table<String> CLAIMS =
            new Table<>("lucky_reward_grant_key", "campaign,key_hash", text("key_hash", hash -> hash));

    private LedgerRow() {}

    static LedgerEntry read(Table.Row row) throws SQLException {
        return new LedgerEntry(
                row.number(),
                row.number(),
                row.instant(),
                LedgerEntry.Kind.valueOf(row.text()),
                row.text(),
                row.text(),
                row.flag(),
                row.number(),
                row.number(),
                row.number(),
                row.number(),
                new Rollover(row.number(), row.number(), row.number()));
    }
}

package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.flag;
import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.Rollover;
import dev.luckyreward.books.LedgerEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;

/** How a ledger entry, and the claim on its key, are stored. */
public final class LedgerRow {
    public static final Table<LedgerEntry> TABLE = new Table<>(
            "lucky_reward_ledger",
            List.of("campaign", "uid", "seq"),
            List.of(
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
                    text("key_hash", LedgerEntry::keyHash)));

    public static final Table<String> CLAIMS = new Table<>(
            "lucky_reward_grant_key", List.of("campaign", "key_hash"), List.of(text("key_hash", hash -> hash)));

    private LedgerRow() {}

    public static LedgerEntry read(ResultSet row, StatementContext context) throws SQLException {
        return new LedgerEntry(
                row.getLong("uid"),
                row.getLong("seq"),
                Instant.ofEpochMilli(row.getLong("booked_at")),
                LedgerEntry.Kind.valueOf(row.getString("kind")),
                row.getString("grant_key"),
                row.getString("reason"),
                row.getInt("kept") != 0,
                row.getLong("requested"),
                row.getLong("spins"),
                row.getLong("queue_position"),
                row.getLong("balance"),
                new Rollover(row.getLong("lapsed_daily"), row.getLong("lapsed_cycle"), row.getLong("allowance")));
    }
}

package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.payout.Payout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;

/** How a payout is stored. */
public final class PayoutRow {
    public static final Table<Payout> TABLE = new Table<>(
            "lucky_reward_payout",
            List.of("campaign", "uid", "seq", "cause", "part"),
            List.of(
                    text("payout_key", Payout::key),
                    number("uid", Payout::uid),
                    number("seq", Payout::sequence),
                    text("cause", payout -> payout.cause().name()),
                    number("part", Payout::part),
                    text("asset", Payout::asset),
                    number("amount", Payout::amount),
                    instant("won_at", Payout::wonAt),
                    text("state", payout -> payout.state().name()),
                    number("attempts", Payout::attempts),
                    instant("due_time", Payout::dueAt),
                    text("last_error", Payout::lastError)));

    /** A claim counts one more attempt, so of two nodes that claim a payout at once, only one can commit. */
    public static final GuardedUpsert<Payout> CLAIM = new GuardedUpsert<>(TABLE, "attempts", List.of("due_time"));

    private PayoutRow() {}

    public static Payout read(ResultSet row, StatementContext context) throws SQLException {
        return new Payout(
                row.getString("payout_key"),
                row.getLong("uid"),
                row.getLong("seq"),
                Payout.Cause.valueOf(row.getString("cause")),
                row.getInt("part"),
                row.getString("asset"),
                row.getLong("amount"),
                Instant.ofEpochMilli(row.getLong("won_at")),
                Payout.State.valueOf(row.getString("state")),
                row.getInt("attempts"),
                Instant.ofEpochMilli(row.getLong("due_time")),
                row.getString("last_error"));
    }
}

package dev.luckyreward.jdbi;

import static dev.luckyreward.jdbi.Table.instant;
import static dev.luckyreward.jdbi.Table.number;
import static dev.luckyreward.jdbi.Table.text;

import dev.luckyreward.payout.Payout;
import java.sql.SQLException;

/** How a payout is stored. */
final class PayoutRow {
    static final Table<Payout> TABLE = new Table<>(
            "lucky_reward_payout",
            "uid,campaign,seq,cause",
            text("payout_key", Payout::key),
            number("uid", Payout::uid),
            number("seq", Payout::sequence),
            text("cause", payout -> payout.cause().name()),
            text("asset", Payout::asset),
            number("amount", Payout::amount),
            instant("won_at", Payout::wonAt),
            text("state", payout -> payout.state().name()),
            number("attempts", Payout::attempts),
            instant("due_time", Payout::dueAt),
            text("last_error", Payout::lastError));

    private PayoutRow() {}

    static Payout read(Table.Row row) throws SQLException {
        return new Payout(
                row.text(),
                row.number(),
                row.number(),
                Payout.Cause.valueOf(row.text()),
                row.text(),
                row.number(),
                row.instant(),
                Payout.State.valueOf(row.text()),
                row.integer(),
                row.instant(),
                row.text());
    }
}

package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.port.OpeningBalance;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;

/** How an opening balance is stored. */
public final class OpeningRow {
    public static final Table<OpeningBalance> TABLE = new Table<>(
            "lucky_reward_opening_balance",
            List.of("campaign_no", "uid"),
            List.of(
                    number("uid", OpeningBalance::uid),
                    number("seq", OpeningBalance::sequence),
                    text(
                            "figures",
                            opening ->
                                    new Fields().putAll("", opening.figures()).text())));

    public static final String OF_PLAYER = TABLE.select("AND uid = :uid");

    private OpeningRow() {}

    public static OpeningBalance read(ResultSet row, StatementContext context) throws SQLException {
        return new OpeningBalance(
                row.getLong("uid"), row.getLong("seq"), new Fields(row.getString("figures")).numbers(""));
    }
}

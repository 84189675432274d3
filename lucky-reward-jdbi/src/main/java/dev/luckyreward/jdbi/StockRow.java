package dev.luckyreward.jdbi;

import static dev.luckyreward.jdbi.Table.number;
import static dev.luckyreward.jdbi.Table.text;

import dev.luckyreward.port.StockLevel;
import java.sql.SQLException;

/** How a stock level is stored. */
final class StockRow {
    static final Table<StockLevel> TABLE = new Table<>(
            "lucky_reward_stock",
            "campaign,prize_id",
            text("prize_id", StockLevel::prizeId),
            number("won", StockLevel::won),
            number("day_id", StockLevel::day),
            number("won_that_day", StockLevel::wonThatDay));

    private StockRow() {}

    static StockLevel read(Table.Row row) throws SQLException {
        return new StockLevel(row.text(), row.number(), row.number(), row.number());
    }
}

package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.port.StockLevel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;

/** How a stock level is stored. */
public final class StockRow {
    public static final Table<Revised<StockLevel>> TABLE = new Table<StockLevel>(
                    "lucky_reward_stock",
                    List.of("campaign", "prize_id"),
                    List.of(
                            text("prize_id", StockLevel::prizeId),
                            number("won", StockLevel::won),
                            number("day_id", StockLevel::day),
                            number("won_that_day", StockLevel::wonThatDay)))
            .withRevision();

    public static final GuardedUpsert<Revised<StockLevel>> WRITE = GuardedUpsert.byRevision(TABLE);

    private StockRow() {}

    public static StockLevel read(ResultSet row, StatementContext context) throws SQLException {
        return new StockLevel(
                row.getString("prize_id"), row.getLong("won"), row.getLong("day_id"), row.getLong("won_that_day"));
    }

    public static Revised<StockLevel> readRevised(ResultSet row, StatementContext context) throws SQLException {
        return new Revised<>(read(row, context), row.getLong(Revised.COLUMN));
    }
}

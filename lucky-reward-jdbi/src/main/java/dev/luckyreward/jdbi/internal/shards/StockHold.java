package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.StockLevel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * Stock of one prize that a batch took in the shared database, for wins that it then meant to store on its shard.
 *
 * @param id names the batch. Its shard has a receipt with this id if the wins were stored
 * @param wins what was added to the prize's level. Below 0, it is stock that a cancellation returns. That is not in the
 *     level until the hold is settled, since no one may win it while the cancellation can still be lost
 */
record StockHold(String id, StockLevel wins) {
    static final Table<StockHold> TABLE = new Table<>(
            "lucky_reward_stock_hold",
            List.of("campaign", "hold_id", "prize_id"),
            List.of(
                    Table.text("hold_id", StockHold::id),
                    Table.text("prize_id", hold -> hold.wins.prizeId()),
                    Table.number("won", hold -> hold.wins.won()),
                    Table.number("day_id", hold -> hold.wins.day()),
                    Table.number("won_that_day", hold -> hold.wins.wonThatDay())));

    boolean isReturn() {
        return wins.won() < 0;
    }

    /** What the level counts too much: lost wins, or a return that was stored. */
    Optional<StockLevel> excess(boolean stored) {
        int sign = isReturn() ? -1 : 1;
        return stored != isReturn()
                ? Optional.empty()
                : Optional.of(new StockLevel(wins.prizeId(), sign * wins.won(), wins.day(), sign * wins.wonThatDay()));
    }

    /** It starts with the time only so that the oldest holds come first in the index. */
    static String newId() {
        return HexFormat.of().toHexDigits(System.currentTimeMillis()) + UUID.randomUUID();
    }

    static StockHold read(ResultSet row, StatementContext context) throws SQLException {
        return new StockHold(row.getString("hold_id"), StockRow.read(row, context));
    }

    /** The ids of a shard's receipts that meet the rest of the query. */
    static Query receipts(Session shard, String campaignId, String rest) {
        return shard.query("SELECT hold_id FROM lucky_reward_stock_receipt WHERE campaign = :campaign" + rest)
                .bind("campaign", campaignId);
    }
}

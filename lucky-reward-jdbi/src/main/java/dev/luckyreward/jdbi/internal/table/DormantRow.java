package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.statement.StatementContext;

/** The counts of a player that no spin under the present version reads, as they are stored. */
public record DormantRow(long uid, Map<String, Long> counts) {
    public static final Table<DormantRow> TABLE = new Table<>(
            "lucky_reward_dormant_counts",
            List.of("campaign_no", "uid"),
            List.of(
                    number("uid", DormantRow::uid),
                    text(
                            "named_counts",
                            row -> new Fields().putAll("", row.counts()).text())));

    public static DormantRow read(ResultSet row, StatementContext context) throws SQLException {
        return new DormantRow(row.getLong("uid"), new Fields(row.getString("named_counts")).numbers(""));
    }
}

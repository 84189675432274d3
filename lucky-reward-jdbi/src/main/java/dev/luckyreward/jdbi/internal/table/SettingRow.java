package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * One line of a campaign version's definition, as it is stored.
 *
 * @param version the version
 * @param name what is set
 * @param value its value
 */
public record SettingRow(int version, String name, String value) {
    public static final Table<SettingRow> TABLE = new Table<>(
            "lucky_reward_campaign_setting",
            List.of("campaign", "version", "setting"),
            List.of(
                    number("version", SettingRow::version),
                    text("setting", SettingRow::name),
                    text("content", SettingRow::value)));

    public static SettingRow read(ResultSet row, StatementContext context) throws SQLException {
        return new SettingRow(row.getInt("version"), row.getString("setting"), row.getString("content"));
    }
}

package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.flag;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.port.CampaignStore.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.statement.StatementContext;

/** How a version's outline and its tags are stored. */
public final class VersionRow {
    public static final Table<Revised<Version>> TABLE = new Table<Version>(
                    "lucky_reward_version",
                    List.of("campaign", "version"),
                    List.of(
                            number("version", Version::number),
                            flag("is_withdrawn", Version::withdrawn),
                            text("outline", Version::outline)))
            .withRevision();

    public static final Table<Map.Entry<String, Integer>> TAGS = new Table<>(
            "lucky_reward_version_tag",
            List.of("campaign", "tag", "version"),
            List.of(text("tag", Map.Entry::getKey), number("version", Map.Entry::getValue)));

    private VersionRow() {}

    public static Version read(ResultSet row, StatementContext context) throws SQLException {
        return new Version(row.getInt("version"), row.getString("outline"), row.getInt("is_withdrawn") != 0);
    }
}

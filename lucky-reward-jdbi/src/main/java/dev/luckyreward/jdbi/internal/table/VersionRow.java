package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.flag;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.port.CampaignStore.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.statement.StatementContext;

/** How a version's outline, its tags and the campaign's history are stored. */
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

    /** Each entry with its place in the campaign's history. */
    public static final Table<Map.Entry<Long, HistoryEntry>> HISTORY = new Table<>(
            "lucky_reward_history",
            List.of("campaign", "seq"),
            List.of(
                    number("seq", Map.Entry::getKey),
                    text("kind", row -> row.getValue().kind().name()),
                    number("version", row -> row.getValue().version()),
                    Table.instant(
                            "done_at",
                            row -> Objects.requireNonNull(row.getValue().at())),
                    text("done_by", row -> row.getValue().by())));

    private VersionRow() {}

    public static HistoryEntry readEntry(ResultSet row, StatementContext context) throws SQLException {
        return new HistoryEntry(
                HistoryEntry.Kind.valueOf(row.getString("kind")),
                row.getInt("version"),
                Instant.ofEpochMilli(row.getLong("done_at")),
                row.getString("done_by"));
    }

    public static Version read(ResultSet row, StatementContext context) throws SQLException {
        return new Version(row.getInt("version"), row.getString("outline"), row.getInt("is_withdrawn") != 0);
    }
}

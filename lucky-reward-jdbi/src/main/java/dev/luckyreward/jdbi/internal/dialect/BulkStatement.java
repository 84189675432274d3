package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A statement that reads or writes many rows.
 *
 * @param text its SQL, into which only constants are ever joined
 * @param values one for each {@code ?}: a {@code Long}, a {@code String}, or an array of either
 */
public record BulkStatement(String text, List<Object> values) {

    /** An insert in the form that every database takes, with one list of values for each row. */
    static <T> BulkStatement insert(Table<T> table, List<InCampaign<T>> rows) {
        int width = table.columns().size() + 1;
        List<Object> values = new ArrayList<>(rows.size() * width);
        for (InCampaign<T> row : rows) {
            values.add(row.campaignId());
            for (Table.Column<T> column : table.columns()) {
                values.add(column.value().apply(row.value()));
            }
        }
        String marks = "(?" + ",?".repeat(width - 1) + ")";
        return new BulkStatement(
                table.insertInto() + "VALUES " + marks + ("," + marks).repeat(rows.size() - 1), values);
    }

    /** A query of some players' rows, in the form that every database takes. */
    static BulkStatement selectPlayers(String columns, List<InCampaign<Long>> players, String lock) {
        Map<String, List<Long>> byCampaign = new LinkedHashMap<>();
        players.forEach(player -> byCampaign
                .computeIfAbsent(player.campaignId(), id -> new ArrayList<>())
                .add(player.value()));
        StringJoiner text = new StringJoiner(" OR ", "SELECT " + columns + " FROM lucky_reward_player WHERE ", lock);
        List<Object> values = new ArrayList<>();
        byCampaign.forEach((campaignId, uids) -> {
            text.add("campaign = ? AND uid IN (?" + ",?".repeat(uids.size() - 1) + ")");
            values.add(campaignId);
            values.addAll(uids);
        });
        return new BulkStatement(text.toString(), values);
    }

    /** Several statements as one, for a driver that sends them in one round trip. */
    public static BulkStatement join(List<BulkStatement> statements) {
        List<Object> values = new ArrayList<>();
        statements.forEach(statement -> values.addAll(statement.values));
        return new BulkStatement(
                statements.stream().map(BulkStatement::text).collect(Collectors.joining("; ")), values);
    }

    public BulkStatement followedBy(String moreText) {
        return new BulkStatement(text + moreText, values);
    }
}

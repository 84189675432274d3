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

    /** Does {@link Dialect#selectRows} in the form that every database takes. */
    static <K> BulkStatement selectRows(Table<?> table, String columns, List<InCampaign<K>> keys, String lock) {
        Map<String, List<K>> byCampaign = new LinkedHashMap<>();
        keys.forEach(key -> byCampaign
                .computeIfAbsent(key.campaignId(), id -> new ArrayList<>())
                .add(key.value()));
        StringJoiner text = new StringJoiner(" OR ", "SELECT " + columns + " FROM " + table.name() + " WHERE ", lock);
        List<Object> values = new ArrayList<>();
        byCampaign.forEach((campaignId, wanted) -> {
            text.add("campaign = ? AND " + table.key().get(1) + " IN (?" + ",?".repeat(wanted.size() - 1) + ")");
            values.add(campaignId);
            values.addAll(wanted);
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

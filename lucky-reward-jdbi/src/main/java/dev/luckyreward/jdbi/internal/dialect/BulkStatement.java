package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A statement that writes many rows.
 *
 * @param text its SQL, into which only constants are ever joined
 * @param values one for each {@code ?}: a {@code Long}, a {@code String}, or an array of either
 */
public record BulkStatement(String text, List<Object> values) {

    /** An insert in the form that every database takes, with one list of values for each row. */
    static <T> BulkStatement insert(Table<T> table, String campaignId, List<T> rows) {
        int width = table.columns().size() + 1;
        List<Object> values = new ArrayList<>(rows.size() * width);
        for (T row : rows) {
            values.add(campaignId);
            for (Table.Column<T> column : table.columns()) {
                values.add(column.value().apply(row));
            }
        }
        String marks = "(?" + ",?".repeat(width - 1) + ")";
        return new BulkStatement(
                table.insertInto() + "VALUES " + marks + ("," + marks).repeat(rows.size() - 1), values);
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

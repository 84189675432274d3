package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A statement that reads or writes many rows.
 *
 * @param text its SQL, into which only constants are ever joined
 * @param values one for each {@code ?}: a {@code Long}, a {@code String}, a {@code byte[]}, or an array of one of them
 */
public record BulkStatement(String text, List<Object> values) {
    /**
     * Keeps a statement far below every limit on its arguments (32,766 in SQLite), on the depth of an expression (1,000)
     * and on the parts of a {@code UNION} (500). It also keeps a round trip short enough for a slow link.
     */
    static final int MAX_ITEMS = 256;

    /** A character takes up to three bytes, so a statement fits in a MySQL packet of 4 MB. */
    private static final int MAX_CHARACTERS = 1_000_000;

    /**
     * The statements for a list of rows or keys of any length, in its order, each within the limits of every database.
     * Every statement that grows with a list is made here.
     */
    public static <T> List<BulkStatement> split(List<T> items, Function<List<T>, BulkStatement> statement) {
        return split(items, MAX_ITEMS, statement);
    }

    /** The same, with at most so many items in each. */
    public static <T> List<BulkStatement> split(List<T> items, int limit, Function<List<T>, BulkStatement> statement) {
        List<BulkStatement> statements = new ArrayList<>();
        int most = limit;
        for (int from = 0; from < items.size(); ) {
            int count = Math.min(most, items.size() - from);
            BulkStatement next = statement.apply(items.subList(from, from + count));
            if (count > 1 && next.text.length() + characters(next.values) > MAX_CHARACTERS) {
                most = count / 2;
            } else {
                statements.add(next);
                from += count;
            }
        }
        return statements;
    }

    /** Repeats the last key up to one of a few lengths, so that there are few texts to parse, to plan and to cache. */
    public static <K> List<K> padded(List<K> keys) {
        List<K> padded = new ArrayList<>(keys);
        while (padded.size() % Math.max(1, Integer.highestOneBit(keys.size()) / 2) != 0) {
            padded.add(keys.get(keys.size() - 1));
        }
        return padded;
    }

    /** Numbers are left out, since {@link #MAX_ITEMS} bounds what they take. */
    private static long characters(List<?> values) {
        long sum = 0;
        for (Object value : values) {
            if (value instanceof String text) {
                sum += text.length();
            } else if (value instanceof String[] texts) {
                sum += characters(Arrays.asList(texts));
            }
        }
        return sum;
    }

    /** An insert in the form that every database takes, with one list of values for each row. */
    static <T> BulkStatement insert(Table<T> table, List<InCampaign<T>> rows) {
        int width = table.columns().size() + 1;
        List<Object> values = new ArrayList<>(rows.size() * width);
        rows.forEach(row -> addValues(values, table, row));
        String marks = "(?" + ",?".repeat(width - 1) + ")";
        return new BulkStatement(
                table.insertInto() + "VALUES " + marks + ("," + marks).repeat(rows.size() - 1), values);
    }

    /** Inserts the row if the {@code FROM} clause finds one. */
    public static <T> BulkStatement insertIf(Table<T> table, InCampaign<T> row, BulkStatement from) {
        List<Object> values = addValues(new ArrayList<>(), table, row);
        String select = "SELECT ?" + ",?".repeat(values.size() - 1);
        values.addAll(from.values);
        return new BulkStatement(table.insertInto() + select + from.text, values);
    }

    /** A {@code FROM} clause that finds the row only if it is stored with exactly these values. */
    public static <T> BulkStatement fromRow(Table<T> table, InCampaign<T> row) {
        return new BulkStatement(
                " FROM " + table.name() + " WHERE " + table.allColumns().replace(",", " = ? AND ") + " = ?",
                addValues(new ArrayList<>(), table, row));
    }

    /** A {@code WHERE} clause that finds the rows with the primary keys of these. */
    public static <T> BulkStatement whereKeys(Table<T> table, List<InCampaign<T>> rows) {
        List<Table.Column<T>> key = table.columns().stream()
                .filter(column -> table.key().contains(column.name()))
                .toList();
        List<Object> values = new ArrayList<>();
        for (InCampaign<T> row : rows) {
            values.add(table.campaign(row.campaignId()));
            key.forEach(column -> values.add(column.value().apply(row.value())));
        }
        String one = table.campaignColumn() + " = ?"
                + key.stream().map(column -> " AND " + column.name() + " = ?").collect(Collectors.joining());
        return new BulkStatement(" WHERE " + one + (" OR " + one).repeat(rows.size() - 1), values);
    }

    private static <T> List<Object> addValues(List<Object> values, Table<T> table, InCampaign<T> row) {
        values.add(table.campaign(row.campaignId()));
        for (Table.Column<T> column : table.columns()) {
            values.add(column.value().apply(row.value()));
        }
        return values;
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
            text.add(table.campaignColumn() + " = ? AND " + table.key().get(1) + " IN (?"
                    + ",?".repeat(wanted.size() - 1) + ")");
            values.add(table.campaign(campaignId));
            values.addAll(wanted);
        });
        return new BulkStatement(text.toString(), values);
    }

    /** The parts of a statement as one, or several statements for a driver that sends them in one round trip. */
    public static BulkStatement join(String separator, List<BulkStatement> statements) {
        List<Object> values = new ArrayList<>();
        statements.forEach(statement -> values.addAll(statement.values));
        return new BulkStatement(
                statements.stream().map(BulkStatement::text).collect(Collectors.joining(separator)), values);
    }

    public BulkStatement within(String before, String after) {
        return new BulkStatement(before + text + after, values);
    }

    public BulkStatement followedBy(String moreText) {
        return new BulkStatement(text + moreText, values);
    }
}

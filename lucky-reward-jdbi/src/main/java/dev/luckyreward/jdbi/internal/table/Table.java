package dev.luckyreward.jdbi.internal.table;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The columns of one table besides the campaign's, and how a value fills them. */
public final class Table<T> {
    private final String name;
    private final List<String> key;
    private final List<Column<T>> columns;
    private final String columnList;

    public Table(String name, List<String> key, List<Column<T>> columns) {
        this.name = name;
        this.key = key;
        this.columns = columns;
        this.columnList = columns.stream().map(Column::name).collect(Collectors.joining(","));
    }

    /** A column, and the {@code Long}, {@code String} or {@code byte[]} that a value puts in it. */
    public record Column<T>(String name, Function<T, Object> value) {}

    public static <T> Column<T> number(String name, ToLongFunction<T> value) {
        return new Column<>(name, value::applyAsLong);
    }

    public static <T> Column<T> bytes(String name, Function<T, byte[]> value) {
        return new Column<>(name, value::apply);
    }

    static <T> Column<T> flag(String name, Predicate<T> value) {
        return number(name, row -> value.test(row) ? 1 : 0);
    }

    /** An instant is stored as milliseconds since 1970. */
    static <T> Column<T> instant(String name, Function<T, Instant> value) {
        return number(name, row -> value.apply(row).toEpochMilli());
    }

    public static <T> Column<T> text(String name, Function<T, String> value) {
        return new Column<>(name, value::apply);
    }

    public String name() {
        return name;
    }

    /** The columns of the primary key, in its order. */
    public List<String> key() {
        return key;
    }

    /** {@code campaign}, or {@code campaign_no} in a table that grows with play. Every key starts with it. */
    public String campaignColumn() {
        return key.get(0);
    }

    /** What that column holds for this campaign. */
    public Object campaign(String campaignId) {
        return isNumbered() ? (Object) InCampaign.number(campaignId) : campaignId;
    }

    /** The condition for the rows of one campaign, which takes {@link InCampaign#arguments}. */
    public String inCampaign() {
        return isNumbered() ? "campaign_no = :campaignNo" : "campaign = :campaign";
    }

    private boolean isNumbered() {
        return campaignColumn().equals("campaign_no");
    }

    /** The columns that the library writes. A host may have added others. */
    public List<Column<T>> columns() {
        return columns;
    }

    /** The names of all columns, with the campaign, as a query lists them. */
    public String allColumns() {
        return campaignColumn() + "," + columnList;
    }

    /** The same table with a {@code revision} column. */
    Table<Revised<T>> withRevision() {
        return withRevision(List.of());
    }

    /** The same, and with further columns that need more than the value. */
    Table<Revised<T>> withRevision(List<Column<Revised<T>>> further) {
        List<Column<Revised<T>>> all = new ArrayList<>(further);
        columns.forEach(column ->
                all.add(new Column<>(column.name(), row -> column.value().apply(row.value()))));
        all.add(number(Revised.COLUMN, Revised::revision));
        return new Table<>(name, key, List.copyOf(all));
    }

    /** A query of all columns in the rows {@link #inCampaign}, which goes on with the given text. */
    public String select(String rest) {
        return "SELECT " + columnList + " FROM " + name + " WHERE " + inCampaign() + " " + rest;
    }

    /** The start of an insert, up to its values. The campaign is the first of them. */
    public String insertInto() {
        return "INSERT INTO " + name + " (" + allColumns() + ") ";
    }
}

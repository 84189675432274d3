package dev.luckyreward.jdbi;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The columns of one table besides {@code campaign}, and how a value fills them. Each is a number or text. */
final class Table<T> {
    final String name;
    /** The primary key. */
    final String key;

    final List<Column<T>> columns;

    record Column<T>(String name, Function<T, Object> value) {}

    /** Makes a value from a row that {@link Table#select} gave. */
    @FunctionalInterface
    interface Mapper<T> {
        T map(Row row) throws SQLException;
    }

    /** Reads the columns of a result from left to right. */
    static final class Row {
        private final ResultSet result;
        private int column;

        Row(ResultSet result) {
            this.result = result;
        }

        long number() throws SQLException {
            return result.getLong(++column);
        }

        /** For a sum, which a driver might otherwise cut to fit. */
        long sum() throws SQLException {
            String digits = result.getString(++column);
            return digits == null ? 0 : Long.parseLong(digits);
        }

        int integer() throws SQLException {
            return result.getInt(++column);
        }

        boolean flag() throws SQLException {
            return number() != 0;
        }

        Instant instant() throws SQLException {
            return Instant.ofEpochMilli(number());
        }

        String text() throws SQLException {
            return result.getString(++column);
        }
    }

    private final String names;

    @SafeVarargs
    Table(String name, String key, Column<T>... columns) {
        this.name = name;
        this.key = key;
        List<Column<T>> all = new ArrayList<>();
        for (Column<T> column : columns) {
            all.add(column);
        }
        this.columns = List.copyOf(all);
        this.names = String.join(",", all.stream().map(Column::name).toList());
    }

    static <T> Column<T> number(String name, ToLongFunction<T> value) {
        return new Column<>(name, value::applyAsLong);
    }

    static <T> Column<T> flag(String name, Predicate<T> value) {
        return number(name, row -> value.test(row) ? 1 : 0);
    }

    static <T> Column<T> instant(String name, Function<T, Instant> value) {
        return number(name, row -> value.apply(row).toEpochMilli());
    }

    static <T> Column<T> text(String name, Function<T, String> value) {
        return new Column<>(name, value::apply);
    }

    /** A query of all columns, whose first argument is the campaign. */
    String select(String rest) {
        return "SELECT " + names + " FROM " + name + " WHERE campaign = ? " + rest;
    }

    /** The table and its columns, as an insert names them. */
    String into() {
        return " INTO " + name + " (campaign," + names + ") ";
    }

    Sql values(String verb, String campaignId, List<T> rows, String suffix) {
        List<Object> arguments = new ArrayList<>(rows.size() * (columns.size() + 1));
        for (T row : rows) {
            arguments.add(campaignId);
            for (Column<T> column : columns) {
                arguments.add(column.value().apply(row));
            }
        }
        String marks = String.join(",", Collections.nCopies(rows.size(), Sql.marks(columns.size() + 1)));
        return new Sql(verb + into() + "VALUES " + marks + suffix, arguments);
    }
}

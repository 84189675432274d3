package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.GuardedUpsert;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** All that differs between the databases. Errors are told apart by their codes, never by their messages. */
public interface Dialect {
    /** Changes nothing, but needs all that a write needs. */
    String EMPTY_WRITE = "UPDATE lucky_reward_schema SET version = version WHERE version = -1";

    /** The name of its folder of schema files. */
    String folder();

    /** What a host must add to its dependencies for Flyway to migrate this database. */
    String flywayArtifacts();

    /** The server's time in milliseconds since 1970, whatever the session's zone. */
    String now();

    ErrorKind kindOf(SQLException error);

    /** A statement that deletes up to {@code :limit} of the rows that meet the condition. */
    String deleteSome(String table, String condition);

    /** What comes before the {@code WHERE} of a statement that deletes rows by primary key, and must wait for no other row. */
    default String deleteByKey(String table) {
        return "DELETE FROM " + table;
    }

    /** Whether this error, from a round trip that ended in {@code COMMIT}, proves that nothing was committed. */
    default boolean provesRollback(SQLException error) {
        return false;
    }

    /** Run once on a borrowed connection. The limit is that of its first statements. */
    default List<String> setUpConnection(Access access, TimeLimit limit) {
        return List.of();
    }

    /** Undoes {@link #setUpConnection}. */
    default List<String> restoreConnection() {
        return List.of();
    }

    /** Settings that are run first in each transaction, and last until it ends. They take no arguments. */
    default List<String> setUpTransaction(Access access, TimeLimit limit) {
        return List.of();
    }

    /** The same for a transaction of one write by primary key, which is right at any isolation level. */
    default List<String> setUpLoneWrite(TimeLimit limit) {
        return List.of();
    }

    default void rollback(Connection connection) throws SQLException {
        connection.rollback();
    }

    /**
     * A query that ends the stalled writes, of any node, which no time-out of the server reaches. It has a row for each
     * write that it tried to end or could not examine, with the columns {@code pid}, {@code client}, {@code silent_ms}
     * and {@code ended}.
     */
    default Optional<String> endStalledWrites() {
        return Optional.empty();
    }

    /** Whether the driver, by default, can send several statements in one round trip. */
    default boolean pipelines() {
        return false;
    }

    /** How many of these rows, or ranges of rows, go in one statement. Each takes about 50 characters. */
    default int rowsPerStatement(int rows) {
        return BulkStatement.MAX_ITEMS;
    }

    /** Whether several transactions can write at once. */
    default boolean writesInParallel() {
        return true;
    }

    default String forUpdate() {
        return " FOR UPDATE";
    }

    default String skipLocked() {
        return " FOR UPDATE SKIP LOCKED";
    }

    /** The fetch size at which the driver streams a result. */
    default int streamingFetchSize() {
        return 1_000;
    }

    /**
     * A query of these columns in the rows with these keys, in any order.
     *
     * @param table one whose primary key is the campaign and one more column
     * @param lock empty, or what ends the query
     */
    default <K> BulkStatement selectRows(Table<?> table, String columns, List<InCampaign<K>> keys, String lock) {
        return BulkStatement.selectRows(table, columns, keys, lock);
    }

    /** Makes one query of the records of several pages, in any order, if the database can cheaply limit each page. */
    default Optional<Function<List<RecordPage>, BulkStatement>> selectPages() {
        return Optional.empty();
    }

    /** What follows a table's name so that the server does not weigh its other indexes against this one. */
    default String byIndex(String name) {
        return "";
    }

    /** Whether a subquery that depends on the outer row can still read just a range of an index. */
    default boolean subqueriesReadRanges() {
        return true;
    }

    /** A query of the stock rows of these prizes, of which there is at least one. */
    default BulkStatement selectStock(String campaignId, List<String> prizeIds) {
        List<Object> values = new ArrayList<>(List.of(campaignId));
        values.addAll(prizeIds);
        return new BulkStatement(
                "SELECT " + StockRow.TABLE.allColumns()
                        + " FROM lucky_reward_stock WHERE campaign = ? AND prize_id IN (?"
                        + ",?".repeat(prizeIds.size() - 1) + ")",
                values);
    }

    /** A condition for the records after {@code :at}, {@code :uid} and {@code :seq}, in a form that uses the index. */
    default String recordIsLater() {
        return "(spun_at, uid, seq) > (:at, :uid, :seq)";
    }

    default <T> BulkStatement insert(Table<T> table, List<InCampaign<T>> rows) {
        return BulkStatement.insert(table, rows);
    }

    /**
     * What follows an {@link #insert} to make it the upsert. A stale row must fail the statement, and not merely go
     * uncounted, because the {@code COMMIT} may be in the same round trip. Here it puts null in the counter.
     */
    default String onConflict(GuardedUpsert<?> upsert) {
        String counter = upsert.counter();
        StringBuilder text = new StringBuilder(" ON CONFLICT ("
                + String.join(",", upsert.table().key()) + ") DO UPDATE SET "
                + counter + " = CASE WHEN " + upsert.table().name() + "." + counter + " + 1 = excluded." + counter
                + " THEN excluded." + counter + " END");
        upsert.updated()
                .forEach(column ->
                        text.append(", ").append(column).append(" = excluded.").append(column));
        return text.toString();
    }
}

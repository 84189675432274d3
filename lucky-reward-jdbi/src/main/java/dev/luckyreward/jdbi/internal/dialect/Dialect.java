package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.GuardedUpsert;
import dev.luckyreward.jdbi.internal.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.Query;

/** All that differs between the databases. Errors are told apart by their codes, never by their messages. */
public interface Dialect {
    /** Changes nothing, but needs all that a write needs. */
    String EMPTY_WRITE = "UPDATE lucky_reward_schema SET version = version WHERE version = -1";

    /** The name of its folder of schema files. */
    String folder();

    FlywayModule flywayModule();

    /** The server's time in milliseconds since 1970, whatever the session's zone. */
    String now();

    ErrorKind kindOf(SQLException error);

    /** A statement that deletes up to {@code :limit} of the rows that meet the condition. */
    String deleteSome(String table, String condition);

    /** Whether this error, from a round trip that ended in {@code COMMIT}, proves that nothing was committed. */
    default boolean provesRollback(SQLException error) {
        return false;
    }

    /** Run once on a borrowed connection. The limit is that of its first statements. */
    default List<SetUpStatement> setUpConnection(Access access, TimeLimit limit) {
        return List.of();
    }

    /** Undoes {@link #setUpConnection}. */
    default List<SetUpStatement> restoreConnection() {
        return List.of();
    }

    /** Run first in each transaction, with whose end they lapse. */
    default List<SetUpStatement> setUpTransaction(Access access, TimeLimit limit) {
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

    /** Whether the driver sends several statements in one round trip, with no option set. */
    default boolean pipelines() {
        return false;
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

    /** A condition for the players that {@link #bindUids} names. */
    default String uidIsListed() {
        return "uid IN (<uids>)";
    }

    default Query bindUids(Query query, List<Long> uids) {
        return query.bindList("uids", uids);
    }

    /** A condition for the records after {@code :at}, {@code :uid} and {@code :seq}, in a form that uses the index. */
    default String recordIsLater() {
        return "(spun_at, uid, seq) > (:at, :uid, :seq)";
    }

    default <T> BulkStatement insert(Table<T> table, String campaignId, List<T> rows) {
        return BulkStatement.insert(table, campaignId, rows);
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

package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** All that differs between the databases. Errors are told apart by their codes, never by their messages. */
sealed interface Dialect permits PostgresDialect, MySqlDialect, SqliteDialect {
    /** How long a write waits for a lock, in seconds. MySQL takes no less. */
    int LOCK_WAIT = 1;

    /** After how many silent seconds the server ends a write, so that a frozen or cut-off node frees its rows. */
    int IDLE_LIMIT = 2;

    /** What an error means for the transaction that met it. */
    enum Trouble {
        /** Another transaction won a race or a deadlock. Trying again will probably work. */
        CONFLICT,
        /** Another transaction held a lock for too long. */
        LOCK_TIMEOUT,
        /** The schema is not there. */
        NO_TABLE,
        /** Anything else. */
        OTHER
    }

    static Dialect of(Handle handle) throws SQLException {
        DatabaseMetaData database = handle.getConnection().getMetaData();
        return switch (database.getDatabaseProductName()) {
            case "PostgreSQL" -> new PostgresDialect();
            case "MySQL", "MariaDB" -> MySqlDialect.of(handle, database);
            case "SQLite" -> new SqliteDialect();
            default -> throw unsupported(database);
        };
    }

    static SetupException unsupported(DatabaseMetaData database) throws SQLException {
        return new SetupException("lucky-reward does not support " + database.getDatabaseProductName() + " "
                + database.getDatabaseProductVersion()
                + ". Use PostgreSQL, MySQL 8 or later, MariaDB 10.6 or later, or SQLite");
    }

    /** The name of its folder of schema files. */
    String folder();

    /** The server's time in milliseconds since 1970, whatever the session's zone. */
    String now();

    Trouble trouble(SQLException error);

    /** Run before a lone query, so that it sees no uncommitted row. */
    default List<String> beforeQuery() {
        return List.of();
    }

    /** Run first in a transaction whose queries must all see one moment. */
    default List<String> beforeSnapshot() {
        return List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    }

    /** Run once on a connection that will write. */
    default List<String> beforeWrites() {
        return List.of();
    }

    /** Undoes {@link #beforeWrites}. */
    default List<String> afterWrites() {
        return List.of();
    }

    /** Run first in each transaction that writes. */
    default List<String> beforeWrite() {
        return List.of();
    }

    /** A query that ends the stalled writes, of any node, which {@link #IDLE_LIMIT} does not reach. */
    default Optional<String> endStalledWrites() {
        return Optional.empty();
    }

    /** Whether the driver sends several statements in one round trip, with no option set. */
    default boolean pipelines() {
        return false;
    }

    /** Whether an error from a round trip that ended in {@code COMMIT} proves that nothing was committed. */
    default boolean provesRollback(SQLException error) {
        return false;
    }

    default void rollback(Connection connection) throws SQLException {
        connection.rollback();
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
    default int fetchSize() {
        return 1_000;
    }

    /** A query that starts with the campaign as its one argument, narrowed to these players. */
    default Sql forPlayers(String query, String campaignId, List<Long> uids, String suffix) {
        List<Object> arguments = new ArrayList<>(uids);
        arguments.add(0, campaignId);
        return new Sql(query + "AND uid IN " + Sql.marks(uids.size()) + suffix, arguments);
    }

    /** A condition for the records after a position, in the form for which the database uses the index. */
    default Sql recordsAfter(long at, long uid, long sequence) {
        return Sql.of("(spun_at, uid, seq) > (?, ?, ?)", at, uid, sequence);
    }

    default <T> Sql insert(Table<T> table, String campaignId, List<T> rows) {
        return table.values("INSERT", campaignId, rows, "");
    }

    /** Overwrites rows that exist and that this transaction has locked. */
    default <T> Sql overwrite(Table<T> table, String campaignId, List<T> rows) {
        return table.values("REPLACE", campaignId, rows, "");
    }
}

package dev.luckyreward.jdbi;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection borrowed from the host, set up for one kind of work whatever its defaults, and given back as it came.
 *
 * <p>It commits on the connection itself, because Jdbi takes a pool with autocommit off for a transaction that is not its
 * to commit. Statements go straight to the connection too: a batch binds thousands of values, and a host's {@code Jdbi}
 * may have a parser, mappers or a logger of its own.
 */
final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JdbiSpinRepository.class);
    /** Keeps the widest table under every driver's limit on arguments, of which the lowest is 32,766. */
    private static final int ROWS_PER_STATEMENT = 1_000;

    enum Mode {
        /** One query. */
        QUERY,
        /** Queries that all see one moment. */
        SNAPSHOT,
        /** Any number of transactions that write. */
        WRITE
    }

    final Dialect dialect;
    private final Handle handle;
    private final Connection connection;
    private final Mode mode;
    private final List<Sql> unsent = new ArrayList<>();
    private boolean hostAutoCommit;
    private int hostTimeout;
    private boolean inTransaction;
    private boolean broken;

    private Session(Handle handle, Dialect dialect, Mode mode) {
        this.handle = handle;
        this.connection = handle.getConnection();
        this.dialect = dialect;
        this.mode = mode;
    }

    static Session open(Jdbi jdbi, Dialect dialect, Mode mode, Duration timeout) throws SQLException {
        Session session = new Session(jdbi.open(), dialect, mode);
        try {
            session.setUp(timeout);
            return session;
        } catch (SQLException | RuntimeException e) {
            session.inTransaction = true;
            session.close();
            throw e;
        }
    }

    private void setUp(Duration timeout) throws SQLException {
        hostAutoCommit = connection.getAutoCommit();
        hostTimeout = connection.getNetworkTimeout();
        timeout(timeout);
        if (!hostAutoCommit) {
            // The pool's own set-up may have left a transaction open, in which no isolation level can be set.
            connection.commit();
        }
        autoCommit(hostAutoCommit, mode == Mode.QUERY);
        inTransaction = mode == Mode.SNAPSHOT;
        sendAll(
                switch (mode) {
                    case QUERY -> dialect.beforeQuery();
                    case SNAPSHOT -> dialect.beforeSnapshot();
                    case WRITE -> dialect.beforeWrites();
                });
    }

    /** Sets how long the server may be silent before the connection counts as lost. */
    void timeout(Duration timeout) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, (int) Math.max(1, timeout.toMillis()));
    }

    void begin() throws SQLException {
        inTransaction = true;
        sendAll(dialect.beforeWrite());
    }

    /** Runs a statement, now or together with the next query or commit. */
    void send(Sql statement) throws SQLException {
        unsent.add(statement);
        if (!dialect.pipelines()) {
            flush();
        }
    }

    <T> void insert(Table<T> table, String campaignId, List<T> rows) throws SQLException {
        inChunks(rows, chunk -> dialect.insert(table, campaignId, chunk));
    }

    <T> void overwrite(Table<T> table, String campaignId, List<T> rows) throws SQLException {
        inChunks(rows, chunk -> dialect.overwrite(table, campaignId, chunk));
    }

    /** Runs a statement now, and counts the rows that it changed. */
    int update(Sql statement) throws SQLException {
        flush();
        try (PreparedStatement prepared = connection.prepareStatement(statement.text())) {
            statement.bind(prepared);
            return prepared.executeUpdate();
        }
    }

    <T> List<T> list(Sql query, Table.Mapper<T> mapper) throws SQLException {
        List<T> rows = new ArrayList<>();
        run(query, 0, mapper, rows::add);
        return rows;
    }

    /** Reads a result of any size in constant memory. Only for a snapshot. */
    <T> void stream(Sql query, Table.Mapper<T> mapper, Consumer<T> sink) throws SQLException {
        flush();
        run(query, dialect.fetchSize(), mapper, sink);
    }

    /** If this throws, the transaction may have committed, unless {@link Dialect#provesRollback} says otherwise. */
    void commit() throws SQLException {
        if (!unsent.isEmpty()) {
            unsent.add(Sql.of("COMMIT"));
            flush();
        }
        connection.commit();
        inTransaction = false;
    }

    /** Ends the transaction with nothing written. If it cannot, the session is broken. */
    void rollback() {
        unsent.clear();
        inTransaction = false;
        try {
            dialect.rollback(connection);
        } catch (SQLException | RuntimeException e) {
            broken = true;
        }
    }

    boolean isBroken() {
        return broken;
    }

    private <T> void run(Sql query, int fetchSize, Table.Mapper<T> mapper, Consumer<T> sink) throws SQLException {
        int earlier = unsent.size();
        unsent.add(query);
        Sql trip = takeUnsent();
        try (PreparedStatement prepared = connection.prepareStatement(trip.text())) {
            trip.bind(prepared);
            prepared.setFetchSize(fetchSize);
            prepared.execute();
            for (int i = 0; i < earlier; i++) {
                prepared.getMoreResults();
            }
            try (ResultSet result = prepared.getResultSet()) {
                while (result.next()) {
                    sink.accept(mapper.map(new Table.Row(result)));
                }
            }
        }
    }

    private void flush() throws SQLException {
        if (!unsent.isEmpty()) {
            Sql trip = takeUnsent();
            try (PreparedStatement prepared = connection.prepareStatement(trip.text())) {
                trip.bind(prepared);
                prepared.execute();
            }
        }
    }

    private Sql takeUnsent() {
        Sql trip = unsent.size() == 1 ? unsent.get(0) : Sql.join(unsent);
        unsent.clear();
        return trip;
    }

    private void sendAll(List<String> statements) throws SQLException {
        for (String statement : statements) {
            send(Sql.of(statement));
        }
    }

    private <T> void inChunks(List<T> rows, Function<List<T>, Sql> statement) throws SQLException {
        for (int from = 0; from < rows.size(); from += ROWS_PER_STATEMENT) {
            if (from > 0) {
                flush();
            }
            send(statement.apply(rows.subList(from, Math.min(rows.size(), from + ROWS_PER_STATEMENT))));
        }
    }

    private void autoCommit(boolean from, boolean to) throws SQLException {
        if (from != to) {
            connection.setAutoCommit(to);
        }
    }

    /** Never throws: by now the outcome of the work is settled. A connection that cannot be restored is cut. */
    @Override
    public void close() {
        if (inTransaction && !broken) {
            rollback();
        }
        try (handle) {
            if (broken || !restore()) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException | RuntimeException e) {
            LOG.debug("A connection failed as it was closed: {}", e.getClass().getName());
        }
    }

    private boolean restore() {
        try {
            sendAll(mode == Mode.WRITE ? dialect.afterWrites() : List.of());
            autoCommit(mode == Mode.QUERY, hostAutoCommit);
            connection.setNetworkTimeout(Runnable::run, hostTimeout);
            return true;
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }
}

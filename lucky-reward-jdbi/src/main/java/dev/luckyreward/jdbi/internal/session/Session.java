package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.table.GuardedUpsert;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Jdbi handle on a borrowed connection, set up for one kind of work whatever the host's defaults, and given back as it
 * came. Statements use named arguments.
 *
 * <p>Where the driver can send several statements at once, a transaction's settings travel with its first query, and its
 * bulk writes with the {@code COMMIT}. A batch of spins then takes two round trips.
 */
public final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);

    private final Database database;
    private final Dialect dialect;
    private final Handle handle;
    private final Connection connection;
    private final BulkRunner runner;
    private final Access access;
    private final List<String> unsentSettings = new ArrayList<>();
    private final List<BulkStatement> unsentWrites = new ArrayList<>();
    private boolean hostAutoCommit;
    private int hostTimeoutMillis;
    private List<String> connectionSettings = List.of();
    private @Nullable TimeLimit connectionLimit;
    private boolean broken;
    private boolean ending;

    Session(Database database, Handle handle, Access access) {
        this.database = database;
        this.dialect = database.dialect();
        this.handle = handle;
        this.connection = handle.getConnection();
        this.runner = new BulkRunner(handle, database::isLogged);
        this.access = access;
    }

    void setUp(TimeLimit limit) throws SQLException {
        hostAutoCommit = connection.getAutoCommit();
        hostTimeoutMillis = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, limit.clientMillis());
        // Druid asks for the catalog whenever it prepares a statement. On a new connection PostgreSQL's driver answers
        // with a query, which must not come first in a transaction that has yet to set its isolation level.
        connection.getCatalog();
        if (!hostAutoCommit) {
            // The pool's own set-up may have left a transaction open, in which no isolation level can be set.
            handle.begin().commit();
        }
        setUpConnection(limit);
    }

    /** Where the time limit is a setting of the connection, a new limit means setting that up again. */
    private void setUpConnection(TimeLimit limit) {
        if (limit.equals(connectionLimit)) {
            return;
        }
        List<String> settings = dialect.setUpConnection(access, limit);
        if (!settings.equals(connectionSettings)) {
            if (!connectionSettings.isEmpty()) {
                dialect.restoreConnection().forEach(this::run);
            }
            settings.forEach(this::run);
            connectionSettings = settings;
        }
        connectionLimit = limit;
    }

    public Dialect dialect() {
        return dialect;
    }

    public LastSeen lastSeen() {
        return database.lastSeen();
    }

    /** Begins a transaction. A lone query goes without one, if autocommit is on and no setting needs one. */
    public void begin(TimeLimit limit) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, limit.clientMillis());
        if (access == Access.QUERY) {
            setUpConnection(limit);
        }
        unsentSettings.addAll(dialect.setUpTransaction(access, limit));
        if (access != Access.QUERY || !hostAutoCommit || !unsentSettings.isEmpty()) {
            handle.begin();
        }
        if (!dialect.pipelines()) {
            flush();
        }
    }

    /**
     * A query whose whole result is read into memory. The caller runs it before it makes another, since the settings
     * may travel with it. Under {@link Access#QUERY}, each query is a transaction with one round trip.
     */
    public Query query(String sql) {
        return withSettings(sql, access == Access.QUERY, runner::query);
    }

    /** The rows for any number of keys, from as many queries as {@link BulkStatement#split} makes of them. */
    public <K, T> List<T> select(List<K> keys, Function<List<K>, BulkStatement> statement, RowMapper<T> mapper) {
        return select(BulkStatement.split(keys, statement), mapper);
    }

    public <T> List<T> select(List<BulkStatement> queries, RowMapper<T> mapper) {
        List<T> rows = new ArrayList<>();
        queries.forEach(bulk -> rows.addAll(select(bulk, access == Access.QUERY, mapper)));
        return rows;
    }

    /**
     * Runs a write as a whole transaction in one round trip, and says whether it returned a row. The driver must
     * pipeline. If this throws, it may have committed, as with {@link #commit}.
     */
    public boolean commitAlone(BulkStatement write, TimeLimit limit) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, limit.clientMillis());
        unsentSettings.addAll(dialect.setUpLoneWrite(limit));
        handle.begin();
        boolean wrote = !select(write, true, (row, context) -> true).isEmpty();
        unsentSettings.clear();
        return wrote;
    }

    private <T> List<T> select(BulkStatement bulk, boolean endsTransaction, RowMapper<T> mapper) {
        return withSettings(
                bulk.text(),
                endsTransaction,
                (text, settings) -> runner.query(new BulkStatement(text, bulk.values()), settings, mapper));
    }

    /** Gives the function the whole text of a query's round trip, and how many settings it starts with. */
    private <T> T withSettings(String sql, boolean endsTransaction, BiFunction<String, Integer, T> query) {
        if (!unsentWrites.isEmpty()) {
            flush();
        }
        boolean commits = endsTransaction && dialect.pipelines();
        int settings = unsentSettings.size();
        String text =
                (settings == 0 ? sql : String.join("; ", unsentSettings) + "; " + sql) + (commits ? "; COMMIT" : "");
        if (!commits) {
            unsentSettings.clear();
        }
        return query.apply(text, settings);
    }

    /** A query whose result, of any size, is read in constant memory. Only for a snapshot. */
    public Query stream(String sql) {
        flush();
        return handle.createQuery(sql).setFetchSize(dialect.streamingFetchSize());
    }

    public Update update(String sql) {
        flush();
        return handle.createUpdate(sql);
    }

    /** Runs it now, and returns how many rows it wrote. */
    public int update(BulkStatement bulk) {
        flush();
        return runner.update(bulk);
    }

    public PreparedBatch batch(String sql) {
        flush();
        return handle.prepareBatch(sql);
    }

    /** Inserts the rows, now or together with the commit. */
    public <T> void insert(Table<T> table, String campaignId, List<T> rows) {
        insert(table, InCampaign.all(campaignId, rows));
    }

    public <T> void insert(Table<T> table, List<InCampaign<T>> rows) {
        write(rows, chunk -> dialect.insert(table, chunk));
    }

    /** Deletes the rows that have the primary keys of these, now or together with the commit. */
    public <T> void delete(Table<T> table, List<InCampaign<T>> rows) {
        write(rows, chunk -> BulkStatement.whereKeys(table, chunk).within(dialect.deleteByKey(table.name()), ""));
    }

    /** Inserts or updates the rows, now or together with the commit. A stale row fails as a conflict. */
    public <T> void upsert(GuardedUpsert<T> upsert, String campaignId, List<T> rows) {
        upsert(upsert, InCampaign.all(campaignId, rows));
    }

    public <T> void upsert(GuardedUpsert<T> upsert, List<InCampaign<T>> rows) {
        write(rows, chunk -> dialect.insert(upsert.table(), chunk).followedBy(dialect.onConflict(upsert)));
    }

    /** If this throws, the transaction may have committed, unless {@link Database#provesRollback} says otherwise. */
    public void commit() {
        if (!unsentWrites.isEmpty()) {
            unsentWrites.add(new BulkStatement("COMMIT", List.of()));
            flush();
        }
        unsentSettings.clear();
        handle.commit();
    }

    /** Ends the transaction, if there is one, with nothing written. If it cannot, the session is broken. */
    public void rollback() {
        unsentSettings.clear();
        unsentWrites.clear();
        try {
            if (handle.isInTransaction()) {
                handle.rollback();
            }
        } catch (RuntimeException e) {
            broken = true;
        }
    }

    /** Rolls back. A connection that turned out read-only counts as broken, since no pool evicts it by itself. */
    public void rollbackAfter(Throwable failure) {
        rollback();
        ErrorKind kind = database.kindOf(failure);
        if (kind == ErrorKind.READ_ONLY || (kind == ErrorKind.OTHER && !broken && driverSaysReadOnly())) {
            broken = true;
            database.metReadOnlyConnection();
        } else if (kind == ErrorKind.TIMEOUT && access == Access.WRITE) {
            database.stalledWrites().endAny();
        }
    }

    /** MySQL's driver refuses a write in a read-only session by itself, with an error that has no code. */
    private boolean driverSaysReadOnly() {
        try {
            return connection.isReadOnly();
        } catch (SQLException e) {
            return false;
        }
    }

    /** After a failed query with no transaction to roll back, only the pool can tell whether the connection is alive. */
    void endAfterThisBatch() {
        ending = true;
    }

    boolean takesAnotherBatch() {
        return !broken && !ending && !endsStalledWrites();
    }

    private boolean endsStalledWrites() {
        return access == Access.WRITE && !broken && database.stalledWrites().isRequested();
    }

    /** Whether the connection is of no more use, and will be discarded. */
    public boolean isBroken() {
        return broken;
    }

    /** Never throws: by now the outcome of the work is settled. A connection that cannot be restored is discarded. */
    @Override
    public void close() {
        rollback();
        if (endsStalledWrites()) {
            database.stalledWrites().endOn(this);
        }
        if (access != Access.WRITE && !broken && database.wantsProbe()) {
            probe();
        }
        try (handle) {
            if (broken || !restore()) {
                connection.abort(Runnable::run);
                // A pool evicts a connection only once it has seen it fail, as this call now does.
                connection.getAutoCommit();
            }
        } catch (SQLException | RuntimeException e) {
            LOG.debug("A connection failed as it was closed: {}", e.getClass().getName());
        }
    }

    private <T> void write(List<T> rows, Function<List<T>, BulkStatement> statement) {
        List<BulkStatement> statements = BulkStatement.split(rows, dialect.rowsPerStatement(rows.size()), statement);
        for (int i = 0; i < statements.size(); i++) {
            if (i > 0) {
                flush();
            }
            unsentWrites.add(statements.get(i));
        }
        if (!dialect.pipelines()) {
            flush();
        }
    }

    private void flush() {
        if (!unsentSettings.isEmpty()) {
            String sql = String.join("; ", unsentSettings);
            unsentSettings.clear();
            run(sql);
        }
        if (!unsentWrites.isEmpty()) {
            BulkStatement writes = BulkStatement.join("; ", unsentWrites);
            unsentWrites.clear();
            runner.update(writes);
        }
    }

    private void run(String setting) {
        handle.createUpdate(setting).execute();
    }

    /** Tries a write that changes nothing, which only a read-only connection fails. */
    private void probe() {
        try {
            begin(TimeLimit.atLeast(Duration.ZERO));
            update(Dialect.EMPTY_WRITE).execute();
            rollback();
        } catch (SQLException | RuntimeException e) {
            rollbackAfter(e);
        }
    }

    private boolean restore() {
        try {
            dialect.restoreConnection().forEach(this::run);
            if (hostAutoCommit && !connection.getAutoCommit()) {
                connection.setAutoCommit(true);
            }
            connection.setNetworkTimeout(Runnable::run, hostTimeoutMillis);
            return true;
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }
}

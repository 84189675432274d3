package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.jdbi.internal.dialect.Dialect;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import org.jdbi.v3.core.ConnectionFactory;
import org.jspecify.annotations.Nullable;

/**
 * A connection of ShardingSphere that keeps to one data source, and so behaves as a connection to one database.
 *
 * <p>Statements and transactions go through the engine, with a hint that names the data source. Left to its rules, it
 * would send every query to all shards: it takes a column called {@code uid} for Oracle's function of that name.
 *
 * <p>The engine ignores network time-outs, cannot abort, and sends a
 * {@code SET} where it likes. So those go to the real connection that the engine has borrowed for that data source, on
 * which the session also puts the host's settings back.
 */
final class ShardConnection implements InvocationHandler {

    private static final Set<String> FOR_REAL_CONNECTION =
            Set.of("getNetworkTimeout", "setNetworkTimeout", "abort", "isReadOnly");

    private final ConnectionFactory pool;
    private final Connection engine;
    private final Reflected unwrapped;
    private final Reflected borrower;
    private final Connection real;
    private final String hint;
    private final boolean engineAutoCommit;

    private ShardConnection(ConnectionFactory pool, Connection engine, Class<?> engineType, String dataSourceName)
            throws SQLException, ReflectiveOperationException {
        this.unwrapped = new Reflected(engine.unwrap(engineType));
        this.pool = pool;
        this.engine = engine;
        this.borrower = unwrapped.call("getDatabaseConnectionManager");
        this.hint = "/* SHARDINGSPHERE_HINT: DATA_SOURCE_NAME=" + dataSourceName
                + ", SKIP_METADATA_VALIDATE=true, SKIP_SQL_REWRITE=true */ ";
        this.engineAutoCommit = engine.getAutoCommit();
        // Behind a pool of the host's, the engine's connection still has the real ones of its last user.
        borrower.find("close");
        Object streaming = Reflected.type("infra.executor.sql.execute.engine.ConnectionMode")
                .getField("MEMORY_STRICTLY")
                .get(null);
        Object databaseName = unwrapped.call("getCurrentDatabaseName").value();
        this.real = (Connection) borrower.call("getConnections", databaseName, dataSourceName, 0, 1, streaming)
                .elements()
                .get(0)
                .value();
    }

    static Connection open(ConnectionFactory pool, Class<?> engineType, String dataSourceName) throws SQLException {
        Connection engine = pool.openConnection();
        try {
            return (Connection) Proxy.newProxyInstance(
                    ShardConnection.class.getClassLoader(),
                    new Class<?>[] {Connection.class},
                    new ShardConnection(pool, engine, engineType, dataSourceName));
        } catch (SQLException | ReflectiveOperationException | RuntimeException e) {
            pool.closeConnection(engine);
            throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e);
        }
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        Connection target = FOR_REAL_CONNECTION.contains(method.getName()) ? real : engine;
        switch (method.getName()) {
            // The engine reports its own default, whatever the pool beneath it does.
            case "getAutoCommit" -> target = real;
            case "prepareStatement" -> {
                String sql = (String) arguments[0];
                if (sql.startsWith("SET ") || sql.equals(Dialect.EMPTY_WRITE)) {
                    target = real;
                } else {
                    arguments[0] = hint + sql;
                }
            }

            case "close" -> {
                close();
                return null;
            }
            default -> {}
        }
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            // A failed commit or rollback comes as an empty error, with the real one chained to it.
            throw e.getCause() instanceof SQLException error
                            && error.getSQLState() == null
                            && error.getNextException() != null
                    ? error.getNextException()
                    : e.getCause();
        }
    }

    private void close() throws SQLException {
        try {
            borrower.find("close");
            // The engine keeps every closed statement until its connection really closes, which a pool puts off.
            unwrapped.call("getStatementManagers").clear();
            engine.setAutoCommit(engineAutoCommit);
        } finally {
            pool.closeConnection(engine);
        }
    }
}

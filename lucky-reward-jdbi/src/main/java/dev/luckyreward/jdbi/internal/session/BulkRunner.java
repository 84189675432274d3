package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.StatementBuilder;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jdbi.v3.core.statement.TemplateEngine;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the statements of players' calls, and is the one place where values are bound with plain JDBC.
 *
 * <p>Such a statement can have thousands of values, and a new text for each number of rows, so it skips Jdbi's parser and
 * its look-up of each value's type. Unless the host has a {@code SqlLogger}, it needs no Jdbi statement at all, each of
 * which copies the whole configuration.
 */
final class BulkRunner {
    private static final SqlParser UNPARSED = new SqlParser() {
        @Override
        public ParsedSql parse(String sql, StatementContext context) {
            return ParsedSql.builder().append(sql).build();
        }

        @Override
        public String nameParameter(String name, StatementContext context) {
            throw new UnsupportedOperationException("A bulk statement has no named arguments");
        }
    };

    /**
     * Jdbi runs every statement with {@code execute}, before which MySQL's driver spends a round trip on asking whether
     * the session is read-only. Before {@code executeUpdate} it does not.
     */
    private static final StatementBuilder AS_UPDATE = new DefaultStatementBuilder() {
        @Override
        public PreparedStatement create(Connection connection, String sql, StatementContext context)
                throws SQLException {
            return asUpdate(super.create(connection, sql, context));
        }
    };

    private final Handle handle;
    private final BooleanSupplier isLogged;
    /** For row mappers, which take one and do not use it. */
    private @Nullable StatementContext unusedContext;

    BulkRunner(Handle handle, BooleanSupplier isLogged) {
        this.handle = handle;
        this.isLogged = isLogged;
    }

    /** Returns the number of rows that the first statement in the text wrote. */
    int update(BulkStatement bulk) {
        if (isLogged.getAsBoolean()) {
            StatementBuilder usual = handle.getStatementBuilder();
            handle.setStatementBuilder(AS_UPDATE);
            try {
                return bound(handle.createUpdate(bulk.text()), bulk.values()).execute();
            } finally {
                handle.setStatementBuilder(usual);
            }
        }
        try (PreparedStatement statement = handle.getConnection().prepareStatement(bulk.text())) {
            bind(statement, bulk.values());
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** Reads the whole result of the query that follows so many settings in the text. */
    <T> List<T> query(BulkStatement bulk, int settings, RowMapper<T> mapper) {
        if (isLogged.getAsBoolean()) {
            return bound(query(bulk.text(), settings), bulk.values())
                    .map(mapper)
                    .list();
        }
        if (unusedContext == null) {
            unusedContext = handle.createQuery("").getContext();
        }
        try (PreparedStatement statement = handle.getConnection().prepareStatement(bulk.text())) {
            bind(statement, bulk.values());
            statement.setFetchSize(0);
            statement.execute();
            skipResults(statement, settings);
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.getResultSet()) {
                while (result.next()) {
                    rows.add(mapper.map(result, unusedContext));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** The same as a Jdbi query, for named arguments. */
    Query query(String text, int settings) {
        return handle.createQuery(text).setFetchSize(0).addCustomizer(new StatementCustomizer() {
            @Override
            public void afterExecution(PreparedStatement statement, StatementContext context) throws SQLException {
                skipResults(statement, settings);
            }
        });
    }

    private static void skipResults(PreparedStatement statement, int count) throws SQLException {
        for (int skipped = 0; skipped < count; skipped++) {
            statement.getMoreResults();
        }
    }

    private static UnableToExecuteStatementException failed(SQLException error) {
        return new UnableToExecuteStatementException("A statement failed", error, null);
    }

    private static <S extends SqlStatement<S>> S bound(S statement, List<Object> values) {
        return statement
                .setTemplateEngine(TemplateEngine.NOP)
                .setSqlParser(UNPARSED)
                .addCustomizer(new StatementCustomizer() {
                    @Override
                    public void beforeExecution(PreparedStatement prepared, StatementContext context)
                            throws SQLException {
                        bind(prepared, values);
                    }
                });
    }

    private static PreparedStatement asUpdate(PreparedStatement statement) {
        AtomicInteger written = new AtomicInteger();
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("execute") && arguments == null) {
                written.set(statement.executeUpdate());
                return false;
            }
            if (method.getName().equals("getUpdateCount")) {
                // SQLite's driver keeps the count only after execute.
                return written.get();
            }
            try {
                return method.invoke(statement, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
        return (PreparedStatement) Proxy.newProxyInstance(
                BulkRunner.class.getClassLoader(), new Class<?>[] {PreparedStatement.class}, handler);
    }

    private static void bind(PreparedStatement statement, List<Object> values) throws SQLException {
        int position = 1;
        for (Object value : values) {
            if (value instanceof Long number) {
                statement.setLong(position++, number);
            } else if (value instanceof String text) {
                statement.setString(position++, text);
            } else if (value instanceof byte[] bytes) {
                statement.setBytes(position++, bytes);
            } else {
                statement.setObject(position++, value);
            }
        }
    }
}

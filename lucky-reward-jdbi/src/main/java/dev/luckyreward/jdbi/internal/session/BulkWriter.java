package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.StatementBuilder;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jdbi.v3.core.statement.TemplateEngine;

/**
 * Makes the statements that read or write many rows, and is the one place where values are bound with plain JDBC.
 *
 * <p>Jdbi still prepares, runs and logs them. But such a statement has thousands of values, and a new text for each
 * number of rows, so it skips Jdbi's parser and its look-up of each value's type. On MySQL that halves the client's
 * CPU time for the statement.
 */
final class BulkWriter {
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

    private BulkWriter() {}

    static void run(Handle handle, BulkStatement bulk) {
        StatementBuilder usual = handle.getStatementBuilder();
        handle.setStatementBuilder(AS_UPDATE);
        try {
            bound(handle.createUpdate(bulk.text()), bulk.values()).execute();
        } finally {
            handle.setStatementBuilder(usual);
        }
    }

    static <S extends SqlStatement<S>> S bound(S statement, List<Object> values) {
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
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("execute") && arguments == null) {
                statement.executeUpdate();
                return false;
            }
            try {
                return method.invoke(statement, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
        return (PreparedStatement) Proxy.newProxyInstance(
                BulkWriter.class.getClassLoader(), new Class<?>[] {PreparedStatement.class}, handler);
    }

    private static void bind(PreparedStatement statement, List<Object> values) throws SQLException {
        int position = 1;
        for (Object value : values) {
            if (value instanceof Long number) {
                statement.setLong(position++, number);
            } else if (value instanceof String text) {
                statement.setString(position++, text);
            } else {
                statement.setObject(position++, value);
            }
        }
    }
}

package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;
import org.jdbi.v3.core.statement.TemplateEngine;

/**
 * Runs the statements that write many rows, and is the one place where values are bound with plain JDBC.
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

    private BulkWriter() {}

    static void run(Handle handle, BulkStatement bulk) {
        handle.createUpdate(bulk.text())
                .setTemplateEngine(TemplateEngine.NOP)
                .setSqlParser(UNPARSED)
                .addCustomizer(new StatementCustomizer() {
                    @Override
                    public void beforeExecution(PreparedStatement statement, StatementContext context)
                            throws SQLException {
                        bind(statement, bulk.values());
                    }
                })
                .execute();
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

package dev.luckyreward.jdbi.internal.session;

import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows each statement to the logger of the host's {@code Jdbi}. A logger that throws changes nothing. */
final class HostSqlLogger implements SqlLogger {
    private static final Logger LOG = LoggerFactory.getLogger(HostSqlLogger.class);

    private final Jdbi host;
    private final RateLimit warnings = new RateLimit(Duration.ofMinutes(1));

    HostSqlLogger(Jdbi host) {
        this.host = host;
    }

    boolean isSet() {
        return !NOP_SQL_LOGGER.equals(host.getConfig(SqlStatements.class).getSqlLogger());
    }

    @Override
    public void logBeforeExecution(StatementContext context) {
        tell(logger -> logger.logBeforeExecution(context));
    }

    @Override
    public void logAfterExecution(StatementContext context) {
        tell(logger -> logger.logAfterExecution(context));
    }

    @Override
    public void logException(StatementContext context, SQLException error) {
        tell(logger -> logger.logException(context, error));
    }

    private void tell(Consumer<SqlLogger> event) {
        try {
            event.accept(host.getConfig(SqlStatements.class).getSqlLogger());
        } catch (RuntimeException e) {
            if (warnings.tryAcquire()) {
                LOG.warn("The SqlLogger threw, and was ignored", e);
            }
        }
    }
}

package dev.luckyreward.jdbi.internal.session;

import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementExceptions;

/** Where connections come from, and who is shown the statements. */
public record ConnectionSource(ConnectionFactory connections, SqlLogger logger) {
    public static ConnectionSource of(DataSource dataSource) {
        return new ConnectionSource(dataSource::getConnection, SqlLogger.NOP_SQL_LOGGER);
    }

    /**
     * Takes only the connections and the {@code SqlLogger} of the host's {@code Jdbi}. Its parser, mappers or
     * transaction handler could change what a statement means, or whether a commit commits.
     */
    public static ConnectionSource of(Jdbi host) {
        return new ConnectionSource(new HostConnections(host), new HostSqlLogger(host));
    }

    boolean isLogged() {
        return logger instanceof HostSqlLogger hosts && hosts.isSet();
    }

    /** A {@code Jdbi} of the library's own, whose exceptions quote no bound value. */
    Jdbi newJdbi() {
        Jdbi jdbi = Jdbi.create(connections).setSqlLogger(logger);
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        return jdbi;
    }
}

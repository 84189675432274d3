package dev.luckyreward.jdbi.internal.session;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;

/** Looks into what a driver, a pool or Jdbi threw. */
public final class SqlErrors {
    /** MySQL's "incorrect value", whose SQL state does not say that it is about data. */
    private static final int INCORRECT_VALUE = 1366;

    private SqlErrors() {}

    /**
     * The failure as a host may log it. Jdbi's wrapper, which holds the arguments, is dropped. An error about data quotes
     * the data, so only its codes are kept.
     */
    public static Throwable withoutValues(Throwable failure) {
        SQLException error = find(failure).orElse(null);
        if (error == null) {
            return failure;
        }
        String state = String.valueOf(error.getSQLState());
        if (!state.startsWith("22") && !state.startsWith("23") && error.getErrorCode() != INCORRECT_VALUE) {
            return error;
        }
        SQLException bare = new SQLException(
                "The database refused a value: SQL state " + state + ", code " + error.getErrorCode(),
                state,
                error.getErrorCode());
        bare.setStackTrace(error.getStackTrace());
        return bare;
    }

    /** Whether no connection could be had, or one was lost. */
    public static boolean isAboutConnection(Throwable failure) {
        return find(failure)
                .filter(error -> error instanceof SQLTransientConnectionException
                        || String.valueOf(error.getSQLState()).startsWith("08"))
                .isPresent();
    }

    /** The database's own error. A driver's wrapper around that of a batch quotes the statement with its values. */
    public static Optional<SQLException> find(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException error
                    && !(error instanceof BatchUpdateException && error.getCause() instanceof SQLException)) {
                return Optional.of(error);
            }
        }
        return Optional.empty();
    }
}

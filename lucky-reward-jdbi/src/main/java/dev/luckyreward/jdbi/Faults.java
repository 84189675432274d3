package dev.luckyreward.jdbi;

import dev.luckyreward.jdbi.Dialect.Trouble;
import java.sql.SQLException;
import java.util.Optional;

/** Looks into what a driver, a pool or Jdbi threw. */
final class Faults {
    private Faults() {}

    /** Carries an error out of a method that cannot declare it. */
    static final class Unchecked extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unchecked(SQLException cause) {
            super(cause);
        }
    }

    static Trouble trouble(Dialect dialect, Throwable failure) {
        return sqlError(failure).map(dialect::trouble).orElse(Trouble.OTHER);
    }

    static boolean isTransient(Dialect dialect, Throwable failure) {
        Trouble trouble = trouble(dialect, failure);
        return trouble == Trouble.CONFLICT || trouble == Trouble.LOCK_TIMEOUT;
    }

    /** The failure as a host may log it. Errors about data quote the data, so those keep only their codes. */
    static Throwable withoutValues(Throwable failure) {
        SQLException error = sqlError(failure).orElse(null);
        if (error == null) {
            return failure;
        }
        String state = String.valueOf(error.getSQLState());
        if (!state.startsWith("22") && !state.startsWith("23") && error.getErrorCode() != 1366) {
            return error;
        }
        SQLException bare = new SQLException(
                "The database refused a value: SQL state " + state + ", code " + error.getErrorCode(),
                state,
                error.getErrorCode());
        bare.setStackTrace(error.getStackTrace());
        return bare;
    }

    static Optional<SQLException> sqlError(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException error) {
                return Optional.of(error);
            }
        }
        return Optional.empty();
    }
}

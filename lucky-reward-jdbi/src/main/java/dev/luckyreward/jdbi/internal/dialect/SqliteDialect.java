package dev.luckyreward.jdbi.internal.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** SQLite, which has one writer and no row locks. */
final class SqliteDialect implements Dialect {
    @Override
    public String folder() {
        return "sqlite";
    }

    @Override
    public String flywayArtifacts() {
        return "org.flywaydb:flyway-core";
    }

    @Override
    public String deleteSome(String table, String condition) {
        return "DELETE FROM " + table + " WHERE rowid IN (SELECT rowid FROM " + table + " WHERE " + condition
                + " LIMIT :limit)";
    }

    @Override
    public String now() {
        return "CAST(strftime('%s', 'now') AS INTEGER) * 1000 + CAST(substr(strftime('%f', 'now'), 4) AS INTEGER)";
    }

    /** The plain error, 1, is all that SQLite has for a missing table. */
    @Override
    public ErrorKind kindOf(SQLException error) {
        return switch (error.getErrorCode()) {
            case 5, 6 -> ErrorKind.TIMEOUT;
            case 1 -> ErrorKind.NO_TABLE;
            default -> ErrorKind.OTHER;
        };
    }

    /** A transaction that will write takes the write lock before it reads anything. */
    @Override
    public List<String> setUpTransaction(Access access, TimeLimit limit) {
        return access == Access.WRITE ? List.of(EMPTY_WRITE) : List.of();
    }

    /**
     * After a full disk, or a busy {@code BEGIN IMMEDIATE}, the driver believes in a transaction that SQLite does not
     * have, and refuses every commit from then on. Its {@code abort} does nothing, so the connection is mended instead.
     */
    @Override
    public void rollback(Connection connection) throws SQLException {
        try {
            connection.rollback();
        } catch (SQLException e) {
            if (!connection.getAutoCommit()) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute("BEGIN");
                }
            }
        }
    }

    @Override
    public boolean writesInParallel() {
        return false;
    }

    @Override
    public String forUpdate() {
        return "";
    }

    @Override
    public String skipLocked() {
        return "";
    }
}

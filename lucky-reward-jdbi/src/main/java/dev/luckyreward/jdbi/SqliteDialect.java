package dev.luckyreward.jdbi;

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
    public String now() {
        return "CAST(strftime('%s', 'now') AS INTEGER) * 1000";
    }

    /** The plain error, 1, is all that SQLite has for a missing table. */
    @Override
    public Trouble trouble(SQLException error) {
        return switch (error.getErrorCode()) {
            case 5, 6 -> Trouble.LOCK_TIMEOUT;
            case 1 -> Trouble.NO_TABLE;
            default -> Trouble.OTHER;
        };
    }

    @Override
    public List<String> beforeSnapshot() {
        return List.of();
    }

    /** Changes nothing, but takes the write lock before anything is read. */
    @Override
    public List<String> beforeWrite() {
        return List.of("UPDATE lucky_reward_schema SET version = version WHERE 0");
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

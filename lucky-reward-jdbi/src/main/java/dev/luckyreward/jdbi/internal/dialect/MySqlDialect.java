package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.GuardedUpsert;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * MySQL and MariaDB, through either driver. Writes run at READ COMMITTED: under REPEATABLE READ, gap locks make new
 * players deadlock, and {@code SKIP LOCKED} still blocks.
 *
 * <p>No setting here can be local to a transaction, so the connection's own are changed and restored. The host's values
 * wait in user variables, which saves the round trips to read them.
 */
final class MySqlDialect implements Dialect {
    private static final String SAVED = "@lucky_reward_";

    private final boolean mariaDb;
    private final String isolation;
    private final String statementTime;
    private final int streamingFetchSize;
    private final String saveHostValues;
    private final String restoreHostValues;

    MySqlDialect(boolean mariaDb, String isolationVariable, int streamingFetchSize) {
        this.mariaDb = mariaDb;
        this.isolation = isolationVariable;
        this.statementTime = mariaDb ? "max_statement_time" : "max_execution_time";
        this.streamingFetchSize = streamingFetchSize;
        List<String> changed =
                List.of(isolation, statementTime, "lock_wait_timeout", "innodb_lock_wait_timeout", "wait_timeout");
        this.saveHostValues = set(changed, name -> SAVED + name + " = @@SESSION." + name);
        this.restoreHostValues = set(changed, name -> "SESSION " + name + " = " + SAVED + name);
    }

    private static String set(List<String> variables, UnaryOperator<String> assignment) {
        return variables.stream().map(assignment).collect(Collectors.joining(", ", "SET ", ""));
    }

    @Override
    public String folder() {
        return "mysql";
    }

    @Override
    public String flywayArtifacts() {
        return "org.flywaydb:flyway-core and org.flywaydb:flyway-mysql";
    }

    @Override
    public String deleteSome(String table, String condition) {
        return "DELETE FROM " + table + " WHERE " + condition + " LIMIT :limit";
    }

    /** The server would scan a small table, and wait for each row that another transaction has just added. */
    @Override
    public String deleteByKey(String table) {
        return "DELETE " + table + " FROM " + table + byIndex("PRIMARY");
    }

    @Override
    public String now() {
        return "UNIX_TIMESTAMP() * 1000 + FLOOR(MICROSECOND(NOW(3)) / 1000)";
    }

    @Override
    public ErrorKind kindOf(SQLException error) {
        return switch (error.getErrorCode()) {
            // A duplicate key, a deadlock, a row changed since it was read, the overflow of onConflict, and a commit
            // that Group Replication refused.
            case 1062, 1213, 1020, 1690, 3101 -> ErrorKind.CONFLICT;
            // A wait for a lock, then the limit on a statement's time in MySQL and in MariaDB.
            case 1205, 3024, 1969 -> ErrorKind.TIMEOUT;
            // The server, the transaction or the storage engine is read-only.
            case 1290, 1792, 1836 -> ErrorKind.READ_ONLY;
            case 1146 -> ErrorKind.NO_TABLE;
            default -> ErrorKind.OTHER;
        };
    }

    /**
     * Galera (1213) and Group Replication (3101) find a conflict with another writer only at the commit, and roll back.
     * A primary that loses its group reports 3100 instead, which proves nothing: the others may still commit.
     */
    @Override
    public boolean provesRollback(SQLException error) {
        return error.getErrorCode() == 1213 || error.getErrorCode() == 3101;
    }

    /** {@code lock_wait_timeout} is the wait for a table, which by default lasts a day or a year. */
    @Override
    public List<String> setUpConnection(Access access, TimeLimit limit) {
        String level = access == Access.SNAPSHOT ? "'REPEATABLE-READ'" : "'READ-COMMITTED'";
        String settings = saveHostValues + ", SESSION " + isolation + " = " + level;
        if (access == Access.WRITE) {
            return List.of(settings + ", SESSION lock_wait_timeout = " + TimeLimit.LOCK_WAIT_SECONDS
                    + ", SESSION innodb_lock_wait_timeout = " + TimeLimit.LOCK_WAIT_SECONDS
                    + ", SESSION wait_timeout = " + TimeLimit.IDLE_SECONDS);
        }
        long seconds = limit.serverMillis() / 1_000;
        long ours = mariaDb ? seconds : seconds * 1_000;
        String hosts = "@@SESSION." + statementTime;
        return List.of(settings + ", SESSION lock_wait_timeout = " + seconds + ", SESSION " + statementTime + " = IF("
                + hosts + " > 0 AND " + hosts + " < " + ours + ", " + hosts + ", CAST(" + ours + " AS UNSIGNED))");
    }

    @Override
    public List<String> restoreConnection() {
        return List.of(restoreHostValues);
    }

    /**
     * The driver keeps a prepared statement only if it is short: under 2,048 characters, as pools advise. To prepare a
     * long one for each batch costs both sides more than a few further round trips do. Thousands of rows would
     * need too many of those.
     */
    @Override
    public int rowsPerStatement(int rows) {
        return rows <= BulkStatement.MAX_ITEMS ? 32 : BulkStatement.MAX_ITEMS;
    }

    /** With a list for each campaign, hardly two batches would have the same text. */
    @Override
    public <K> BulkStatement selectRows(Table<?> table, String columns, List<InCampaign<K>> keys, String lock) {
        List<InCampaign<K>> padded = BulkStatement.padded(keys);
        if (keys.stream().allMatch(key -> key.campaignId().equals(keys.get(0).campaignId()))) {
            return BulkStatement.selectRows(table, columns, padded, lock);
        }
        List<Object> values = new ArrayList<>();
        padded.forEach(key -> Collections.addAll(values, table.campaign(key.campaignId()), key.value()));
        return new BulkStatement(
                "SELECT " + columns + " FROM " + table.name() + byIndex("PRIMARY") + " WHERE ("
                        + String.join(",", table.key()) + ") IN ((?,?)" + ",(?,?)".repeat(padded.size() - 1) + ")"
                        + lock,
                values);
    }

    @Override
    public int streamingFetchSize() {
        return streamingFetchSize;
    }

    @Override
    public String byIndex(String name) {
        return " FORCE INDEX (" + name + ")";
    }

    @Override
    public boolean subqueriesReadRanges() {
        return false;
    }

    @Override
    public String recordIsLater() {
        return "(spun_at > :at OR (spun_at = :at AND uid > :uid) OR (spun_at = :at AND uid = :uid AND seq > :seq))";
    }

    /**
     * A stale row overflows the counter. That is an error in every SQL mode, where a null is one only in strict mode.
     *
     * <p>MySQL deprecates {@code VALUES(column)} for an alias of the new row, which MariaDB and Druid cannot parse.
     */
    @Override
    public String onConflict(GuardedUpsert<?> upsert) {
        String counter = upsert.counter();
        String next = "VALUES(" + counter + ")";
        return " ON DUPLICATE KEY UPDATE " + counter + " = IF(" + counter + " + 1 = " + next + ", " + next + ", "
                + counter + " + 1 + " + Long.MAX_VALUE + ")"
                + upsert.updated().stream()
                        .map(column -> ", " + column + " = VALUES(" + column + ")")
                        .collect(Collectors.joining());
    }
}

package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.GuardedUpsert;
import java.sql.SQLException;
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
    public FlywayModule flywayModule() {
        return new FlywayModule(
                "org.flywaydb:flyway-core and org.flywaydb:flyway-mysql",
                "org.flywaydb.database.mysql.MySQLDatabaseType");
    }

    @Override
    public String deleteSome(String table, String condition) {
        return "DELETE FROM " + table + " WHERE " + condition + " LIMIT :limit";
    }

    @Override
    public String now() {
        return "UNIX_TIMESTAMP() * 1000";
    }

    @Override
    public ErrorKind kindOf(SQLException error) {
        return switch (error.getErrorCode()) {
            // A duplicate key, a deadlock, a row changed since it was read, and the overflow of onConflict.
            case 1062, 1213, 1020, 1690 -> ErrorKind.CONFLICT;
            // A wait for a lock, then the limit on a statement's time in MySQL and in MariaDB.
            case 1205, 3024, 1969 -> ErrorKind.TIMEOUT;
            // The server, the transaction or the storage engine is read-only.
            case 1290, 1792, 1836 -> ErrorKind.READ_ONLY;
            case 1146 -> ErrorKind.NO_TABLE;
            default -> ErrorKind.OTHER;
        };
    }

    /** Galera finds a conflict with another writer only at the commit, and reports its rollback as a deadlock. */
    @Override
    public boolean provesRollback(SQLException error) {
        return error.getErrorCode() == 1213;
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

    /** A stale row overflows the counter. That is an error in every SQL mode, where a null is one only in strict mode. */
    @Override
    public String onConflict(GuardedUpsert<?> upsert) {
        UnaryOperator<String> incoming = column -> mariaDb ? "VALUES(" + column + ")" : "incoming." + column;
        String stored = upsert.table().name() + "." + upsert.counter();
        String next = incoming.apply(upsert.counter());
        StringBuilder text = new StringBuilder((mariaDb ? "" : " AS incoming") + " ON DUPLICATE KEY UPDATE "
                + upsert.counter() + " = IF(" + stored + " + 1 = " + next + ", " + next + ", " + stored + " + 1 + "
                + Long.MAX_VALUE + ")");
        upsert.updated()
                .forEach(
                        column -> text.append(", ").append(column).append(" = ").append(incoming.apply(column)));
        return text.toString();
    }
}

package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.jdbi.v3.core.Handle;

/**
 * MySQL and MariaDB, through either driver. Writes run at READ COMMITTED: under REPEATABLE READ, gap locks make new
 * players deadlock, and {@code SKIP LOCKED} still blocks.
 */
record MySqlDialect(String isolationVariable, int fetchSize) implements Dialect {
    private static final String WITHOUT_SKIP_LOCKED = "(5\\.5\\.5-)?(5\\.[67]|10\\.[0-5])\\..*";

    static MySqlDialect of(Handle handle, DatabaseMetaData database) throws SQLException {
        if (database.getDatabaseProductVersion().matches(WITHOUT_SKIP_LOCKED)) {
            throw Dialect.unsupported(database);
        }
        if (String.valueOf(database.getURL()).toLowerCase(Locale.ROOT).contains("transactionreplay=true")) {
            throw new SetupException("Remove transactionReplay from the JDBC URL: the driver would replay a cut"
                    + " transaction's writes without the locks under which they were decided");
        }
        // MariaDB before 11.1 has only the second name, and MySQL only the first.
        String variable = handle.select("SHOW VARIABLES LIKE 'transaction_isolation'")
                .mapTo(String.class)
                .findFirst()
                .orElse("tx_isolation");
        return new MySqlDialect(variable, database.getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : 1_000);
    }

    @Override
    public String folder() {
        return "mysql";
    }

    @Override
    public String now() {
        return "UNIX_TIMESTAMP() * 1000";
    }

    @Override
    public Trouble trouble(SQLException error) {
        return switch (error.getErrorCode()) {
            case 1062, 1213, 1020 -> Trouble.CONFLICT;
            case 1205 -> Trouble.LOCK_TIMEOUT;
            case 1146 -> Trouble.NO_TABLE;
            default -> Trouble.OTHER;
        };
    }

    @Override
    public List<String> beforeQuery() {
        return List.of("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }

    /** The host's values wait in user variables, which saves the round trips to read them. */
    @Override
    public List<String> beforeWrites() {
        return List.of("SET @lucky_reward_isolation = @@SESSION." + isolationVariable + ","
                + " @lucky_reward_lock_wait = @@SESSION.innodb_lock_wait_timeout,"
                + " @lucky_reward_idle = @@SESSION.wait_timeout,"
                + " SESSION " + isolationVariable + " = 'READ-COMMITTED',"
                + " SESSION innodb_lock_wait_timeout = " + LOCK_WAIT + ", SESSION wait_timeout = " + IDLE_LIMIT);
    }

    @Override
    public List<String> afterWrites() {
        return List.of("SET SESSION " + isolationVariable + " = @lucky_reward_isolation,"
                + " SESSION innodb_lock_wait_timeout = @lucky_reward_lock_wait,"
                + " SESSION wait_timeout = @lucky_reward_idle");
    }

    @Override
    public Sql recordsAfter(long at, long uid, long sequence) {
        return Sql.of(
                "(spun_at > ? OR (spun_at = ? AND uid > ?) OR (spun_at = ? AND uid = ? AND seq > ?))",
                at,
                at,
                uid,
                at,
                uid,
                sequence);
    }
}

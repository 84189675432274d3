package dev.luckyreward.jdbi;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SetupException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * The library's tables. Their numbered SQL files are in this jar under {@code dev/luckyreward/jdbi/schema}, and can as
 * well be applied by hand.
 */
public final class LuckyRewardSchema {
    private static final int VERSION = 2;
    private static final int ATTEMPTS = 5;
    private static final String FILES = "dev/luckyreward/jdbi/schema/";

    private record Found(Dialect dialect, int version) {}

    private LuckyRewardSchema() {}

    /**
     * Applies the files that are missing, with Flyway, under a history table of its own. The host's tables and Flyway
     * history are left alone. Several nodes may call it at once. It needs two connections.
     *
     * @throws SetupException if the database is of another kind, Flyway is not on the class path, or a file fails
     */
    public static void migrate(DataSource dataSource) {
        onOwnThread(() -> {
            Jdbi jdbi = Jdbi.create(dataSource);
            Found found = find(jdbi);
            // Flyway has no lock on SQLite, nor while it makes its history table, so a node can lose a race to another.
            for (int attempt = 1; found.version() < VERSION; attempt++) {
                try {
                    Migration.run(dataSource, FILES + found.dialect().folder(), found.version());
                    break;
                } catch (NoClassDefFoundError e) {
                    throw new SetupException(
                            "migrate needs org.flywaydb:flyway-core on the class path, with flyway-mysql or"
                                    + " flyway-database-postgresql. Or apply " + FILES
                                    + found.dialect().folder() + " by hand",
                            e);
                } catch (RuntimeException e) {
                    if (attempt == ATTEMPTS) {
                        throw e;
                    }
                    Thread.sleep(ThreadLocalRandom.current().nextLong(100, 500));
                    found = find(jdbi);
                }
            }
            return found;
        });
    }

    static Dialect requireCurrent(Jdbi jdbi) {
        Found found = onOwnThread(() -> find(jdbi));
        if (found.version() < VERSION) {
            String state = found.version() == 0 ? "is missing" : "is at version " + found.version() + " of " + VERSION;
            throw new SetupException("The lucky-reward schema " + state
                    + ". Call LuckyRewardSchema.migrate(dataSource) first, or apply the files in " + FILES
                    + found.dialect().folder() + " of the lucky-reward-jdbi jar by hand");
        }
        return found.dialect();
    }

    private static Found find(Jdbi jdbi) throws SQLException {
        Dialect dialect;
        try (Handle handle = jdbi.open()) {
            dialect = Dialect.of(handle);
        }
        try (Session session = Session.open(jdbi, dialect, Session.Mode.QUERY, Duration.ofSeconds(30))) {
            Sql query = Sql.of("SELECT MAX(version) FROM lucky_reward_schema");
            return new Found(dialect, session.list(query, Table.Row::integer).get(0));
        } catch (SQLException e) {
            if (dialect.trouble(e) != Dialect.Trouble.NO_TABLE) {
                throw e;
            }
            return new Found(dialect, 0);
        }
    }

    /** On the caller's thread, a transaction-aware data source would hand out the connection of the host's work. */
    private static <T> T onOwnThread(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(null, task, "lucky-reward-schema", 0, false);
        thread.setDaemon(true);
        thread.start();
        try {
            thread.join();
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof LuckyRewardException known) {
                throw known;
            }
            throw new SetupException("The lucky-reward schema could not be set up: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SetupException("Interrupted while setting up the lucky-reward schema", e);
        }
    }
}

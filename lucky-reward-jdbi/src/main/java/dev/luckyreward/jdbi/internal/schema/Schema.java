package dev.luckyreward.jdbi.internal.schema;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SetupException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.SchemaVersion;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.SqlErrors;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;
import org.jdbi.v3.core.JdbiException;

/** What start-up does with the schema of one database. */
public final class Schema {
    private static final int VERSION = SchemaVersion.KNOWN;
    private static final int ATTEMPTS = 5;
    private static final Duration DEADLINE = Duration.ofSeconds(30);
    private static final String FILTER_REMEDY =
            "\nIf a filter of the pool refused this, such as Druid's wall: give migrate a"
                    + " pool without the filter, and on PostgreSQL set multiStatementAllow";

    /** An expression that names these tables and reads none of their rows. */
    private static final String SPIN_TABLES =
            "(SELECT 1 FROM lucky_reward_campaign, lucky_reward_version, lucky_reward_player,"
                    + " lucky_reward_spin_record, lucky_reward_ledger, lucky_reward_grant_key, lucky_reward_payout,"
                    + " lucky_reward_stock WHERE 1 = 0)";

    private Schema() {}

    /** Connects, and refuses a schema that is missing or older, or that needs a newer node. */
    public static Database requireCurrent(ConnectionSource source) throws SQLException {
        Database database = Database.on(source);
        int version = installedVersion(database);
        try (Session session = database.open(Access.QUERY, Call.within(DEADLINE))) {
            session.begin(TimeLimit.atLeast(DEADLINE));
            require(session, version);
        }
        return database;
    }

    /** Asks the same of a running node's database, and that a spin's tables are there and can be written. Gives its time. */
    public static CompletableFuture<Instant> check(Database database, TaskQueue queue, Call call) {
        return queue.tryOut(call, session -> {
                    require(session, installedVersion(session));
                    session.update(Dialect.EMPTY_WRITE).execute();
                    return Instant.ofEpochMilli(
                            session.query("SELECT " + session.dialect().now() + ", " + SPIN_TABLES)
                                    .mapTo(long.class)
                                    .one());
                })
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        database.kindOf(failure) == ErrorKind.NO_TABLE
                                ? new SetupException("A table is missing: " + failure.getMessage(), failure)
                                : failure));
    }

    private static void require(Session session, int version) {
        if (version < VERSION) {
            String state = version == 0 ? "is missing" : "is at version " + version + " of " + VERSION;
            throw new SetupException("The lucky-reward schema " + state
                    + ". Call LuckyRewardSchema.migrate(dataSource) first, or apply the files in "
                    + files(session.dialect()) + " of the lucky-reward-jdbi jar by hand");
        }
        try {
            SchemaVersion.require(session);
        } catch (UnavailableException e) {
            throw new SetupException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Applies the files that are missing. */
    public static void migrate(DataSource dataSource) throws SQLException, InterruptedException {
        Database database = Database.on(ConnectionSource.of(dataSource));
        Dialect dialect = database.dialect();
        int version = installedVersion(database);
        // Flyway has no lock on SQLite, nor while it makes its history table, so a node can lose a race to another.
        for (int attempt = 1; version < VERSION; attempt++) {
            try {
                // Flyway's jar declares no module name, so this module's descriptor cannot require it.
                Schema.class
                        .getModule()
                        .addReads(Class.forName("org.flywaydb.core.Flyway").getModule());
                Migration.run(dataSource, files(dialect), version);
                break;
            } catch (ClassNotFoundException | NoClassDefFoundError e) {
                throw missingFlyway(dialect, e);
            } catch (RuntimeException e) {
                if (attempt == ATTEMPTS) {
                    // Without its module for this database, Flyway fails before any statement does.
                    throw SqlErrors.find(e).isPresent() ? e : missingFlyway(dialect, e);
                }
                Thread.sleep(ThreadLocalRandom.current().nextLong(100, 500));
                version = installedVersion(database);
            }
        }
    }

    private static SetupException missingFlyway(Dialect dialect, Throwable cause) {
        return new SetupException(
                "Flyway could not run: " + cause + ". migrate needs " + dialect.flywayArtifacts()
                        + " on the class path. Or apply the files in " + files(dialect) + " by hand",
                cause);
    }

    private static String files(Dialect dialect) {
        return "dev/luckyreward/jdbi/schema/" + dialect.folder();
    }

    private static int installedVersion(Session session) {
        return session.query("SELECT COALESCE(MAX(version), 0) FROM lucky_reward_schema")
                .mapTo(int.class)
                .one();
    }

    private static int installedVersion(Database database) throws SQLException {
        try (Session session = database.open(Access.QUERY, Call.within(DEADLINE))) {
            session.begin(TimeLimit.atLeast(DEADLINE));
            return installedVersion(session);
        } catch (JdbiException e) {
            if (database.kindOf(e) != ErrorKind.NO_TABLE) {
                throw e;
            }
            return 0;
        }
    }

    /**
     * Runs start-up's work on a thread of its own, since on the caller's a transaction-aware data source would hand out
     * the connection of the host's work.
     */
    public static <T> T onOwnThread(Callable<T> work) {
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
            // An error of the server or its driver has a state or a code.
            boolean fromThePool = SqlErrors.find(e)
                    .filter(error -> error.getSQLState() == null && error.getErrorCode() == 0)
                    .isPresent();
            throw new SetupException(
                    "The lucky-reward schema could not be set up: " + e.getMessage()
                            + (fromThePool ? FILTER_REMEDY : ""),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SetupException("Interrupted while setting up the lucky-reward schema", e);
        }
    }
}

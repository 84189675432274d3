package dev.luckyreward.jdbi.internal.schema;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/** The only class that names Flyway, so that a host that applies the files by hand can do without it. */
final class Migration {
    private Migration() {}

    /** Applies the files after the given version, which is 0 for a database that has none of our tables. */
    static void run(DataSource dataSource, String folder, int installedVersion) {
        String installed = Integer.toString(installedVersion);
        Flyway flyway = Flyway.configure(Migration.class.getClassLoader())
                .dataSource(dataSource)
                .locations("classpath:" + folder)
                .failOnMissingLocations(true)
                .table("lucky_reward_flyway_history")
                .callbacks(new SafeUpdatesOff(folder))
                .baselineOnMigrate(true)
                .baselineVersion(installed)
                .load();
        // On MySQL, Flyway records a file that failed and then refuses to go on. Ours can all be applied again.
        MigrationInfoService history = flyway.info();
        if (Stream.of(history.all()).anyMatch(file -> file.getState().isFailed())) {
            flyway.repair();
            history = flyway.info();
        }
        // Files that were applied by hand since Flyway last ran are only entered in its history.
        MigrationInfo last = history.current();
        if (last != null && !last.getVersion().isAtLeast(installed)) {
            Flyway.configure(Migration.class.getClassLoader())
                    .configuration(flyway.getConfiguration())
                    .target(installed)
                    .skipExecutingMigrations(true)
                    .load()
                    .migrate();
        }
        flyway.migrate();
    }

    /**
     * MySQL's safe-update mode refuses version 2, which updates every campaign's row and can never be edited. Flyway puts
     * the session's setting back after the file.
     */
    private static final class SafeUpdatesOff extends BaseCallback {
        private final boolean isMySql;

        SafeUpdatesOff(String folder) {
            this.isMySql = folder.endsWith("/mysql");
        }

        @Override
        public boolean supports(Event event, Context context) {
            return isMySql
                    && event == Event.BEFORE_EACH_MIGRATE
                    && context.getMigrationInfo().getScript().startsWith("V2__");
        }

        @Override
        public void handle(Event event, Context context) {
            try (Statement statement = context.getConnection().createStatement()) {
                statement.execute("SET SESSION sql_safe_updates = 0");
            } catch (SQLException e) {
                throw new FlywayException(e);
            }
        }
    }
}

package dev.luckyreward.jdbi.internal.schema;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** The only class that names Flyway, so that a host that applies the files by hand can do without it. */
final class Migration {
    private Migration() {}

    /** Applies the files after the given version, which is 0 for a database that has none of our tables. */
    static void run(DataSource dataSource, String folder, int installedVersion) {
        Flyway flyway = Flyway.configure(Migration.class.getClassLoader())
                .dataSource(dataSource)
                .locations("classpath:" + folder)
                .failOnMissingLocations(true)
                .table("lucky_reward_flyway_history")
                .baselineOnMigrate(true)
                .baselineVersion(Integer.toString(installedVersion))
                .load();
        // On MySQL, Flyway records a file that failed and then refuses to go on. Ours can all be applied again.
        flyway.repair();
        flyway.migrate();
    }
}

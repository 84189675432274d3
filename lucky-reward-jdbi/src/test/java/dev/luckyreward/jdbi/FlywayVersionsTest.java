package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Flyway 9, which the build copies to {@code target/flyway}, has PostgreSQL built in and needs no module for it. */
class FlywayVersionsTest {
    @Test
    void underFlyway9AFailedMigrationGivesItsOwnCauseAndWorksOnceThatIsRemoved() throws Exception {
        Path flyway = Path.of("target", "flyway", "flyway-core-9.22.3.jar");
        assertThat(flyway).exists();
        List<URL> classPath = new ArrayList<>(List.of(flyway.toUri().toURL()));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !new File(entry).getName().startsWith("flyway-")) {
                classPath.add(Path.of(entry).toUri().toURL());
            }
        }
        try (HikariDataSource pool = TestDatabase.POSTGRESQL.freshPool();
                URLClassLoader host =
                        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Method migrate = host.loadClass(LuckyRewardSchema.class.getName()).getMethod("migrate", DataSource.class);
            SharedSchema.execute(pool.getJdbcUrl(), "CREATE TYPE lucky_reward_player AS ENUM ('in the way')");

            assertThat(failureOf(migrate, pool))
                    .cause()
                    .hasMessageContaining("\"lucky_reward_player\" already exists")
                    .hasMessageNotContaining("class path");

            SharedSchema.execute(pool.getJdbcUrl(), "DROP TYPE lucky_reward_player");
            assertThat(failureOf(migrate, pool)).isNull();
            JdbiSpinRepository.create(pool).close();
        }
    }

    private static Throwable failureOf(Method migrate, DataSource pool) {
        return new Caller<>(() -> {
                    Thread.currentThread()
                            .setContextClassLoader(migrate.getDeclaringClass().getClassLoader());
                    return catchThrowable(() -> migrate.invoke(null, pool));
                })
                .answer();
    }
}

package dev.luckyreward.jdbi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.port.SpinRepository;
import java.io.File;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SchemaTest {
    @ParameterizedTest
    @EnumSource
    void aMissingOrOlderSchemaFailsAtStartUpWithTheRemedyAndNoDdlIsRun(TestDatabase database) throws SQLException {
        try (HikariDataSource pool = pool(database.freshUrl())) {
            assertRefusedWithRemedy(pool, database);
            assertThat(tables(pool)).isEmpty();

            SharedSchema.execute(
                    pool.getJdbcUrl(),
                    "CREATE TABLE lucky_reward_schema (version INTEGER NOT NULL)",
                    "INSERT INTO lucky_reward_schema VALUES (0)");
            assertRefusedWithRemedy(pool, database);
            assertThat(tables(pool)).containsExactly("lucky_reward_schema");
        }
    }

    @ParameterizedTest
    @EnumSource
    void migratingTwiceLeavesTheHostsTablesAndFlywayHistoryAlone(TestDatabase database, @TempDir Path files)
            throws Exception {
        Files.writeString(files.resolve("V1__host.sql"), "CREATE TABLE hero (id INT); INSERT INTO hero VALUES (7);");
        try (HikariDataSource pool = SharedSchema.pool(database.freshUrl(), config -> config.setAutoCommit(false));
                Handle sql = Jdbi.open(pool.getJdbcUrl())) {
            Flyway host = Flyway.configure()
                    .dataSource(pool)
                    .locations("filesystem:" + files)
                    .load();
            host.migrate();
            var history =
                    sql.select("SELECT * FROM flyway_schema_history").mapToMap().list();

            LuckyRewardSchema.migrate(pool);
            SpinResult chest = openChest(JdbiSpinRepository.create(pool));
            LuckyRewardSchema.migrate(pool);

            assertThat(sql.select("SELECT spin_id FROM lucky_reward_spin_record")
                            .mapTo(String.class)
                            .list())
                    .containsExactly(chest.spinId());
            assertThat(sql.select("SELECT id FROM hero").mapTo(Integer.class).list())
                    .containsExactly(7);
            assertThat(sql.select("SELECT * FROM flyway_schema_history")
                            .mapToMap()
                            .list())
                    .isEqualTo(history);
            assertThat(tables(pool))
                    .filteredOn(name -> !name.startsWith("lucky_reward_"))
                    .containsExactlyInAnyOrder("hero", "flyway_schema_history");
        }
    }

    /** The filter refuses {@code PREPARE}, which MySQL's files need, and so cuts the migration short. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void behindDruidsWallFilterMigrateNamesTheRemedyAndThatWorks(TestDatabase database) throws Exception {
        try (HikariDataSource settings = pool(database.freshUrl());
                DruidDataSource filtered = Druid.with("wall").apply(settings);
                DruidDataSource plain = Druid.with("").apply(settings)) {
            assertThatThrownBy(() -> LuckyRewardSchema.migrate(filtered))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("a pool without the filter");

            LuckyRewardSchema.migrate(plain);

            assertThat(openChest(JdbiSpinRepository.create(plain)).prizeId()).isEqualTo("opening");
        }
    }

    @ParameterizedTest
    @EnumSource
    void severalNodesMayMigrateAtOnce(TestDatabase database) {
        String url = database.freshUrl();
        SharedSchema.execute(url, "CREATE TABLE hero (id INT)");
        CyclicBarrier start = new CyclicBarrier(3);
        List<Caller<SpinResult>> nodes = LongStream.range(0, 3)
                .mapToObj(uid -> new Caller<>(() -> {
                    try (HikariDataSource pool = pool(url)) {
                        start.await();
                        LuckyRewardSchema.migrate(pool);
                        return openChest(JdbiSpinRepository.create(pool), uid);
                    }
                }))
                .toList();

        assertThat(nodes).extracting(node -> node.answer().prizeId()).containsOnly("opening");
    }

    @ParameterizedTest
    @EnumSource
    void filesAppliedByHandAreRecognisedAndNeedNoFlyway(TestDatabase database) throws Exception {
        try (HikariDataSource pool = pool(database.freshUrl());
                URLClassLoader withoutFlyway = withoutFlyway()) {
            Method migrate =
                    withoutFlyway.loadClass(LuckyRewardSchema.class.getName()).getMethod("migrate", DataSource.class);
            Method create =
                    withoutFlyway.loadClass(JdbiSpinRepository.class.getName()).getMethod("create", DataSource.class);
            assertThatThrownBy(() -> migrate.invoke(null, pool))
                    .cause()
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("flyway-core", "by hand");

            for (String file : List.of("V1__lucky_reward.sql", "V2__live_events.sql", "V3__long_campaigns.sql")) {
                try (InputStream script =
                        LuckyRewardSchema.class.getResourceAsStream("schema/" + folder(database) + "/" + file)) {
                    String text = new String(script.readAllBytes(), UTF_8);
                    SharedSchema.execute(pool.getJdbcUrl(), text.strip().split(";\\s*\\n"));
                }
            }
            List<String> applied = tables(pool);
            migrate.invoke(null, pool);
            LuckyRewardSchema.migrate(pool);

            assertThat(openChest((SpinRepository) create.invoke(null, pool)).prizeId())
                    .isEqualTo("opening");
            assertThat(tables(pool)).isEqualTo(applied);
        }
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, flyway-database-postgresql", "MYSQL, flyway-mysql"})
    void aMissingFlywayModuleIsNamed(TestDatabase database, String module) throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !entry.contains(module)) {
                classPath.add(Path.of(entry).toUri().toURL());
            }
        }
        try (HikariDataSource pool = pool(database.freshUrl());
                URLClassLoader withoutModule =
                        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Method migrate =
                    withoutModule.loadClass(LuckyRewardSchema.class.getName()).getMethod("migrate", DataSource.class);
            Caller<Object> migration = new Caller<>(() -> {
                Thread.currentThread().setContextClassLoader(withoutModule);
                return catchThrowable(() -> migrate.invoke(null, pool))
                        .getCause()
                        .getMessage();
            });

            assertThat(migration.answer()).asString().contains("org.flywaydb:" + module, "by hand");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theDatabaseItselfRefusesARepeatedSpinIdAndAnOverdraft(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            String again = OpenTransaction.copy(RecordRow.TABLE, Map.of("seq", "seq + 1"), "WHERE campaign_no = ?");
            assertThatThrownBy(() -> rig.sql.execute(again, rig.campaignNo))
                    .cause()
                    .hasMessageContaining(database == TestDatabase.SQLITE ? "record.spin_id" : "uk_uid_spinid");

            for (String kind : List.of("daily_spins", "cycle_spins", "waiting_spins", "kept_spins")) {
                String overdraw = "UPDATE lucky_reward_player SET " + kind + " = -1 WHERE campaign_no = ?";
                assertThatThrownBy(() -> rig.sql.execute(overdraw, rig.campaignNo))
                        .cause()
                        .hasMessageContaining("ck_lucky_reward_no_overdraft");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRepositoryRunsOnTheHostsJdbi(TestDatabase database) {
        try (Rig rig = new Rig(database);
                JdbiSpinRepository repository = JdbiSpinRepository.create(Jdbi.create(rig.pool))) {
            rig.seat(1);

            rig.assertStored(1, engine(repository, rig.campaignId).spin(1, "test"));
        }
    }

    private static void assertRefusedWithRemedy(DataSource pool, TestDatabase database) {
        assertThatThrownBy(() -> JdbiSpinRepository.create(pool))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("LuckyRewardSchema.migrate", "schema/" + folder(database));
    }

    private static SpinResult openChest(SpinRepository repository) throws Exception {
        return openChest(repository, 1);
    }

    private static SpinResult openChest(SpinRepository repository, long uid) throws Exception {
        try (AutoCloseable threads = (AutoCloseable) repository) {
            return engine((SpinRepository) threads, "wheel").openChest(uid, "test");
        }
    }

    private static SpinEngine engine(SpinRepository repository, String campaignId) {
        return SpinEngine.builder(Rig.campaign(campaignId).build(), repository, Rig.NO_LOCK)
                .deadline(Caller.PATIENCE)
                .build();
    }

    private static URLClassLoader withoutFlyway() {
        ClassLoader rest = new ClassLoader(SchemaTest.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith("org.flywaydb.") || name.startsWith("dev.luckyreward.jdbi.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        URL classes =
                LuckyRewardSchema.class.getProtectionDomain().getCodeSource().getLocation();
        return new URLClassLoader(new URL[] {classes}, rest);
    }

    private static String folder(TestDatabase database) {
        return database.name().toLowerCase(Locale.ROOT);
    }

    private static HikariDataSource pool(String url) {
        return SharedSchema.pool(url, config -> {});
    }

    private static List<String> tables(DataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return SharedSchema.tables(connection);
        }
    }
}

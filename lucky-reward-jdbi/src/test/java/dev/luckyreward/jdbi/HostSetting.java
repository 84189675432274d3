package dev.luckyreward.jdbi;

import com.zaxxer.hikari.HikariConfig;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One way in which a host may have set up its pool or driver. */
record HostSetting(String name, Supplier<String> url, String options, Consumer<HikariConfig> pool) {
    private static final String DIRTY = "TRANSACTION_READ_UNCOMMITTED";

    static Stream<HostSetting> all() {
        return Stream.of(Stream.of(TestDatabase.values()).flatMap(HostSetting::pools), postgresql(), mysql(), sqlite())
                .flatMap(Function.identity());
    }

    Rig rig() {
        return new Rig(url.get(), options, pool);
    }

    Rig rigOnDruid() {
        return new Rig(url.get(), options, pool, Druid.with("stat"));
    }

    @Override
    public String toString() {
        return name + " " + options;
    }

    private static Stream<HostSetting> pools(TestDatabase database) {
        Stream<String> levels = database == TestDatabase.SQLITE
                ? Stream.of(DIRTY)
                : Stream.of(
                        DIRTY, "TRANSACTION_READ_COMMITTED", "TRANSACTION_REPEATABLE_READ", "TRANSACTION_SERIALIZABLE");
        return Stream.concat(
                levels.map(level -> of(database, "autocommit off, " + level, "", config -> {
                    config.setAutoCommit(false);
                    config.setTransactionIsolation(level);
                })),
                Stream.of(of(database, "a pool of one", "", config -> config.setMaximumPoolSize(1))));
    }

    private static Stream<HostSetting> postgresql() {
        Stream<HostSetting> options = Stream.of(
                        "prepareThreshold=0&reWriteBatchedInserts=true&stringtype=unspecified",
                        "prepareThreshold=1&defaultRowFetchSize=1",
                        "preferQueryMode=simple",
                        "autosave=conservative",
                        "autosave=always&cleanupSavepoints=true")
                .map(option -> of(TestDatabase.POSTGRESQL, "with", option, config -> {}));
        return Stream.concat(
                options, Stream.of(of(TestDatabase.POSTGRESQL, "a far zone, set uncommitted", "", config -> {
                    config.setAutoCommit(false);
                    config.setConnectionInitSql("SET TIME ZONE 'Pacific/Kiritimati'");
                })));
    }

    private static Stream<HostSetting> mysql() {
        return Stream.of(
                driver("mysql", "useServerPrepStmts=true&cachePrepStmts=true&prepStmtCacheSqlLimit=2048"),
                driver("mysql", "rewriteBatchedStatements=true&useAffectedRows=true&characterEncoding=UTF-8"),
                driver("mysql", "useLocalSessionState=true&useLocalTransactionState=true&elideSetAutoCommits=true"),
                driver("mysql", "useCursorFetch=true&defaultFetchSize=2"),
                driver("mysql", "autoReconnect=true&allowMultiQueries=true&connectionCollation=utf8mb4_general_ci"),
                driver("mariadb", "useServerPrepStmts=true&cachePrepStmts=true"),
                driver("mariadb", "useAffectedRows=true&useBulkStmts=true&allowMultiQueries=true&defaultFetchSize=2"),
                of(
                        TestDatabase.MYSQL,
                        "a far zone and an odd SQL mode",
                        "",
                        config -> config.setConnectionInitSql(
                                "SET time_zone = '+13:00', sql_mode = 'ANSI_QUOTES,ONLY_FULL_GROUP_BY', sql_safe_updates = 1")),
                new HostSetting("MYSQL in a latin1 database that ignores case", HostSetting::latin1, "", config -> {}));
    }

    private static Stream<HostSetting> sqlite() {
        return Stream.of(of(TestDatabase.SQLITE, "with", "foreign_keys=true&busy_timeout=30000", config -> {}));
    }

    private static String latin1() {
        String url = TestDatabase.MYSQL.freshUrl();
        SharedSchema.execute(url, "ALTER DATABASE CHARACTER SET latin1 COLLATE latin1_swedish_ci");
        return SharedSchema.prepare(TestDatabase.MYSQL, url);
    }

    /** Dirty reads are the default here, to show it if an option makes the driver drop the level that was asked for. */
    private static HostSetting driver(String driver, String options) {
        return new HostSetting(
                "MYSQL through the " + driver + " driver with",
                () -> SharedSchema.throughDriver(driver, SharedSchema.url(TestDatabase.MYSQL)),
                options,
                config -> config.setTransactionIsolation(DIRTY));
    }

    private static HostSetting of(TestDatabase database, String name, String options, Consumer<HikariConfig> pool) {
        return new HostSetting(database + " " + name, () -> SharedSchema.url(database), options, pool);
    }
}

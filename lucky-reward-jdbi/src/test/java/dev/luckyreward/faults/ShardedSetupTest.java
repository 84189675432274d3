package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.Health;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.port.SpinLock;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a host sets ShardingSphere up, and those that are refused. */
@Tag("slow")
class ShardedSetupTest {
    /** MySQL calls it transaction_isolation, and MariaDB 10 tx_isolation. */
    private static final String ISOLATION = "SHOW SESSION VARIABLES LIKE 't%_isolation'";

    private static final String SETTINGS =
            "SELECT CONCAT_WS(' ', @@lock_wait_timeout, @@innodb_lock_wait_timeout, @@wait_timeout, @@autocommit)";
    private static final List<String> BY_UID = List.of("player", "spin_record", "ledger", "payout");

    static Stream<Arguments> badRules() {
        String ledger = "lucky_reward_ledger\n        databaseStrategy: *by_uid";
        return Stream.of(
                Arguments.of(ledger, "lucky_reward_ledger", "lucky_reward_ledger needs a standard databaseStrategy"),
                Arguments.of(
                        ledger,
                        "lucky_reward_ledger\n        databaseStrategy: {standard: {shardingColumn: uid, shardingAlgorithmName: other}}",
                        "could split a player's rows"),
                Arguments.of(
                        "players_${0..1}.lucky_reward_payout", "players_0.lucky_reward_payout", "must be together"),
                Arguments.of(
                        "players_${0..1}.lucky_reward_payout",
                        "players_${0..1}.lucky_reward_payout_a",
                        "must be one table"),
                Arguments.of(
                        "players_0.lucky_reward_grant_key", "players_1.lucky_reward_grant_key", "must be together"),
                Arguments.of(
                        "lucky_reward_key_holder", "something_else", "there is no rule for lucky_reward_key_holder"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("badRules")
    void rulesThatWouldSplitWhatBelongsTogetherAreRefused(String good, String bad, String message) throws Exception {
        String other =
                "shardingAlgorithms:\n      other: {type: INLINE, props: {algorithm-expression: 'players_${uid % 2}'}}";
        try (ShardingSphereDataSource sharded =
                Shards.onTwoServers().open(rules -> rules.replace(good, bad).replace("shardingAlgorithms:", other))) {
            assertThatThrownBy(() -> LuckyRewardSchema.migrate(sharded))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining(message);
            assertRefused(sharded, message);
        }
    }

    @Test
    void aShardThatIsBehindOrDiffersIsRefusedByName() throws Exception {
        Shards shards = Shards.onTwoServers();
        Jdbi second = shards.sql("players_1");
        try (ShardingSphereDataSource sharded = shards.open()) {
            assertRefused(sharded, "Data source 'players_0'", "LuckyRewardSchema.migrate");
            LuckyRewardSchema.migrate(sharded);

            second.useHandle(
                    handle -> handle.execute("UPDATE lucky_reward_schema SET version = -version WHERE version > 1"));
            assertRefused(sharded, "Data source 'players_1'", "LuckyRewardSchema.migrate");
            second.useHandle(handle -> handle.execute("UPDATE lucky_reward_schema SET version = ABS(version)"));

            second.useHandle(handle -> handle.execute("ALTER TABLE lucky_reward_spin_record DROP INDEX uk_uid_spinid"));
            assertRefused(sharded, "schemas differ", "uk_uid_spinid", "'players_1' does not");
        }
    }

    @Test
    void theHealthCheckNamesAShardThatIsSilentOrBehind() throws Exception {
        Shards shards = Shards.onTwoServers();
        Map<String, Proxy> proxies = shards.newProxies();
        try (ShardingSphereDataSource sharded = Shards.open(shards.fileThrough(proxies))) {
            LuckyRewardSchema.migrate(sharded);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(sharded)) {
                LuckyReward node =
                        LuckyReward.builder(repository, SpinLock.inProcess()).build();
                Await.until("all is well", () -> node.health().isUp());

                proxies.get("players_1").hold();
                assertThat(node.health().problems().get(Health.Part.DATABASE)).startsWith("Data source 'players_1'");
                proxies.get("players_1").release();
                Await.until("all is well again", () -> node.health().isUp());

                shards.sql("players_1")
                        .useHandle(sql -> sql.execute("DELETE FROM lucky_reward_schema WHERE version > 1"));
                assertThat(node.health().problems().get(Health.Part.SCHEMA)).startsWith("Data source 'players_1'");
            }
        } finally {
            proxies.values().forEach(Proxy::close);
        }
    }

    /** A stock's row outlives the version that had its prize, so a long campaign has any number of them. */
    @Test
    void moreStocksThanOnePacketCanNameAreReconciled() throws Exception {
        Shards shards = Shards.onTwoServers();
        shards.urls.replaceAll((name, url) -> url + "&maxAllowedPacket=4194304");
        try (ShardingSphereDataSource sharded = shards.open()) {
            LuckyRewardSchema.migrate(sharded);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(sharded)) {
                Campaign campaign = Campaign.builder("long")
                        .wheel(
                                Prize.of("phone", 1, Reward.asset("phone", 1))
                                        .stock(1)
                                        .fallback("miss"),
                                Prize.of("miss", 0, Reward.nothing()))
                        .build();
                SpinEngine engine = SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                        .deadline(Duration.ofMinutes(1))
                        .build();
                engine.buyAndSpin(1, "shop", 1, "order");
                shards.sql("players_0").useHandle(handle -> handle.execute("""
                        INSERT INTO lucky_reward_stock (campaign, prize_id, won, day_id, won_that_day)
                        WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 199)
                        SELECT 'long', LPAD(a.i * 200 + b.i, 64, '0'), 0, 0, 0 FROM n a, n b"""));

                assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
            }
        }
    }

    @Test
    void twoNamesForOneDatabaseAreRefused() throws Exception {
        Shards shards = Shards.onThreeServers();
        shards.urls.put(Shards.SHARED, shards.urls.get("players_0"));
        try (ShardingSphereDataSource sharded = shards.open()) {
            LuckyRewardSchema.migrate(sharded);

            assertRefused(sharded, "'shared' leads to the same database as another");
        }
    }

    @Test
    void anotherDatabaseThanMySqlIsRefused() throws Exception {
        Shards shards = Shards.onTwoServers();
        try (HikariDataSource first = pool(Database.POSTGRESQL.create(), 2);
                HikariDataSource second = pool(Database.POSTGRESQL.server().url("postgres"), 2);
                ShardingSphereDataSource sharded = shards.open(Map.of("players_0", first, "players_1", second))) {
            assertThatThrownBy(() -> LuckyRewardSchema.migrate(sharded))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("does not support ShardingSphere over postgresql");
        }
    }

    @Test
    void aWrapperThatHidesTheEngineIsRefusedAndNotTakenForOneDatabase() throws Exception {
        try (ShardingSphereDataSource sharded = Shards.onTwoServers().open()) {
            LuckyRewardSchema.migrate(sharded);
            Jdbi hiding = Jdbi.create(() -> {
                Connection connection = sharded.getConnection();
                return (Connection) java.lang.reflect.Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        new Class<?>[] {Connection.class},
                        (proxy, method, arguments) ->
                                method.getName().equals("isWrapperFor") ? false : method.invoke(connection, arguments));
            });

            assertThatThrownBy(() -> JdbiSpinRepository.create(hiding))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("This ShardingSphere cannot be reached");
        }
    }

    @ParameterizedTest(name = "autocommit: {0}")
    @ValueSource(booleans = {true, false})
    void connectionsGoBackWithTheHostsSettings(boolean autoCommit) throws Exception {
        Shards shards = Shards.onTwoServers();
        Set<String> before = ConcurrentHashMap.newKeySet();
        Set<String> after = ConcurrentHashMap.newKeySet();
        Map<String, DataSource> pools = new HashMap<>();
        shards.urls.forEach((name, url) -> {
            HikariDataSource pool = pool(url, 8);
            pool.setAutoCommit(autoCommit);
            pools.put(name, pool);
        });
        try (ShardingSphereDataSource sharded = shards.open(pools)) {
            for (String name : pools.keySet()) {
                before.addAll(settings(ownPool(sharded, name)));
            }
            LuckyRewardSchema.migrate(sharded);
            play(JdbiSpinRepository.create(sharded), "first");
            for (String name : pools.keySet()) {
                after.addAll(settings(ownPool(sharded, name)));
            }
        }

        assertThat(after).isEqualTo(before).singleElement().asString().startsWith("REPEATABLE-READ");
    }

    @Test
    void aPoolInFrontOfTheEnginesDriverServesTheLibraryAndTheHostAlike() throws Exception {
        Shards shards = Shards.onTwoServers();
        try (HikariDataSource front = pool("jdbc:shardingsphere:absolutepath:" + shards.file(shards.urls), 12)) {
            LuckyRewardSchema.migrate(front);
            Jdbi host = Jdbi.create(front);
            play(JdbiSpinRepository.create(front), "first");
            String isolation = host.withHandle(
                    handle -> isolation(handle, "/* SHARDINGSPHERE_HINT: DATA_SOURCE_NAME=players_1 */ "));

            assertThat(isolation).isEqualTo("REPEATABLE-READ");
            List<Connection> all = new ArrayList<>();
            int statementsKept = 0;
            while (all.size() < front.getMaximumPoolSize()) {
                all.add(front.getConnection());
                statementsKept += all.get(all.size() - 1)
                        .unwrap(ShardingSphereConnection.class)
                        .getStatementManagers()
                        .size();
            }
            all.forEach(front::evictConnection);
            assertThat(statementsKept)
                    .as("the host's own, and none of the library's")
                    .isOne();
            assertThat(play(JdbiSpinRepository.create(host), "second").spins().spent())
                    .isEqualTo(2 * 8 * 2);
        }
    }

    /** The steps of docs/sharding.md, in which the old database becomes the shared one. */
    @Test
    void playersMoveFromOneDatabaseWithAllThatTheyHave() throws Exception {
        Shards shards = Shards.onThreeServers();
        Reconciliation before;
        try (HikariDataSource one = pool(shards.urls.get(Shards.SHARED), 8)) {
            LuckyRewardSchema.migrate(one);
            play(JdbiSpinRepository.create(one), "first");
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(one)) {
                SpinEngine engine = engine(repository);
                engine.grant(99, Grant.kept("of-the-erased", 1));
                engine.operator().erase(99);
                before = engine.operator().reconcile();
            }
        }
        try (ShardingSphereDataSource sharded = shards.open()) {
            LuckyRewardSchema.migrate(sharded);
            assertRefused(sharded, "Data source 'shared' has rows of a player");
            for (String table : BY_UID) {
                move(shards, table, "ABS(uid % 2) = 0", "players_0");
                move(shards, table, "ABS(uid % 2) = 1", "players_1");
            }
            assertRefused(sharded, "Data source 'shared' has rows in lucky_reward_erased_");
            move(shards, "erased_win", "TRUE", "players_0");
            move(shards, "erased_spins", "TRUE", "players_0");

            assertThat(play(JdbiSpinRepository.create(sharded), "first")).isEqualTo(before);
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(sharded)) {
                assertThatThrownBy(() -> engine(repository).grant(0, Grant.kept("of-the-erased", 1)))
                        .isInstanceOf(ConflictException.class);
            }
            assertThat(play(JdbiSpinRepository.create(sharded), "second")
                            .spins()
                            .spent())
                    .isEqualTo(2 * 8 * 2);
        }
    }

    private static void move(Shards shards, String table, String which, String shard) {
        String rows = " FROM lucky_reward_" + table + " WHERE " + which;
        try (Handle from = shards.sql(Shards.SHARED).open();
                Handle to = shards.sql(shard).open()) {
            from.select("SELECT *" + rows)
                    .mapToMap()
                    .forEach(row -> to.createUpdate("INSERT INTO lucky_reward_" + table + " ("
                                    + String.join(",", row.keySet()) + ") VALUES (<values>)")
                            .bindList("values", new ArrayList<>(row.values()))
                            .execute());
            from.execute("DELETE" + rows);
        }
    }

    /** Eight players, some with a negative uid, each buy two spins under a key that begins so. It closes the repository. */
    private static Reconciliation play(JdbiSpinRepository repository, String keys) {
        try (repository) {
            SpinEngine engine = engine(repository);
            for (long uid = -3; uid < 5; uid++) {
                engine.buyAndSpin(uid, "shop", 2, keys + uid);
                assertThat(engine.records(uid, 2)).hasSize(2);
            }
            Reconciliation books = engine.operator().reconcile();
            assertThat(books.discrepancies()).isEmpty();
            return books;
        }
    }

    private static SpinEngine engine(JdbiSpinRepository repository) {
        Campaign campaign = Campaign.builder("shop")
                .wheel(
                        Prize.of("phone", 1, Reward.asset("phone", 1)).stock(20).fallback("gems"),
                        Prize.of("gems", 1, Reward.asset("gem", 5)))
                .build();
        return SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    /** The engine works on copies of the pools that it is given. */
    private static DataSource ownPool(DataSource sharded, String name) throws SQLException {
        try (Connection connection = sharded.getConnection()) {
            ShardingSphereConnection engine = connection.unwrap(ShardingSphereConnection.class);
            return engine.getContextManager()
                    .getStorageUnits(engine.getCurrentDatabaseName())
                    .get(name)
                    .getDataSource();
        }
    }

    /** Those of every connection in a pool of eight. */
    private static Set<String> settings(DataSource pool) throws SQLException {
        List<Handle> all = Stream.generate(() -> Jdbi.open(pool)).limit(8).toList();
        Set<String> settings = new HashSet<>();
        for (Handle handle : all) {
            try (handle) {
                settings.add(isolation(handle, "") + " "
                        + handle.select(SETTINGS).mapTo(String.class).one() + " "
                        + handle.getConnection().getNetworkTimeout());
            }
        }
        return settings;
    }

    private static String isolation(Handle handle, String hint) {
        return handle.select(hint + ISOLATION)
                .map((row, context) -> row.getString(2))
                .first();
    }

    private static HikariDataSource pool(String url, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setUsername(url.contains("postgresql") ? "postgres" : "root");
        pool.setMaximumPoolSize(size);
        return pool;
    }

    private static void assertRefused(DataSource sharded, String... message) {
        assertThatThrownBy(() -> JdbiSpinRepository.create(sharded))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(message);
    }
}

package dev.luckyreward.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.jdbi.JdbiSpinRepository;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;
import org.jdbi.v3.core.Jdbi;

/** New databases on real MySQL servers, for ShardingSphere under the rules that the jar ships. */
final class Shards {
    static final List<String> PLAYERS = List.of("players_0", "players_1");
    static final String SHARED = "shared";

    /** In a transaction's text, what comes before the id of a hold that it takes, or of its receipt. */
    static final String TAKES_STOCK = "(?s)INSERT INTO lucky_reward_stock_(hold|receipt) .*?";
    /** The statement that ties a grant's key to its player. */
    static final Pattern TIES_KEY = Pattern.compile("INSERT INTO lucky_reward_key_holder ");

    /** The engine turns statements on the server on, whose text a proxy would see only once. */
    private static final String READABLE = "&useServerPrepStmts=false";

    private static final Map<String, MySqlServer> SERVERS = new HashMap<>();

    /** The URL of each data source's database, by its name. */
    final Map<String, String> urls = new LinkedHashMap<>();

    private final String rules;

    private Shards(List<String> names, String rules) throws Exception {
        this.rules = rules;
        for (String name : names) {
            urls.put(name, server(name).createDatabase());
        }
    }

    /** Two shards, the first of which also has the shared tables. */
    static Shards onTwoServers() throws Exception {
        return new Shards(PLAYERS, shippedRules().replace("shared.", "players_0."));
    }

    /** Two shards that hold only players, and a third server for the shared tables. */
    static Shards onThreeServers() throws Exception {
        return new Shards(List.of(PLAYERS.get(0), PLAYERS.get(1), SHARED), shippedRules());
    }

    /** The running server of a data source. */
    static MySqlServer server(String name) throws Exception {
        if (!SERVERS.containsKey(name)) {
            SERVERS.put(name, new MySqlServer());
        }
        SERVERS.get(name).start();
        return SERVERS.get(name);
    }

    static String shardOf(long uid) {
        return PLAYERS.get(Math.floorMod(uid, 2));
    }

    /** Straight to one database. */
    Jdbi sql(String name) {
        return Jdbi.create(urls.get(name));
    }

    /** The engine, set up from a file as a host does it. The caller closes it. */
    ShardingSphereDataSource open() throws Exception {
        return open(UnaryOperator.identity());
    }

    ShardingSphereDataSource open(UnaryOperator<String> edit) throws Exception {
        return (ShardingSphereDataSource) YamlShardingSphereDataSourceFactory.createDataSource(
                edit.apply(yaml(urls)).getBytes(UTF_8));
    }

    /** The engine over pools that the caller has made. */
    ShardingSphereDataSource open(Map<String, DataSource> pools) throws Exception {
        return (ShardingSphereDataSource)
                YamlShardingSphereDataSourceFactory.createDataSource(pools, rules.getBytes(UTF_8));
    }

    /** The engine's file for a host that reaches the data sources by these URLs. */
    Path file(Map<String, String> through) throws IOException {
        return Files.writeString(Machine.directory("rules").resolve("sharding.yaml"), yaml(through));
    }

    /** The engine's file for a host that reaches each data source through its proxy. */
    Path fileThrough(Map<String, Proxy> proxies) throws Exception {
        Map<String, String> through = new LinkedHashMap<>();
        for (String name : urls.keySet()) {
            through.put(
                    name,
                    urls.get(name)
                                    .replace(
                                            ":" + server(name).port + "/",
                                            ":" + proxies.get(name).port() + "/")
                            + READABLE);
        }
        return file(through);
    }

    /** A proxy in front of each data source, by its name. The caller closes them. */
    Map<String, Proxy> newProxies() throws Exception {
        Map<String, Proxy> proxies = new LinkedHashMap<>();
        for (String name : urls.keySet()) {
            proxies.put(name, new Proxy(server(name).port));
        }
        return proxies;
    }

    static ShardingSphereDataSource open(Path file) throws Exception {
        return (ShardingSphereDataSource) YamlShardingSphereDataSourceFactory.createDataSource(file.toFile());
    }

    /** The one number that a query gives, summed over all databases. */
    long sum(String query, Object... values) {
        return urls.keySet().stream()
                .mapToLong(name -> sql(name)
                        .withHandle(handle ->
                                handle.select(query, values).mapTo(long.class).one()))
                .sum();
    }

    private String yaml(Map<String, String> through) {
        StringBuilder text = new StringBuilder("dataSources:\n");
        through.forEach((name, url) -> text.append("""
                  %s:
                    dataSourceClassName: com.zaxxer.hikari.HikariDataSource
                    jdbcUrl: %s
                    username: root
                    maximumPoolSize: 24
                    minimumIdle: 2
                    connectionTimeout: 1000
                    validationTimeout: 500
                """.formatted(name, url)));
        return text + rules;
    }

    private static String shippedRules() throws IOException {
        try (InputStream file = JdbiSpinRepository.class.getResourceAsStream("shardingsphere.yaml")) {
            return new String(file.readAllBytes(), UTF_8);
        }
    }
}

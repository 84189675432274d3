package dev.luckyreward.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * The library on ShardingSphere, against the library on one database. All databases are on the one server, so this shows
 * what the engine costs and how the work is divided, and no gain.
 */
record Shards(Servers servers, Options options) {
    private static final String WORK = """
            SELECT (SELECT SUM(status.variable_value) FROM performance_schema.status_by_thread status
                    JOIN performance_schema.threads USING (thread_id)
                    WHERE processlist_db = :db AND status.variable_name = 'Questions') AS statements,
                SUM(count_insert + count_update + count_delete) AS written
            FROM performance_schema.table_io_waits_summary_by_table WHERE object_schema = :db""";

    /** What the server has done for one database. */
    private record Work(long statements, long rowsWritten) {}

    void compare() throws Exception {
        if (servers.postgres) {
            throw new IllegalArgumentException("Shards need MySQL");
        }
        try (Library single = new Library("single", servers, options, options.campaigns(), 0)) {
            single.startPayouts();
            for (int count : List.of(1, 2, 4)) {
                Map<String, String> urls = new LinkedHashMap<>();
                IntStream.range(0, count).forEach(i -> urls.put("players_" + i, servers.createDatabase()));
                urls.put("shared", servers.createDatabase());
                try (ShardingSphereDataSource engine = open(urls, count)) {
                    LuckyRewardSchema.migrate(engine);
                    try (JdbiSpinRepository repository = JdbiSpinRepository.create(engine);
                            Library sharded =
                                    new Library("sharded", servers, repository, options, options.campaigns(), 0)) {
                        printWork(sharded, urls);
                        sharded.startPayouts();
                        new Comparisons(servers, options).visits("shards: " + count, sharded, "one database", single);
                    }
                }
            }
        }
    }

    private ShardingSphereDataSource open(Map<String, String> urls, int shards) throws IOException, SQLException {
        Map<String, DataSource> pools = new HashMap<>();
        try (Connection server = servers.connect();
                InputStream file = JdbiSpinRepository.class.getResourceAsStream("shardingsphere.yaml")) {
            String user = server.getMetaData().getUserName().replaceFirst("@[^@]*$", "");
            urls.forEach((name, url) -> {
                HikariDataSource pool = new HikariDataSource();
                pool.setJdbcUrl(url);
                pool.setUsername(user);
                pool.setMaximumPoolSize(Servers.SQL_CONNECTIONS);
                pools.put(name, pool);
            });
            String rules = new String(file.readAllBytes(), UTF_8)
                    .replace("0..1", "0.." + (shards - 1))
                    .replace("2L", shards + "L");
            return (ShardingSphereDataSource)
                    YamlShardingSphereDataSourceFactory.createDataSource(pools, rules.getBytes(UTF_8));
        }
    }

    /** With no dispatcher, whose polls and claims go by the clock and not by the number of visits. */
    private void printWork(Library sharded, Map<String, String> urls) throws SQLException {
        System.out.printf("threads  database   statements  rows written, for each 1,000 visits%n");
        try (Handle server = Jdbi.open(servers.connect())) {
            Load.closed(64, options.players(), options.length().multipliedBy(2), sharded::visit)
                    .finish();
            for (int threads : options.threads()) {
                Map<String, Work> before = new HashMap<>();
                urls.forEach((name, url) -> before.put(name, work(server, url)));
                Load load = Load.closed(threads, options.players(), options.length(), sharded::visit);
                double thousands = (double) load.finish().served().getTotalCount() / 1e3;
                load.requireNoFault();
                urls.forEach((name, url) -> {
                    Work earlier = Objects.requireNonNull(before.get(name));
                    Work now = work(server, url);
                    System.out.printf(
                            "%7d  %-9s  %10.0f  %12.0f%n",
                            threads,
                            name,
                            (double) (now.statements() - earlier.statements()) / thousands,
                            (double) (now.rowsWritten() - earlier.rowsWritten()) / thousands);
                });
            }
        }
    }

    private static Work work(Handle server, String url) {
        return server.createQuery(WORK)
                .bind(
                        "db",
                        URI.create(url.substring("jdbc:".length())).getPath().substring(1))
                .map((row, context) -> new Work(row.getLong("statements"), row.getLong("written")))
                .one();
    }
}

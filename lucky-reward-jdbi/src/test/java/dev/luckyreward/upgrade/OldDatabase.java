package dev.luckyreward.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;

/** A fresh copy of what a release stored, with a clock that stands where that release left it. */
final class OldDatabase implements AutoCloseable {
    final Release release;
    /** What a host gives to the library. */
    DataSource pool;

    volatile Instant now;

    private final String dialect;
    private final List<HikariDataSource> databases = new ArrayList<>();
    private final List<JdbiSpinRepository> repositories = new ArrayList<>();

    /** One database. */
    OldDatabase(Release release, TestDatabase database) throws SQLException {
        this.release = release;
        this.now = release.dumpedAt;
        this.dialect = database.name().toLowerCase(Locale.ROOT);
        this.pool = load(database, Scripts.statements(release.file(dialect + ".sql")));
    }

    /** Two shards and a shared database, under the rules that the release shipped. */
    private OldDatabase(Release release) throws SQLException, IOException {
        this.release = release;
        this.now = release.dumpedAt;
        this.dialect = "mysql";
        Map<String, DataSource> byName = new HashMap<>();
        for (String name : List.of("players_0", "players_1", "shared")) {
            Stream<String> tables =
                    Scripts.statements(release.file("mysql.sql")).stream().filter(sql -> sql.startsWith("CREATE"));
            Stream<String> rows = Scripts.statements(release.file("sharded-" + name + ".sql")).stream();
            byName.put(
                    name, load(TestDatabase.MYSQL, Stream.concat(tables, rows).toList()));
        }
        this.pool = YamlShardingSphereDataSourceFactory.createDataSource(
                byName, release.file("sharding.yaml").getBytes(UTF_8));
    }

    static OldDatabase sharded(Release release) throws SQLException, IOException {
        return new OldDatabase(release);
    }

    private DataSource load(TestDatabase database, List<String> dump) throws SQLException {
        HikariDataSource fresh = database.freshPool();
        databases.add(fresh);
        Scripts.execute(fresh, dump);
        return fresh;
    }

    /** The statements of each migration that came after the release, as a DBA would apply them. */
    List<List<String>> migrations() {
        return Scripts.migrationsAfter(release.schemaVersion, dialect);
    }

    /** What the release sent for each kind of write. Each script starts with a line that names it. */
    List<String> oldWrites() throws SQLException {
        String server = dialect;
        try (Connection connection = pool.getConnection()) {
            // Since 0.2.0, MySQL and MariaDB each have their own upsert.
            if (release != Release.V0_1_0
                    && connection.getMetaData().getDatabaseProductVersion().contains("MariaDB")) {
                server = "mariadb";
            }
        }
        return Stream.of(release.file(server + "-writes.sql").split("\n\n", -1))
                .skip(1)
                .toList();
    }

    /** Runs the statements on each database, and counts the rows that they changed. */
    int execute(List<String> statements) throws SQLException {
        int changed = 0;
        for (DataSource database : databases) {
            changed += Scripts.execute(database, statements);
        }
        return changed;
    }

    /** Another pool on the one database, whose connections begin with this statement. The caller closes it. */
    HikariDataSource poolWith(String setting) {
        HikariDataSource other = new HikariDataSource();
        other.setJdbcUrl(databases.get(0).getJdbcUrl());
        other.setMaximumPoolSize(8);
        other.setMinimumIdle(1);
        other.setConnectionInitSql(setting);
        return other;
    }

    /** Makes all later connections to the one database begin with this statement. */
    void reconnectWith(String setting) {
        HikariDataSource other = poolWith(setting);
        databases.set(0, other).close();
        pool = other;
    }

    /** Every row of every table of the one database, as text. */
    List<String> rows() throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet tables = connection
                        .getMetaData()
                        .getTables(connection.getCatalog(), null, "lucky%", new String[] {"TABLE"})) {
            while (tables.next()) {
                String table = tables.getString("TABLE_NAME");
                try (ResultSet result = statement.executeQuery("SELECT * FROM " + table)) {
                    while (result.next()) {
                        StringBuilder row = new StringBuilder(table);
                        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                            row.append('|').append(result.getString(column));
                        }
                        rows.add(row.toString());
                    }
                }
            }
        }
        rows.sort(null);
        return rows;
    }

    /** Starts a node that has no campaign in its code. */
    LuckyReward node() {
        return LuckyReward.builder(repository(), SpinLock.inProcess())
                .clock(() -> now)
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    /** Starts a node whose code has this version of the campaign. */
    SpinEngine node(Campaign campaign) {
        return SpinEngine.builder(campaign, repository(), SpinLock.inProcess())
                .clock(() -> now)
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    private JdbiSpinRepository repository() {
        JdbiSpinRepository repository = JdbiSpinRepository.create(pool);
        repositories.add(repository);
        return repository;
    }

    /** Compares each kind of answer that the release was asked for. */
    void assertAnswersAsBefore() {
        List<String> before = release.answers();
        Set<String> asked = before.stream().map(Answers::kind).collect(Collectors.toSet());
        List<String> answers = Answers.of(node(), release).stream()
                .filter(line -> asked.contains(Answers.kind(line)))
                .toList();

        assertThat(Stream.concat(onlyIn(before, answers, "\n- "), onlyIn(answers, before, "\n+ "))
                        .collect(Collectors.joining()))
                .as("what differs from the answers of %s", release.folder)
                .isEmpty();
        assertThat(withPayoutsSorted(answers)).containsExactlyElementsOf(withPayoutsSorted(before));
    }

    /** The payouts of one spin come in no promised order. */
    private static List<String> withPayoutsSorted(List<String> answers) {
        List<String> sorted = new ArrayList<>(answers);
        for (int from = 0, to = 0; to <= sorted.size(); to++) {
            if (to == sorted.size() || !sorted.get(to).matches(".*( payout: | \\| PAYOUT \\| ).*")) {
                sorted.subList(from, to).sort(null);
                from = to + 1;
            }
        }
        return sorted;
    }

    void assertEveryRecordVerifies(SpinEngine engine, int count) {
        List<SpinRecord> records = new ArrayList<>();
        engine.operator().exportRecords(Campaigns010.START, now.plusSeconds(1), records::add);
        assertThat(records).hasSize(count).allMatch(engine.operator()::verify);
    }

    private static Stream<String> onlyIn(List<String> lines, List<String> others, String mark) {
        List<String> rest = new ArrayList<>(lines);
        others.forEach(rest::remove);
        return rest.stream().map(line -> mark + line);
    }

    @Override
    public void close() throws SQLException {
        repositories.forEach(JdbiSpinRepository::close);
        if (pool instanceof ShardingSphereDataSource engine) {
            engine.close();
        }
        databases.forEach(HikariDataSource::close);
    }
}

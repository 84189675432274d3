package dev.luckyreward.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A fresh copy of the database that release 0.1.0 wrote, with a clock that stands where that release left it. */
final class OldDatabase implements AutoCloseable {
    /**
     * The only answers that differ on purpose. Release 0.1.0 gave a raised pity chance to the fallback of a prize that
     * the player could not win. It now goes to the covered prizes that can be won; with none, the base odds apply.
     */
    private static final Map<String, String> CORRECTED = Map.of(
            "spring player 2 odds",
            "3 | 8 | step 9/20 AVAILABLE, 꽝 3/20 AVAILABLE, gems 1/4 AVAILABLE, again 1/20 AVAILABLE,"
                    + " phone 1/10 AVAILABLE, crown 0/1 SOLD_OUT, ticket 0/1 CAPPED",
            "weekly player 12 odds",
            "3 | 3 | dust 0/1 AVAILABLE, pet 0/1 SOLD_OUT, skin 1/1 AVAILABLE",
            "weekly player 12 chest odds",
            "3 | 3 | dust 0/1 AVAILABLE, pet 0/1 SOLD_OUT, skin 1/1 AVAILABLE");

    final HikariDataSource pool;
    volatile Instant now = OldCampaigns.NOW;

    private final String dialect;
    private final List<JdbiSpinRepository> repositories = new ArrayList<>();

    OldDatabase(TestDatabase database) throws SQLException {
        this.dialect = database.name().toLowerCase(Locale.ROOT);
        this.pool = database.freshPool();
        execute(statements(resource(dialect + ".sql")));
    }

    static String resource(String name) {
        try (InputStream file = Objects.requireNonNull(OldDatabase.class.getResourceAsStream(name), name)) {
            return new String(file.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> statements(String script) {
        return List.of(script.replaceAll("(?m)^--.*\n", "").strip().split(";(\\s*\n|$)"));
    }

    /** The statements of the migration to version 2, as a DBA would apply them. */
    List<String> migration() {
        return statements(resource("/dev/luckyreward/jdbi/schema/" + dialect + "/V2__live_events.sql"));
    }

    /** What release 0.1.0 sent for each kind of write. Each script starts with a line that names it. */
    List<String> oldWrites() {
        return Arrays.stream(resource(dialect + "-writes.sql").split("\n\n", -1))
                .skip(1)
                .toList();
    }

    /** Commits each statement as it goes, and counts the rows that they changed. */
    int execute(List<String> statements) throws SQLException {
        int changed = 0;
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            for (String text : statements) {
                changed += statement.execute(text) ? 0 : statement.getUpdateCount();
            }
        }
        return changed;
    }

    /** Every row of every table, as text. */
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

    /** Starts a node whose code has this version of the campaign. */
    SpinEngine node(Campaign campaign) {
        JdbiSpinRepository repository = JdbiSpinRepository.create(pool);
        repositories.add(repository);
        return SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                .clock(() -> now)
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    void assertAnswersAsBefore() {
        List<String> answers = new ArrayList<>(Answers.of(node(OldCampaigns.SPRING.get(0))));
        answers.addAll(Answers.of(node(OldCampaigns.WEEKLY.get(0))));
        assertThat(answers)
                .containsExactlyElementsOf(resource("answers.txt")
                        .lines()
                        .map(OldDatabase::corrected)
                        .toList());
    }

    /** Also puts a revoke's line of the timeline into today's words. */
    private static String corrected(String answer) {
        String question = answer.substring(0, answer.indexOf(':'));
        return CORRECTED.containsKey(question)
                ? question + ": " + CORRECTED.get(question)
                : answer.replace("| 3 of 5 kept", "| took back 3 of the 5 given");
    }

    @Override
    public void close() {
        repositories.forEach(JdbiSpinRepository::close);
        pool.close();
    }
}

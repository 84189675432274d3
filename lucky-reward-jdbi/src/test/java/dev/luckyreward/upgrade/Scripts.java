package dev.luckyreward.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;

/** SQL files on the class path: the dumps, and the library's migrations. */
final class Scripts {
    private Scripts() {}

    static String resource(String name) {
        try (InputStream file = Objects.requireNonNull(Scripts.class.getResourceAsStream(name), name)) {
            return new String(file.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> statements(String script) {
        return List.of(script.replaceAll("(?m)^--.*\n", "").strip().split(";(\\s*\n|$)"));
    }

    /** The statements of each later file, in order. Flyway lists them, so a new file is covered as soon as it exists. */
    static List<List<String>> migrationsAfter(int schemaVersion, String dialect) {
        String folder = "dev/luckyreward/jdbi/schema/" + dialect;
        Flyway lister = Flyway.configure()
                .dataSource("jdbc:sqlite::memory:", "", "")
                .locations("classpath:" + folder)
                .failOnMissingLocations(true)
                .load();
        return Stream.of(lister.info().all())
                .sorted(Comparator.comparing(MigrationInfo::getVersion))
                .skip(schemaVersion)
                .map(file -> statements(resource("/" + folder + "/" + file.getScript())))
                .toList();
    }

    /** Commits each statement as it goes, and counts the rows that they changed. */
    static int execute(DataSource database, List<String> statements) throws SQLException {
        int changed = 0;
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            for (String text : statements) {
                changed += statement.execute(text) ? 0 : statement.getUpdateCount();
            }
        }
        return changed;
    }
}

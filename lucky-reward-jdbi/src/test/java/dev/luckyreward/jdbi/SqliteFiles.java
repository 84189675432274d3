package dev.luckyreward.jdbi;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** Temporary SQLite databases with durable commits. */
final class SqliteFiles {
    private SqliteFiles() {}

    static String create() {
        try {
            File file = Files.createTempFile("lucky-test-", ".db").toFile();
            for (String suffix : List.of("", "-wal", "-shm")) {
                new File(file + suffix).deleteOnExit();
            }
            String url = "jdbc:sqlite:" + file + "?journal_mode=WAL&synchronous=FULL";
            // The switch to WAL needs the file to itself, so it is made before connections can race for it.
            DriverManager.getConnection(url).close();
            return url;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("Cannot create a SQLite test database", e);
        }
    }
}

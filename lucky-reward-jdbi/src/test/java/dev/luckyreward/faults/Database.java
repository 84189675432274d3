package dev.luckyreward.faults;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.EnumMap;
import java.util.Map;

/** The kinds of database. Each server is started once, and every scenario gets a new database on it. */
enum Database {
    POSTGRESQL,
    MYSQL,
    SQLITE;

    private static final Map<Database, SqlServer> SERVERS = new EnumMap<>(Database.class);

    /** The running server. SQLite has none. */
    SqlServer server() throws Exception {
        SqlServer server = SERVERS.get(this);
        if (server == null) {
            server = switch (this) {
                case POSTGRESQL -> new PostgresServer();
                case MYSQL -> new MySqlServer();
                case SQLITE -> throw new IllegalStateException("SQLite has no server");
            };
            SERVERS.put(this, server);
        }
        server.start();
        return server;
    }

    /** Creates an empty database, and returns its URL. */
    String create() throws Exception {
        if (this != SQLITE) {
            return server().createDatabase();
        }
        Path file = Machine.directory("sqlite").resolve("game.db");
        String url = "jdbc:sqlite:" + file + "?journal_mode=WAL&synchronous=FULL";
        // The switch to WAL needs the file to itself.
        DriverManager.getConnection(url).close();
        return url;
    }
}

package dev.luckyreward.faults;

import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** A database server with durable commits, which a test may kill. */
abstract class SqlServer {
    final int port;
    private int databases;

    SqlServer() throws IOException {
        port = Machine.freePort();
    }

    abstract Child process();

    /** With no TLS and no prepared statements on the server, so that a proxy can read each statement. */
    abstract String url(String database);

    abstract String systemDatabase();

    String dropDatabase(String name) {
        return "DROP DATABASE IF EXISTS " + name;
    }

    /** How many deadlocks the server has broken. */
    abstract long deadlocks() throws IOException;

    /** How many waits for a lock it has ended. */
    abstract long lockTimeouts() throws IOException;

    /** Makes the open transaction the one that survives a deadlock. */
    abstract void favour(Handle transaction);

    /** Makes the commit of a spin take half a second inside the server, or ends that. */
    abstract void slowCommits(Handle database, boolean slow);

    /** Starts it, unless it runs. */
    final void start() throws Exception {
        if (!process().isRunning()) {
            process().start(this::answers);
        }
    }

    /** Drops the one before it, whose files would only slow the recovery from a crash. */
    final String createDatabase() {
        String drop = dropDatabase("game_" + databases);
        String name = "game_" + ++databases;
        system().useHandle(handle -> execute(handle, List.of(drop, "CREATE DATABASE " + name)));
        return url(name);
    }

    final Jdbi system() {
        return Jdbi.create(url(systemDatabase()));
    }

    static void execute(Handle handle, List<String> statements) {
        statements.forEach(handle::execute);
    }

    private boolean answers() {
        try {
            DriverManager.getConnection(url(systemDatabase())).close();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}

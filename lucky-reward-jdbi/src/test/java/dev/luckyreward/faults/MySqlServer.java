package dev.luckyreward.faults;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The MySQL that the environment variable MYSQLD names, or else Debian's MariaDB. */
final class MySqlServer extends SqlServer {
    private final String mysqld = System.getenv().getOrDefault("MYSQLD", "");
    private final boolean isMariaDb = mysqld.isEmpty();
    private final Child process;

    MySqlServer() throws Exception {
        Path home = Machine.directory("mysql");
        List<String> install;
        List<String> server;
        if (isMariaDb) {
            String installer = Machine.program("mariadb-install-db", "mariadb-server");
            install = command(installer, home, "--auth-root-authentication-method=normal", "--skip-test-db");
            server =
                    command(Machine.program("mariadbd", "mariadb-server"), home, "--log-bin=binlog", "--sync-binlog=1");
        } else if (Files.isExecutable(Path.of(mysqld))) {
            install = command(mysqld, home, "--initialize-insecure");
            server = command(mysqld, home, "--mysqlx=OFF", "--performance-schema=OFF");
        } else {
            throw new IllegalStateException("MYSQLD names " + mysqld + ", which is not a program");
        }
        new Child("mysql-install", home, install).runToEnd();
        server.addAll(List.of("--bind-address=" + Machine.LOOPBACK, "--port=" + port, "--socket=mysql.sock"));
        process = new Child("mysql", home, server);
    }

    private static List<String> command(String program, Path home, String... options) {
        List<String> line = new ArrayList<>(List.of(program, "--no-defaults", "--datadir=" + home.resolve("data")));
        if (Machine.IS_ROOT) {
            line.add("--user=root");
        }
        line.addAll(List.of(options));
        return line;
    }

    @Override
    Child process() {
        return process;
    }

    @Override
    String url(String database) {
        String address = Machine.LOOPBACK + ":" + port + "/" + database + "?user=root";
        return isMariaDb ? "jdbc:mariadb://" + address : "jdbc:mysql://" + address + "&sslMode=DISABLED";
    }

    @Override
    String systemDatabase() {
        return "mysql";
    }

    @Override
    long deadlocks() {
        return metric("lock_deadlocks");
    }

    @Override
    long lockTimeouts() {
        return metric("lock_timeouts");
    }

    /** The victim is whoever has changed fewer rows. */
    @Override
    void favour(Handle transaction) {
        transaction.execute("CREATE TABLE IF NOT EXISTS ballast (n INT)");
        transaction.execute("INSERT INTO ballast VALUES (0)" + ",(0)".repeat(2_000));
    }

    /** A commit waits for others to share its flush of the binary log. */
    @Override
    void slowCommits(Handle database, boolean slow) {
        database.execute(
                isMariaDb
                        ? "SET GLOBAL binlog_commit_wait_usec = 500000, GLOBAL binlog_commit_wait_count = "
                                + (slow ? 1_000 : 0)
                        : "SET GLOBAL binlog_group_commit_sync_delay = " + (slow ? 500_000 : 0));
    }

    private long metric(String name) {
        return system().withHandle(handle -> handle.select(
                        "SELECT `count` FROM information_schema.innodb_metrics WHERE name = ?", name)
                .mapTo(long.class)
                .one());
    }
}

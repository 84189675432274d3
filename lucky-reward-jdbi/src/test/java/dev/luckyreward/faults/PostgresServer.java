package dev.luckyreward.faults;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Debian's PostgreSQL. */
final class PostgresServer extends SqlServer {
    /** A deferred trigger runs inside COMMIT. */
    private static final List<String> SLOW_COMMITS = List.of(
            """
            CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
              IF current_setting('test.lingered', true) IS DISTINCT FROM 'yes' THEN
                PERFORM set_config('test.lingered', 'yes', true), pg_sleep(0.5);
              END IF;
              RETURN NULL;
            END $$""",
            "CREATE CONSTRAINT TRIGGER linger AFTER INSERT ON lucky_reward_spin_record INITIALLY DEFERRED"
                    + " FOR EACH ROW WHEN (NEW.source LIKE '" + Node.AIMED + "%') EXECUTE FUNCTION linger()");

    private final Child process;

    PostgresServer() throws Exception {
        String postgres = Machine.underAny("/usr/lib/postgresql", "bin/postgres", "postgresql");
        String initdb = Path.of(postgres).resolveSibling("initdb").toString();
        Path data = Machine.unprivilegedDirectory("postgresql");
        new Child(
                        "initdb",
                        data,
                        Machine.unprivileged(
                                initdb, "-D.", "-Upostgres", "-Atrust", "-EUTF8", "--locale=C", "--no-sync"))
                .runToEnd();
        // It must look for a deadlock before the library's wait for a lock runs out, which takes a second.
        process = new Child(
                "postgresql",
                data,
                Machine.unprivileged(
                        postgres,
                        "-D.",
                        "--listen_addresses=" + Machine.LOOPBACK,
                        "--port=" + port,
                        "--unix_socket_directories=",
                        "--fsync=on",
                        "--shared_memory_type=mmap",
                        "--dynamic_shared_memory_type=mmap",
                        "--deadlock_timeout=500ms"));
    }

    @Override
    Child process() {
        return process;
    }

    @Override
    String url(String database) {
        return "jdbc:postgresql://" + Machine.LOOPBACK + ":" + port + "/" + database
                + "?user=postgres&sslmode=disable&prepareThreshold=0";
    }

    @Override
    String systemDatabase() {
        return "postgres";
    }

    @Override
    String dropDatabase(String name) {
        return super.dropDatabase(name) + " WITH (FORCE)";
    }

    @Override
    long deadlocks() throws IOException {
        return logged("deadlock detected");
    }

    @Override
    long lockTimeouts() throws IOException {
        return logged("canceling statement due to lock timeout");
    }

    /** The victim is whoever looks for the deadlock. */
    @Override
    void favour(Handle transaction) {
        transaction.execute("SET LOCAL deadlock_timeout = '1min'");
    }

    @Override
    void slowCommits(Handle database, boolean slow) {
        execute(database, slow ? SLOW_COMMITS : List.of("DROP FUNCTION linger CASCADE"));
    }

    private long logged(String error) throws IOException {
        return process.log().stream().filter(line -> line.endsWith(error)).count();
    }
}

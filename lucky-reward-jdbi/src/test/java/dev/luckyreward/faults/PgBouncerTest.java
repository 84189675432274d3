package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The URL has {@code prepareThreshold=0}, which a PgBouncer that does not track prepared statements requires. */
@Tag("slow")
class PgBouncerTest {
    @Test
    void nodesMigrateAndPlayThroughTransactionPoolingAndOutliveItsRestart() throws Exception {
        int port = Machine.freePort();
        try (Child bouncer = bouncer(port);
                Scenario scenario = new Scenario("PgBouncer in transaction mode, with kill -9", Database.POSTGRESQL)) {
            scenario.route(port, scenario.a, scenario.b);
            Jdbi pooled = Jdbi.create(scenario.a.url);
            bouncer.start(() -> answers(pooled));
            scenario.startNodes();
            scenario.load(scenario.nodes);
            scenario.awaitService();
            int faults = scenario.calls(Attempt::isFault).size();

            String untouched = settings(scenario.sql);
            for (int i = 0; i < 20; i++) {
                assertThat(settings(pooled))
                        .as("what another client of the pooler gets")
                        .isEqualTo(untouched);
            }
            scenario.awaitService();
            assertThat(scenario.calls(Attempt::isFault)).hasSize(faults);

            bouncer.kill();
            scenario.a.awaitFaults();
            bouncer.start(() -> answers(pooled));

            scenario.verify();
        }
    }

    /** Fewer server connections than clients, handed out in turn, so that no client keeps one by luck. */
    private static Child bouncer(int port) throws Exception {
        Path home = Machine.unprivilegedDirectory("pgbouncer");
        Path file = Files.write(
                home.resolve("pgbouncer.ini"),
                List.of(
                        "[databases]",
                        "* = host=" + Machine.LOOPBACK + " port=" + Database.POSTGRESQL.server().port
                                + " user=postgres",
                        "[pgbouncer]",
                        "listen_addr = " + Machine.LOOPBACK,
                        "listen_port = " + port,
                        "unix_socket_dir =",
                        "auth_type = any",
                        "pool_mode = transaction",
                        "default_pool_size = 4",
                        "server_round_robin = 1"));
        return new Child(
                "pgbouncer", home, Machine.unprivileged(Machine.program("pgbouncer", "pgbouncer"), file.toString()));
    }

    private static String settings(Jdbi database) {
        return database.withHandle(handle -> handle.createQuery(
                        "SELECT string_agg(name || '=' || setting, ' ' ORDER BY name) FROM pg_settings"
                                + " WHERE name ~ 'timeout|isolation|^enable_|^jit$|plan_cache|synchronous_commit'")
                .mapTo(String.class)
                .one());
    }

    private static boolean answers(Jdbi database) {
        try {
            database.open().close();
            return true;
        } catch (ConnectionException e) {
            return false;
        }
    }
}

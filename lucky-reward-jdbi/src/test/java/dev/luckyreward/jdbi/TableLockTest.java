package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A locked table must not pile up connections that the library has left and on which the server still waits. */
class TableLockTest {
    private static final int POOL = 8;
    private static final int CALLERS = 60;
    /** The lock's holder, an ALTER, and the rig's own connection. */
    private static final int OTHERS = 3;

    @ParameterizedTest(name = "{0} {1}, a waiting ALTER: {2}")
    @CsvSource({
        "POSTGRESQL, '', false",
        "POSTGRESQL, preferQueryMode=simple, true",
        "MYSQL, '', false",
        "MYSQL, useServerPrepStmts=true, true"
    })
    void theServerEndsEveryWaitThatTheLibraryGivesUpOn(TestDatabase database, String options, boolean alter)
            throws Exception {
        boolean postgres = database == TestDatabase.POSTGRESQL;
        String url = SharedSchema.migrated(database.freshUrl());
        try (Rig rig = new Rig(url, options, config -> config.setMaximumPoolSize(POOL))) {
            rig.seat(1);
            SpinEngine hasty = rig.engineWithDeadline(Duration.ofMillis(300));
            Caller<Object> altering;
            try (Handle holder = Jdbi.open(url)) {
                holder.begin();
                holder.execute(
                        alter
                                ? "SELECT uid FROM lucky_reward_player"
                                : "LOCK TABLE lucky_reward_player" + (postgres ? "" : " WRITE"));
                altering = new Caller<>(() -> {
                    SharedSchema.execute(url, alter ? "ALTER TABLE lucky_reward_player ADD note INT" : "SELECT 1");
                    return true;
                });
                int altersWaiting = alter ? 1 : 0;
                Caller.until("the table is blocked", () -> sessions(rig, postgres, true) == altersWaiting);

                Deadline load = Deadline.after(Duration.ofSeconds(3));
                List<Caller<Object>> callers = IntStream.range(0, CALLERS)
                        .mapToObj(n -> new Caller<Object>(() -> callUntilTheEnd(hasty, n, load)))
                        .toList();
                try {
                    while (!callers.stream().allMatch(Caller::isDone)) {
                        assertThat(sessions(rig, postgres, false)).isLessThanOrEqualTo(POOL + OTHERS);
                        Thread.sleep(50);
                    }
                    callers.forEach(Caller::answer);
                    assertThat(Caller.within(
                                    Duration.ofSeconds(15), () -> sessions(rig, postgres, true) == altersWaiting))
                            .as("the waits end while the table is still locked")
                            .isTrue();
                    assertThat(rig.wire.errors)
                            .as("each wait was ended by the server, and no connection was dropped")
                            .isNotEmpty()
                            .noneMatch(error -> error.getSQLState().startsWith("08"));
                } finally {
                    holder.rollback();
                }
            }

            altering.answer();
            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void theServerEndsASlowReadThatTheLibraryGivesUpOn(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            SpinEngine hasty = rig.engineWithDeadline(Duration.ofMillis(500));
            slowDownReadsOfPlayers(rig, database, 20);

            assertThatThrownBy(() -> hasty.status(1)).isInstanceOf(UnavailableException.class);

            Caller.until("the read ends", () -> !rig.wire.errors.isEmpty());
            assertEndedByTheServer(rig);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aShorterLimitThatTheHostSetOnStatementsStillHolds(TestDatabase database) {
        String limit = database == TestDatabase.POSTGRESQL
                ? "SET statement_timeout = '1s'"
                : "SET /*M! max_statement_time = 1, @ignored = */ /*!80000 max_execution_time = */ 1000";
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setConnectionInitSql(limit))) {
            rig.seat(1);
            slowDownReadsOfPlayers(rig, database, 5);

            assertThatThrownBy(() -> rig.engine.status(1)).isInstanceOf(UnavailableException.class);
            assertEndedByTheServer(rig);
        }
    }

    private static void assertEndedByTheServer(Rig rig) {
        assertThat(rig.wire.errors)
                .isNotEmpty()
                .allMatch(error -> "57014".equals(error.getSQLState())
                        || List.of(3024, 1969).contains(error.getErrorCode()));
    }

    /** MySQL's SLEEP hides that it was interrupted, unless more work follows. */
    private static void slowDownReadsOfPlayers(Rig rig, TestDatabase database, int seconds) {
        String sleep =
                (database == TestDatabase.POSTGRESQL ? "SELECT pg_sleep(" : "SELECT SLEEP(") + seconds + ") AS nap";
        String naps = "(SELECT COUNT(nap) AS taken FROM (" + sleep + " UNION ALL " + sleep + ") naps) slow";
        rig.wire.rewrite(
                text -> text.replace(" FROM lucky_reward_player", ", taken FROM " + naps + ", lucky_reward_player"));
    }

    private static boolean callUntilTheEnd(SpinEngine engine, int caller, Deadline load) {
        while (!load.hasPassed()) {
            assertThatThrownBy(() -> {
                        switch (caller % 10) {
                            case 0 -> engine.spin(1, "test");
                            case 1 -> engine.grant(caller, Grant.kept("order-" + caller, 1));
                            default -> engine.status(1);
                        }
                    })
                    .isInstanceOf(UnavailableException.class);
        }
        return true;
    }

    private static int sessions(Rig rig, boolean postgres, boolean onlyWaiting) {
        String all = postgres
                ? "pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"
                : "information_schema.processlist WHERE db = DATABASE()";
        String waiting = postgres ? " AND wait_event_type = 'Lock'" : " AND state LIKE 'Waiting for table%'";
        return rig.sql
                .select("SELECT COUNT(*) FROM " + all + (onlyWaiting ? waiting : ""))
                .mapTo(int.class)
                .one();
    }
}

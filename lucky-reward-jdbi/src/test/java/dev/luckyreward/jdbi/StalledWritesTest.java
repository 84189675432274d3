package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL has no time-out for a client that falls silent in the middle of a message, so other writers end it. */
class StalledWritesTest {
    private static final Duration DEADLINE = Duration.ofSeconds(3);

    @Test
    void nobodyLooksForStalledWritesWhileNoWriteIsKeptWaiting() {
        try (Rig rig = new Rig(TestDatabase.POSTGRESQL)) {
            Deadline play = Deadline.after(Duration.ofMillis(1_500));
            for (long uid = 0; !play.hasPassed(); uid++) {
                rig.seat(uid);
                rig.engine.spin(uid, "test");
                rig.payEverything();
                rig.payEverything();
            }

            assertThat(hasLooked(rig)).isFalse();
        }
    }

    @Test
    void aSlowWriteWhoseNodeStillWaitsIsLeftAloneEvenByAWriteThatItHoldsUp() throws Exception {
        String url = SharedSchema.url(TestDatabase.POSTGRESQL);
        try (Rig rig = new Rig(url, config -> {});
                Node slow = new Node(url, rig, Caller.PATIENCE)) {
            rig.seat(1);
            slow.link.stallNextWrite();
            Caller<SpinResult> first = new Caller<>(() -> slow.engine.spin(1, "test"));
            slow.link.awaitStall();
            Caller<SpinResult> second = new Caller<>(() -> rig.engine.spin(1, "test"));

            assertThat(Caller.within(Duration.ofSeconds(4), second::isDone)).isFalse();
            assertThat(hasLooked(rig)).isTrue();
            slow.link.resume();

            rig.assertStored(1, first.answer(), second.answer());
        }
    }

    @ParameterizedTest(name = "a new player: {0}")
    @ValueSource(booleans = {false, true})
    void aWriteThatItsNodeHasGivenUpIsEndedAndLogged(boolean newPlayer) throws Exception {
        String url = SharedSchema.url(TestDatabase.POSTGRESQL);
        try (Rig rig = new Rig(url, config -> {});
                Node cutOff = new Node(url, rig, DEADLINE);
                CapturedLog log = new CapturedLog()) {
            if (!newPlayer) {
                rig.seat(1);
            }
            cutOff.link.stallNextWrite();
            assertThatThrownBy(() -> cutOff.engine.grant(1, Grant.kept("lost", 100)))
                    .isInstanceOf(OutcomeUnknownException.class);

            rig.engine.grant(1, Grant.kept("next", 1));

            assertThat(rig.storedBalance(1)).isEqualTo(newPlayer ? 1 : Rig.SPINS + 1);
            awaitLine(log, "Ended a stalled write");
        }
    }

    @Test
    void payoutsThatAStalledClaimHoldsAreFreed() throws Exception {
        String url = SharedSchema.url(TestDatabase.POSTGRESQL);
        try (Rig rig = new Rig(url, config -> {});
                Node cutOff = new Node(url, rig, DEADLINE);
                CapturedLog log = new CapturedLog()) {
            rig.seat(1);
            rig.engine.spin(1, "test");
            cutOff.link.stallNextWrite();
            Instant now = Instant.now();
            var unused = cutOff.repository
                    .payouts()
                    .claim(
                            List.of(new PayoutStore.Request(rig.campaignId, Instant.EPOCH, 10)),
                            now,
                            now.plusSeconds(600),
                            Call.within(DEADLINE));
            cutOff.link.awaitStall();

            assertThat(Caller.within(Duration.ofSeconds(20), () -> rig.payEverything() == 1))
                    .isTrue();
            awaitLine(log, "Ended a stalled write");
        }
    }

    /** The role may see every session, and end none. */
    @Test
    void aNodeThatMayNotEndAStalledWriteSaysWhy() throws Exception {
        String url = SharedSchema.migrated(TestDatabase.POSTGRESQL.freshUrl());
        SharedSchema.execute(url, "GRANT ALL ON ALL TABLES IN SCHEMA public TO pg_monitor");
        try (Rig rig = new Rig(url, config -> config.setConnectionInitSql("SET ROLE pg_monitor"));
                Node cutOff = new Node(url, rig, DEADLINE);
                CapturedLog log = new CapturedLog()) {
            rig.seat(1);
            cutOff.link.stallNextWrite();
            assertThatThrownBy(() -> cutOff.engine.grant(1, Grant.kept("lost", 100)))
                    .isInstanceOf(OutcomeUnknownException.class);

            assertThatThrownBy(() -> rig.engineWithDeadline(DEADLINE).spin(1, "test"))
                    .isInstanceOf(UnavailableException.class);

            awaitLine(log, "Cannot end stalled writes");
            assertThat(log.text()).containsOnlyOnce("Cannot end stalled writes").contains("terminate");
        }
    }

    private static boolean hasLooked(Rig rig) {
        return rig.wire.statements.stream().anyMatch(text -> text.contains("pg_terminate_backend"));
    }

    private static void awaitLine(CapturedLog log, String line) {
        Caller.within(Duration.ofSeconds(5), () -> log.text().contains(line));
        assertThat(log.text()).contains(line);
    }

    /** A second node on the rig's campaign, behind a link that can stall. */
    private static final class Node implements AutoCloseable {
        final StallingLink link;
        final HikariDataSource pool;
        final JdbiSpinRepository repository;
        final SpinEngine engine;

        Node(String url, Rig rig, Duration deadline) throws IOException {
            link = new StallingLink(url);
            pool = SharedSchema.pool(link.url, config -> {});
            repository = JdbiSpinRepository.create(pool);
            engine = Rig.engine(repository, Rig.campaign(rig.campaignId), deadline);
        }

        @Override
        public void close() throws IOException {
            try (link;
                    pool) {
                link.resume();
                repository.close();
            }
        }
    }
}

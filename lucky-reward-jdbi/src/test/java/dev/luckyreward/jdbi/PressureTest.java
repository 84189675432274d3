package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository.Decision;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PressureTest {
    private static final Duration SHORT = Duration.ofMillis(300);

    @ParameterizedTest
    @EnumSource
    void overloadIsRefusedWhileTheQueueIsStillFullAndWritesNothing(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            rig.holdWriters();
            Call flood = Call.within(Caller.PATIENCE);
            List<CompletableFuture<Integer>> admitted = LongStream.range(0, 100_000)
                    .mapToObj(n -> rig.repository.update(rig.campaignId, -2 - n, view -> Optional.empty(), flood))
                    .takeWhile(update -> !update.isDone())
                    .toList();

            assertThat(admitted.size()).isLessThan(100_000);
            AtomicInteger locks = new AtomicInteger();
            SpinEngine engine = SpinEngine.builder(
                            Rig.campaign(rig.campaignId).build(), rig.repository, (uid, call) -> {
                                locks.incrementAndGet();
                                return Rig.NO_LOCK.tryAcquire(uid, call);
                            })
                    .build();
            assertThatThrownBy(() -> engine.spin(1, "test"))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("overloaded");
            assertThat(locks).as("locks taken for a call that was refused").hasValue(0);

            rig.wire.releaseWriters();
            admitted.forEach(CompletableFuture::join);
            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallThatTimedOutOrWasInterruptedWhileQueuedIsNeverCommitted(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2, 3, 4);
            SpinEngine hasty = rig.engineWithDeadline(SHORT);
            // The first calls are already in a writer's hands, and the later ones wait in the queue.
            rig.wire.holdWriters();
            List<Caller<SpinResult>> abandoned = new ArrayList<>();
            for (long uid : List.of(1L, 2L, 3L, 4L)) {
                Caller<SpinResult> spin = rig.queue(() -> (uid % 2 == 0 ? hasty : rig.engine).spin(uid, "test"));
                if (uid % 2 != 0) {
                    spin.interrupt();
                }
                abandoned.add(spin);
            }
            abandoned.forEach(spin -> assertThatThrownBy(spin::answer).isInstanceOf(UnavailableException.class));

            rig.wire.releaseWriters();
            rig.repository.close();

            LongStream.rangeClosed(1, 4).forEach(rig::assertStored);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallerWhoGivesUpAfterTheDrawIsLeftOutOfTheCommit(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2);
            rig.holdWriters();
            Caller<SpinResult> leaving = rig.queue(() -> rig.engine.spin(1, "test"));
            Caller<SpinResult> staying = rig.queue(() -> rig.engine.spin(2, "test"));
            // Decided last in the batch, so the first spin is drawn and not yet committed.
            Decision interruption = view -> {
                leaving.interrupt();
                Caller.until("the caller has left", leaving::isDone);
                return Optional.empty();
            };
            var last = rig.repository.update(rig.campaignId, 3, interruption, Call.within(Caller.PATIENCE));

            rig.wire.releaseWriters();

            last.join();
            assertThatThrownBy(leaving::answer).isInstanceOf(UnavailableException.class);
            rig.assertStored(2, staying.answer());
            rig.assertStored(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallerWhoTriesToLeaveDuringTheWriteRollsNothingBack(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2);
            rig.holdWriters();
            CompletableFuture<SpinResult> leaving =
                    rig.engine.async().spin(1, "test").toCompletableFuture();
            Caller<SpinResult> staying = rig.queue(() -> rig.engine.spin(2, "test"));
            Queue<Boolean> cancelled = new ConcurrentLinkedQueue<>();
            rig.wire.rewrite(text -> {
                if (text.contains("INTO lucky_reward_spin_record")) {
                    cancelled.add(leaving.cancel(false));
                }
                return text;
            });

            rig.wire.releaseWriters();

            rig.assertStored(2, staying.answer());
            assertThat(cancelled).containsExactly(false);
            rig.assertStored(1, leaving.join());
        }
    }

    @ParameterizedTest
    @EnumSource
    void theStockThatALeavingCallerDrewGoesToTheNextInTheBatch(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            SpinEngine engine = rig.builder(
                            Rig.stockedCampaign(rig.campaignId, 1).version(2))
                    .build();
            Rig.seat(engine, 1, 2);
            rig.holdWriters();
            Caller<SpinResult> leaving = rig.queue(() -> engine.spin(1, "test"));
            Caller<SpinResult> staying = rig.queue(() -> engine.spin(2, "test"));
            Decision interruption = view -> {
                leaving.interrupt();
                Caller.until("the caller has left", leaving::isDone);
                return Optional.empty();
            };
            var last = rig.repository.update(rig.campaignId, 3, interruption, Call.within(Caller.PATIENCE));
            int inserts = rig.wire.recordInserts.get();

            rig.wire.releaseWriters();
            last.join();

            assertThat(staying.answer().prizeId()).isEqualTo("phone");
            assertThat(rig.wire.recordInserts).hasValue(inserts + 1);
            rig.assertStored(1);
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anExhaustedPoolFailsTheCallWithoutWaitingForItAndServiceResumes(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> {
            config.setMaximumPoolSize(1);
            config.setConnectionTimeout(Duration.ofMinutes(10).toMillis());
        })) {
            rig.seat(1);
            SpinEngine hasty = rig.engineWithDeadline(SHORT);
            try (Connection taken = rig.pool.getConnection()) {
                assertThatThrownBy(new Caller<>(() -> hasty.spin(1, "test"))::answer)
                        .isInstanceOf(UnavailableException.class);
                assertThatThrownBy(new Caller<>(() -> hasty.status(1))::answer)
                        .isInstanceOf(UnavailableException.class);
                assertThat(taken.isClosed()).isFalse();
            }

            rig.assertStored(1, rig.engine.spin(1, "test"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void closingFinishesTheCallsThatWaitAndLeavesNoThreadButThePoolOpen(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2, 3, 4);
            rig.holdWriters();
            List<Caller<SpinResult>> spins = LongStream.rangeClosed(1, 4)
                    .mapToObj(uid -> rig.queue(() -> rig.engine.spin(uid, "test")))
                    .toList();

            rig.wire.releaseWriters();
            rig.repository.close();

            IntStream.rangeClosed(1, 4)
                    .forEach(uid -> rig.assertStored(uid, spins.get(uid - 1).answer()));
            assertThatThrownBy(() -> rig.engine.spin(1, "test"))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("closed");
            assertClosedCleanly(rig);
        }
    }

    @Test
    void closingRefusesTheCallsThatCannotGetAConnection() {
        try (Rig rig = new Rig(TestDatabase.POSTGRESQL)) {
            rig.seat(1, 2, 3, 4);
            rig.wire.holdWriters();
            List<Caller<SpinResult>> spins = LongStream.rangeClosed(1, 4)
                    .mapToObj(uid -> rig.queue(() -> rig.engine.spin(uid, "test")))
                    .toList();

            rig.repository.close();

            assertClosedCleanly(rig);
            spins.forEach(spin -> assertThatThrownBy(spin::answer)
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageNotContaining("deadline"));
            LongStream.rangeClosed(1, 4).forEach(rig::assertStored);
        }
    }

    private static void assertClosedCleanly(Rig rig) {
        assertThat(rig.wire.threads).isNotEmpty().noneMatch(Thread::isAlive);
        assertThat(rig.pool.isClosed()).isFalse();
        assertThat(rig.pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }
}

package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other work on the same repository stays out of the way of spins. */
class NeighboursTest {
    private static final Duration DEADLINE = Duration.ofSeconds(3);

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void grantsLeaveTheTransactionOfTheSpinsTheyArrivedWith(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2, 3, 4, 5, 6);
            rig.batchSizes.clear();

            List<Caller<Object>> calls = rig.together(
                    6,
                    uid -> uid <= 2
                            ? rig.engine.grant(uid, Grant.kept("order-" + uid, 1))
                            : rig.engine.spin(uid, "test"));

            calls.forEach(Caller::answer);
            assertThat(rig.batchSizes).filteredOn(size -> size <= 2).hasSize(2);
            assertThat(rig.storedBalance(1)).isEqualTo(Rig.SPINS + 1);
            rig.assertBalanced();
        }
    }

    /** Several campaigns are held, since each could take up a thread or a connection. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void heldStockHoldsUpNoOtherCampaign(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database)) {
            SpinEngine free = Rig.engine(rig.repository, Rig.stockedCampaign(rig.campaignId + "-free", 100), DEADLINE);
            Rig.seat(free, 1);
            List<String> heldIds = IntStream.range(0, 6)
                    .mapToObj(n -> rig.campaignId + "-" + n)
                    .toList();
            List<SpinEngine> held = heldIds.stream()
                    .map(id -> Rig.engine(rig.repository, Rig.stockedCampaign(id, 100), Caller.PATIENCE))
                    .toList();
            held.forEach(engine -> Rig.seat(engine, 1, 2));
            List<Caller<SpinResult>> waiting = new ArrayList<>();
            try (OpenTransaction other = rig.transaction()) {
                heldIds.forEach(other::lockStock);
                for (SpinEngine engine : held) {
                    LongStream.of(1, 2).forEach(uid -> waiting.add(new Caller<>(() -> engine.spin(uid, "test"))));
                }
                Caller.until("a wait for the stock has timed out", () -> !rig.wire.errors.isEmpty());

                assertThat(free.spin(1, "test").prizeId()).isEqualTo("phone");
                for (int round = 1; round < Rig.SPINS; round++) {
                    // Its own stock is now held for a moment, as by another node's commit.
                    Caller<SpinResult> spin;
                    try (OpenTransaction brief = rig.transaction()) {
                        brief.lockStock(rig.campaignId + "-free");
                        spin = new Caller<>(() -> free.spin(1, "test"));
                        assertThat(Caller.within(Duration.ofMillis(100), spin::isDone))
                                .isFalse();
                    }
                    assertThat(spin.answer().prizeId()).isEqualTo("phone");
                }
                assertThat(waiting).noneMatch(Caller::isDone);
            }
            assertThat(waiting).extracting(spin -> spin.answer().prizeId()).containsOnly("phone");
        }
    }

    @ParameterizedTest
    @EnumSource
    void reportsStarveNeitherPlayersNorPayoutsNorThePauseSwitch(TestDatabase database) {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(4))) {
            rig.seat(1);
            // Each call finds the campaign two seconds old.
            AtomicInteger ticks = new AtomicInteger();
            SpinEngine engine = rig.builder(Rig.campaign(rig.campaignId))
                    .clock(() -> Instant.now().plusSeconds(2L * ticks.incrementAndGet()))
                    .deadline(DEADLINE)
                    .build();
            CompletableFuture<Void> finish = new CompletableFuture<>();
            BookStore.Reader stuck = Spy.on(BookStore.Reader.class, this, row -> finish.join());
            List<CompletableFuture<?>> reports = Stream.<CompletableFuture<?>>generate(() -> rig.repository
                            .books()
                            .scan(rig.campaignId, BookStore.Range.players(1, 1), stuck, Call.within(Caller.PATIENCE)))
                    .limit(20)
                    .toList();
            try {
                rig.assertStored(1, engine.spin(1, "test"));
                assertThat(engine.status(1).keptSpins()).isEqualTo(Rig.SPINS - 1);
                assertThat(engine.records(1, 10)).hasSize(2);
                try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
                    assertThat(dispatcher.drain()).isOne();
                }
                assertThat(engine.operator().payoutBacklog().pending()).isZero();
                engine.operator().pause();
                assertThat(reports).noneMatch(CompletableFuture::isDone);
            } finally {
                finish.complete(null);
            }
        }
    }

    /** Every statement of the slow work is held, and there is more of each kind than it has threads. */
    @ParameterizedTest
    @EnumSource
    void aPauseWaitsForNoOtherWorkOfAnOperator(TestDatabase database) {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(8))) {
            SpinEngine engine = rig.engineWithDeadline(DEADLINE);
            CompletableFuture<Void> finish = new CompletableFuture<>();
            AtomicInteger held = new AtomicInteger();
            rig.wire.rewrite(text -> {
                if (text.contains("lucky_reward_payout") || text.contains("lucky_reward_spin_record")) {
                    held.incrementAndGet();
                    finish.join();
                }
                return text;
            });
            List<Caller<Object>> slow = new ArrayList<>();
            try {
                for (int n = 0; n < 3; n++) {
                    slow.add(new Caller<>(() -> rig.engine.operator().payoutBacklog()));
                    slow.add(new Caller<>(() -> rig.engine.operator().totals(Instant.EPOCH, Instant.MAX)));
                }
                Caller.until("two of each are under way", () -> held.get() >= 4);

                engine.operator().pause();

                assertThat(slow).noneMatch(Caller::isDone);
                assertThatThrownBy(() -> engine.openChest(1, "test"))
                        .isInstanceOfSatisfying(
                                SpinRejectedException.class,
                                refusal -> assertThat(refusal.reason())
                                        .isEqualTo(SpinRejectedException.Reason.CAMPAIGN_PAUSED));
            } finally {
                finish.complete(null);
            }
        }
    }
}

package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.batch.StockFilter;
import dev.luckyreward.port.Call;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Calls that wait together share their statements, and touch no stock but their own. */
class SharingTest {
    private static final int PLAYERS = 24;

    @ParameterizedTest
    @EnumSource
    void readsOfTwoCampaignsShareQueriesAndEachGetsWhatItWouldAlone(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(1))) {
            List<String> ids = List.of(rig.campaignId + "-a", rig.campaignId + "-b");
            List<Function<Call, CompletableFuture<?>>> reads = new ArrayList<>();
            for (String id : ids) {
                SpinEngine engine = Rig.engine(rig.repository, Rig.stockedCampaign(id, 3), Caller.PATIENCE);
                playWithGrantsInBetween(engine);
                for (long uid = 0; uid <= PLAYERS; uid++) {
                    long player = uid % 4;
                    long before = uid < 12 ? Long.MAX_VALUE : uid - 11;
                    int limit = 1 + (int) uid % 3;
                    reads.add(call -> rig.repository.player(id, player, call));
                    reads.add(call -> rig.repository.records(id, player, before, limit, call));
                    reads.add(call -> rig.repository.stock(id, new StockFilter(4 * player, Long.MAX_VALUE), call));
                }
            }
            List<?> alone = reads.stream()
                    .map(read -> read.apply(Call.within(Caller.PATIENCE)).join())
                    .toList();
            AtomicInteger queries = new AtomicInteger();
            rig.wire.rewrite(text -> {
                queries.addAndGet(text.contains("FROM lucky_reward_") ? 1 : 0);
                return text;
            });

            List<CompletableFuture<?>> together = new ArrayList<>();
            try (Connection onlyOne = rig.pool.getConnection()) {
                reads.forEach(read -> together.add(read.apply(Call.within(Caller.PATIENCE))));
                assertThat(onlyOne.isClosed()).isFalse();
            }

            assertThat(together.stream().map(CompletableFuture::join).toList()).isEqualTo(alone);
            assertThat(queries).hasValueLessThan(reads.size() / 4);
        }
    }

    /** Player 0 stays unknown. The others' newest records lie behind more and more ledger entries. */
    private static void playWithGrantsInBetween(SpinEngine engine) {
        for (long uid = 1; uid <= 3; uid++) {
            Rig.seat(engine, uid);
            engine.spin(uid, "test", 2);
            engine.grant(uid, Grant.kept("between-" + uid, 1));
            engine.spin(uid, "test", 2);
            for (int grant = 0; grant < (uid == 3 ? 24 : 3 * (uid - 1)); grant++) {
                engine.grant(uid, Grant.kept("after-" + uid + "-" + grant, 1));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aReadAfterASpinOnAnotherNodeSeesItOnAConnectionThatHasJustRead(TestDatabase database) {
        try (Rig writer = new Rig(database);
                Rig other = new Rig(SharedSchema.url(database), config -> config.setAutoCommit(false))) {
            SpinEngine reader = Rig.engine(other.repository, Rig.campaign(writer.campaignId), Caller.PATIENCE);
            writer.seat(1);

            for (int spins = 1; spins <= Rig.SPINS; spins++) {
                SpinResult won = writer.engine.spin(1, "test");
                assertThat(reader.status(1).keptSpins()).isEqualTo(Rig.SPINS - spins);
                assertThat(reader.records(1, 1).get(0).spinId()).isEqualTo(won.spinId());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void grantsShareTheSearchForTheirKeysAndOnlyAUsedKeyIsLookedUpAlone(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(1))) {
            SpinEngine engine = Rig.engine(rig.repository, Rig.campaign(rig.campaignId), Caller.PATIENCE);
            SpinEngine other = Rig.engine(rig.repository, Rig.campaign(rig.campaignId + "-b"), Caller.PATIENCE);
            Rig.seat(engine, LongStream.rangeClosed(1, PLAYERS).toArray());
            AtomicInteger lookUps = new AtomicInteger();
            rig.wire.rewrite(text -> {
                lookUps.addAndGet(text.matches("(?s).*FROM lucky_reward_(ledger|grant_key).*") ? 1 : 0);
                return text;
            });

            List<CompletionStage<GrantOutcome>> fresh = new ArrayList<>();
            CompletionStage<GrantOutcome> repeated;
            CompletionStage<GrantOutcome> stolen;
            try (Connection onlyOne = rig.pool.getConnection()) {
                for (long uid = 3; uid <= PLAYERS; uid++) {
                    fresh.add(engine.async().grant(uid, Grant.kept("order-" + uid, 1)));
                }
                fresh.add(other.async().grant(1, Grant.kept("seat-1", 1)));
                repeated = engine.async().grant(1, Grant.kept("seat-1", Rig.SPINS));
                stolen = engine.async().grant(2, Grant.kept("seat-3", Rig.SPINS));
                assertThat(onlyOne.isClosed()).isFalse();
            }

            assertThat(fresh)
                    .extracting(grant -> grant.toCompletableFuture().join())
                    .containsOnly(GrantOutcome.APPLIED);
            assertThat(repeated.toCompletableFuture().join()).isEqualTo(GrantOutcome.REPLAYED);
            assertThatThrownBy(stolen.toCompletableFuture()::join).hasCauseInstanceOf(ConflictException.class);
            assertThat(lookUps).hasValueLessThan(PLAYERS / 2);
            assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void refundsThatFollowQuickGrantsDoNotPileTheirQueriesIntoOneTransaction(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.together(200, uid -> rig.engine.grant(uid, Grant.kept("order-" + uid, 1)))
                    .forEach(Caller::answer);
            AtomicInteger lookUps = new AtomicInteger();
            AtomicInteger most = new AtomicInteger();
            rig.wire.rewrite(text -> {
                if (text.contains("SKIP LOCKED")) {
                    lookUps.set(0);
                } else if (text.contains("FROM lucky_reward_ledger")) {
                    most.accumulateAndGet(lookUps.incrementAndGet(), Math::max);
                }
                return text;
            });

            rig.together(200, uid -> rig.engine.revoke(uid, "order-" + uid)).forEach(Caller::answer);

            // A hundred round trips of 10 ms are a third of the default deadline.
            assertThat(most).hasValueBetween(10, 100);
        }
    }

    @ParameterizedTest
    @EnumSource
    void spinsOfSeveralCampaignsShareACommit(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            List<SpinEngine> engines = IntStream.range(0, 4)
                    .mapToObj(n -> rig.builder(Rig.stockedCampaign(rig.campaignId + "-" + n, 1))
                            .build())
                    .toList();
            engines.forEach(engine -> Rig.seat(engine, 1, 2));
            int inserts = rig.wire.recordInserts.get();

            List<Caller<SpinResult>> spins =
                    rig.together(8, n -> engines.get((int) n % 4).spin(n <= 4 ? 1 : 2, "test"));

            assertThat(spins)
                    .extracting(spin -> spin.answer().prizeId())
                    .containsExactly("phone", "phone", "phone", "phone", "miss", "miss", "miss", "miss");
            assertThat(rig.wire.recordInserts).hasValue(inserts + 1);
            assertThat(engines)
                    .allSatisfy(
                            engine -> assertThat(engine.operator().reconcile().discrepancies())
                                    .isEmpty());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aSpinNeitherLocksNorReadsTheStockOfPrizesThatItDidNotDraw(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            List<Prize> wheel = new ArrayList<>(List.of(Prize.of("miss", 0, Reward.nothing())));
            for (int n = 0; n < 20; n++) {
                wheel.add(Prize.of("phone-" + n, 1, Reward.asset("phone", 1))
                        .stock(10)
                        .fallback("miss"));
            }
            // Each call finds the campaign two seconds old, and reads it again.
            AtomicInteger ticks = new AtomicInteger();
            SpinEngine engine = rig.builder(
                            Rig.campaign(rig.campaignId).version(2).wheel(wheel))
                    .clock(() -> Instant.now().plusSeconds(2L * ticks.incrementAndGet()))
                    .build();
            Rig.seat(engine, 1);
            Queue<String> stockQueries = new ConcurrentLinkedQueue<>();
            rig.wire.rewrite(text -> {
                if (text.contains("FROM lucky_reward_stock")) {
                    stockQueries.add(text);
                }
                return text;
            });

            engine.spin(1, "test");
            engine.spin(1, "test", 3);

            assertThat(stockQueries).isNotEmpty().allMatch(text -> text.contains("AND prize_id "));
            assertThat(engine.operator().stock().stream()
                            .mapToLong(left -> left.won())
                            .sum())
                    .isEqualTo(4);
        }
    }
}

package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.faults.Trap.Damage;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.SpinLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.shardingsphere.driver.jdbc.core.datasource.ShardingSphereDataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fault between the commits of two databases leaves behind, one case at a time. */
@Tag("slow")
class ShardedCommitTest {
    private static final long EVEN = 2;
    private static final long ODD = 3;
    private static final Prize MISS = Prize.of("miss", 0, Reward.nothing());

    private static Shards shards;
    private static Map<String, Proxy> proxies;
    private static ShardingSphereDataSource sharded;
    private static JdbiSpinRepository repository;

    private final String id = "c-" + UUID.randomUUID();
    private final String key = Node.GRANTS + UUID.randomUUID();

    @BeforeAll
    static void connect() throws Exception {
        shards = Shards.onThreeServers();
        proxies = shards.newProxies();
        Path file = shards.fileThrough(proxies);
        // Nothing may rest on the pool giving up.
        Files.writeString(file, Files.readString(file).replace("connectionTimeout: 1000", "connectionTimeout: 600000"));
        sharded = Shards.open(file);
        LuckyRewardSchema.migrate(sharded);
        repository = JdbiSpinRepository.create(sharded);
    }

    @AfterAll
    static void disconnect() throws Exception {
        repository.close();
        sharded.close();
        proxies.values().forEach(Proxy::close);
    }

    @AfterEach
    void disarm() {
        proxies.values().forEach(Proxy::disarm);
    }

    @ParameterizedTest
    @CsvSource({"players_0, CUT_BEFORE_COMMIT", "shared, CUT_BEFORE_REPLY"})
    void aKeyThatIsTiedWithNoSpinsAddedServesOnlyItsPlayer(String database, Damage damage) throws Exception {
        SpinEngine engine = engine(campaign());
        Pattern grant = database.equals(Shards.SHARED) ? Shards.TIES_KEY : Trap.idAfter(Node.GRANTS);
        Trap trap = proxies.get(database).set(new Trap(damage, grant, 1));

        attempt(() -> engine.grant(EVEN, Grant.kept(key, 5)));
        assertThat(trap.caught()).isNotEmpty();
        assertThat(rows("lucky_reward_grant_key")).isOne();

        assertThatThrownBy(() -> engine.grant(ODD, Grant.kept(key, 5))).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> engine.grant(EVEN + 2, Grant.kept(key, 5))).isInstanceOf(ConflictException.class);
        engine.grant(EVEN, Grant.kept(key, 5));
        assertThat(engine.grant(EVEN, Grant.kept(key, 5))).isEqualTo(GrantOutcome.REPLAYED);
        assertThat(engine.operator().reconcile().spins().granted()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT_BEFORE_COMMIT", "CUT_BEFORE_REPLY"})
    void aPurchaseThatWasCutIsSpunOnceByItsRepeat(Damage damage) throws Exception {
        SpinEngine engine = engine(campaign());
        Trap trap = cut("players_0", damage, Node.GRANTS);

        attempt(() -> engine.buyAndSpin(EVEN, "shop", 3, key));
        assertThat(trap.caught()).isNotEmpty();

        assertThat(engine.buyAndSpin(EVEN, "shop", 3, key))
                .hasSize(3)
                .isEqualTo(engine.buyAndSpin(EVEN, "shop", 3, key));
        assertThat(rows("lucky_reward_spin_record")).isEqualTo(3);
    }

    @Test
    void ofTwoPlayersOnTwoShardsWhoRaceForAKeyOneGetsIt() {
        SpinEngine engine = engine(campaign());
        for (int i = 0; i < 30; i++) {
            Grant grant = Grant.kept(key + i, 1);
            Stream.of(EVEN, ODD)
                    .map(uid -> CompletableFuture.runAsync(
                            () -> attempt(() -> engine.grant(uid, grant)), work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        assertThat(engine.operator().reconcile().spins().granted()).isEqualTo(30);
    }

    @Test
    void anErasureThatWasCutIsFinishedByItsRepeatAndTheKeyStaysUsed() throws Exception {
        SpinEngine engine = engine(campaign());
        engine.grant(EVEN, Grant.kept(key, 5));
        Trap trap = cutDeleting(Shards.SHARED, "key_holder");

        assertThatThrownBy(() -> engine.operator().erase(EVEN)).isInstanceOf(LuckyRewardException.class);
        assertThat(trap.caught()).isNotEmpty();
        assertThat(rows("lucky_reward_key_holder")).isOne();
        assertThatThrownBy(() -> engine.revoke(EVEN, key)).hasMessageContaining("was used before");

        engine.operator().erase(EVEN);
        assertThat(rows("lucky_reward_key_holder")).isZero();
        assertThatThrownBy(() -> engine.grant(ODD, Grant.kept(key, 5))).isInstanceOf(ConflictException.class);
        assertThat(engine.operator().reconcile().spins().granted()).isEqualTo(5);
    }

    @Test
    void anOrderThatWasCutAndNeverRepeatedCanBeRefundedAfterAnErasure() throws Exception {
        SpinEngine engine = engine(campaign());
        engine.grant(EVEN, Grant.kept("given", 5));
        engine.revoke(EVEN, "never used");
        Trap trap = cut("players_0", Damage.CUT_BEFORE_COMMIT, Node.GRANTS);
        attempt(() -> engine.grant(EVEN, Grant.kept(key, 3)));
        assertThat(trap.caught()).isNotEmpty();

        engine.operator().erase(EVEN);

        assertThat(engine.revoke(EVEN, key)).isEqualTo(new Revocation(0, 0));
        assertThat(engine.revoke(EVEN, "never used")).isEqualTo(new Revocation(0, 0));
        assertThatThrownBy(() -> engine.revoke(EVEN, "given")).hasMessageContaining("was used before");
    }

    @Test
    void erasingEverywhereFindsAKeyThatIsTiedToAPlayerWithNoRow() throws Exception {
        long stranger = 4_444;
        SpinEngine engine = engine(campaign());
        cut("players_0", Damage.CUT_BEFORE_COMMIT, Node.GRANTS);
        attempt(() -> engine.grant(stranger, Grant.kept(key, 5)));
        assertThat(rows("lucky_reward_key_holder")).isOne();
        assertThat(rows("lucky_reward_player")).isZero();

        LuckyReward.builder(repository, SpinLock.inProcess())
                .deadline(Duration.ofSeconds(20))
                .build()
                .erase(stranger);

        assertThat(rows("lucky_reward_key_holder")).isZero();
        assertThat(shards.sum("SELECT COUNT(*) FROM lucky_reward_player WHERE uid = ?", stranger))
                .isOne();
    }

    @Test
    void stockWhoseWinWasLostIsReportedAsHeldAndThenReturns() throws Exception {
        SpinEngine engine = engine(lastPhone());
        Trap trap = cut("players_0", Damage.SILENCE_BEFORE_COMMIT, Shards.TAKES_STOCK);

        CompletableFuture<Throwable> lost =
                CompletableFuture.supplyAsync(() -> catchThrowable(() -> engine.spin(EVEN, "web")));
        Await.until("the commit is caught", () -> !trap.caught().isEmpty());
        Reconciliation books = engine.operator().reconcile();
        assertThat(books.heldStock()).isEqualTo(Map.of("phone", 1L));
        assertThat(books.balanced()).isTrue();

        proxies.get("players_0").cutAll();
        assertThat(lost.join()).isInstanceOf(UnavailableException.class);
        awaitSettled(engine);
        // A node may take a prize for sold out for up to a second.
        Thread.sleep(1_000);
        assertThat(engine.spin(ODD, "web").prizeId()).isEqualTo("phone");
        assertThat(engine.spin(ODD, "web").prizeId()).isEqualTo("miss");
        assertThat(engine.operator().reconcile().balanced()).isTrue();
    }

    @ParameterizedTest(name = "it commits: {0}")
    @ValueSource(booleans = {true, false})
    void stockStaysHeldForAsLongAsItsWinCanStillCommit(boolean commits) throws Exception {
        SpinEngine engine = engine(lastPhone());
        try (Handle slow = shards.sql("players_1").open();
                JdbiSpinRepository second = JdbiSpinRepository.create(sharded)) {
            SpinEngine otherNode = SpinEngine.builder(lastPhone().build(), second, SpinLock.inProcess())
                    .build();
            slow.begin();
            slow.execute("INSERT INTO lucky_reward_stock_receipt VALUES (?, 'slow')", id);
            shards.sql(Shards.SHARED).useTransaction(shared -> {
                shared.execute("UPDATE lucky_reward_stock SET won = 1, won_that_day = 1 WHERE campaign = ?", id);
                shared.execute("INSERT INTO lucky_reward_stock_hold VALUES (?, 'slow', 'phone', 1, 0, 1)", id);
            });

            long timeouts = Shards.server("players_1").lockTimeouts();
            Await.until("both nodes have waited for it", () -> {
                engine.status(EVEN);
                otherNode.status(EVEN);
                return Shards.server("players_1").lockTimeouts() > timeouts + 1 || rows("lucky_reward_stock_hold") == 0;
            });
            assertThat(engine.spin(EVEN, "web").prizeId()).isEqualTo("miss");

            if (commits) {
                slow.commit();
            } else {
                slow.rollback();
            }
            awaitSettled(engine);
        }

        assertThat(shards.sum("SELECT COALESCE(SUM(won), 0) FROM lucky_reward_stock WHERE campaign = ?", id))
                .isEqualTo(commits ? 1 : 0);
    }

    @Test
    void stockWhoseCancellationWasLostIsNeverOnOfferAndReturnsWithItsRepeat() throws Exception {
        SpinEngine engine = engine(lastPhone());
        String payout = engine.spin(EVEN, "web").payoutKeys().get(0);
        awaitSettled(engine);
        Trap trap = cut("players_0", Damage.SILENCE_BEFORE_COMMIT, Node.GRANTS);

        CompletableFuture<Throwable> lost = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> engine.operator().cancelPayout(EVEN, payout, true, key, "unclaimed")));
        Await.until("the commit is caught", () -> !trap.caught().isEmpty());
        assertThat(rows("lucky_reward_stock_hold")).isOne();
        assertThat(engine.operator().stock().get(0).soldOut()).isTrue();
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        proxies.get("players_0").cutAll();
        assertThat(lost.join()).isInstanceOf(LuckyRewardException.class);
        awaitSettled(engine);
        assertThat(engine.operator().stock().get(0).soldOut()).isTrue();

        assertThat(engine.operator().cancelPayout(EVEN, payout, true, key, "unclaimed"))
                .isTrue();
        awaitSettled(engine);
        assertThat(engine.operator().stock().get(0).total()).isOne();
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void noWinIsStoredWhoseStockWasNotTaken() throws Exception {
        SpinEngine engine = engine(lastPhone());
        Trap trap = cut(Shards.SHARED, Damage.CUT_BEFORE_COMMIT, Shards.TAKES_STOCK);

        attempt(() -> engine.spin(EVEN, "web"));
        assertThat(trap.caught()).isNotEmpty();
        engine.spin(ODD, "web");

        assertThat(rows("lucky_reward_payout")).isOne();
        assertThat(engine.operator().reconcile().balanced()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT_BEFORE_COMMIT", "CUT_BEFORE_REPLY"})
    void everyPayoutIsDeliveredAfterAClaimWasCutOnOneShard(Damage damage) throws Exception {
        SpinEngine engine = engine(campaign());
        LongStream.range(0, 6).forEach(uid -> engine.buyAndSpin(uid, "shop", 1, key + uid));
        Set<Long> paid = ConcurrentHashMap.newKeySet();
        Trap trap = cut("players_1", damage, "INSERT INTO lucky_reward_payout .*?");

        try (PayoutDispatcher dispatcher = engine.payouts(payout -> paid.add(payout.uid()))
                .lease(Duration.ofSeconds(2))
                .build()) {
            dispatcher.start();
            Await.until("all are paid", () -> engine.operator().payoutBacklog().pending() == 0);
        }

        assertThat(trap.caught()).isNotEmpty();
        assertThat(paid).hasSize(6);
    }

    @Test
    void aShardThatHangsWithAPayoutUnderWayHoldsUpNoOtherShardsPayouts() throws Exception {
        SpinEngine engine = SpinEngine.builder(campaign().build(), repository, SpinLock.inProcess())
                .build();
        engine.buyAndSpin(EVEN, "shop", 1, key);
        Queue<Long> paid = new ConcurrentLinkedQueue<>();
        PayoutHandler wallet = payout -> {
            if (payout.uid() == EVEN && paid.isEmpty()) {
                proxies.get("players_0").hold();
                proxies.get("players_0").cutAll();
            }
            paid.add(payout.uid());
        };

        try (PayoutDispatcher dispatcher =
                engine.payouts(wallet).lease(Duration.ofHours(1)).build()) {
            dispatcher.start();
            try {
                Await.until("the first is delivered", () -> paid.size() == 1);
                for (int wins = 1; wins <= 3; wins++) {
                    int expected = 1 + wins;
                    engine.buyAndSpin(ODD, "shop", 1, key + wins);
                    Await.until("the other shard's win is delivered", () -> paid.size() == expected);
                }
            } finally {
                proxies.get("players_0").release();
            }
            Await.until("all are marked as paid", () -> rows("lucky_reward_payout") == 0);
        }

        assertThat(paid).containsExactly(EVEN, ODD, ODD, ODD);
    }

    @Test
    void aDeletionThatWasCutIsFinishedByItsRepeat() throws Exception {
        Instant end = Instant.now().plusSeconds(60);
        AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
        LuckyReward node = LuckyReward.builder(repository, SpinLock.inProcess())
                .clock(now::get)
                .deadline(Duration.ofSeconds(20))
                .build();
        node.publish(campaign()
                .wheel(Prize.of("blank", 1, Reward.nothing()).stock(9).fallback("miss"), MISS)
                .endsAt(end)
                .build());
        LongStream.of(EVEN, ODD).forEach(uid -> node.engine(id).buyAndSpin(uid, "shop", 2, key + uid));
        now.set(end.plus(Duration.ofMinutes(6)));
        Trap trap = cutDeleting("players_1", "spin_record");

        assertThatThrownBy(() -> node.delete(id)).isInstanceOf(LuckyRewardException.class);
        assertThat(trap.caught()).isNotEmpty();
        assertThat(rows("lucky_reward_spin_record")).isEqualTo(2);
        node.delete(id);

        assertThat(Stream.of(
                        "player",
                        "spin_record",
                        "ledger",
                        "stock",
                        "stock_hold",
                        "stock_receipt",
                        "grant_key",
                        "key_holder"))
                .allMatch(table -> rows("lucky_reward_" + table) == 0);
    }

    /** A thread that waited on a silent connection for ever would leave its queue unserved. */
    @ParameterizedTest
    @ValueSource(strings = {"players_0", Shards.SHARED})
    void callsEndByTheirDeadlineOnSilentConnectionsAndServiceResumes(String database) throws Exception {
        SpinEngine patient = engine(campaign());
        SpinEngine engine = SpinEngine.builder(campaign().build(), repository, SpinLock.inProcess())
                .deadline(Duration.ofSeconds(1))
                .build();
        for (int round = 0; round < 5; round++) {
            String order = key + round;
            Await.until("it serves", () -> catchThrowable(() -> patient.buyAndSpin(EVEN, "shop", 1, order)) == null);
            // The pool may be replacing a connection of the last round, and a new one would serve the call.
            proxies.get(database).hold();
            proxies.get(database).silenceAll();

            try {
                assertThat(CompletableFuture.runAsync(() -> engine.buyAndSpin(EVEN, "shop", 1, order + "-silent")))
                        .failsWithin(Duration.ofSeconds(5))
                        .withThrowableOfType(ExecutionException.class)
                        .withCauseInstanceOf(UnavailableException.class);
            } finally {
                proxies.get(database).release();
            }
        }

        Await.until("it serves", () -> catchThrowable(() -> engine.buyAndSpin(EVEN, "shop", 1, key)) == null);
        proxies.get(database).cutAll();
        Await.until("it reports", () -> catchThrowable(patient.operator()::reconcile) == null);
    }

    private Campaign.Builder campaign() {
        return Campaign.builder(id).wheel(Prize.of("gems", 1, Reward.asset("gem", 5)));
    }

    private Campaign.Builder lastPhone() {
        return Campaign.builder(id)
                .dailySpins(9, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .wheel(Prize.of("phone", 1, Reward.asset("phone", 1)).stock(1).fallback("miss"), MISS);
    }

    private static SpinEngine engine(Campaign.Builder campaign) {
        return SpinEngine.builder(campaign.build(), repository, SpinLock.inProcess())
                .deadline(Duration.ofSeconds(20))
                .build();
    }

    /** Makes a call that may fail, or be tried again inside the library. What it has left is checked afterwards. */
    private static void attempt(ThrowingCallable call) {
        assertThat(catchThrowable(call)).matches(fault -> fault == null || fault instanceof LuckyRewardException);
    }

    private static Trap cut(String database, Damage damage, String mark) {
        return proxies.get(database).set(new Trap(damage, mark, 1));
    }

    private static Trap cutDeleting(String database, String table) {
        Pattern statement = Pattern.compile("DELETE FROM lucky_reward_" + table + " ");
        return proxies.get(database).set(new Trap(Damage.CUT_BEFORE_COMMIT, statement, 1));
    }

    private void awaitSettled(SpinEngine engine) throws Exception {
        Await.until("no hold or receipt is left", () -> {
            attempt(() -> engine.status(ODD));
            return rows("lucky_reward_stock_hold") + rows("lucky_reward_stock_receipt") == 0;
        });
    }

    private long rows(String table) {
        return table.matches("lucky_reward_(player|spin_record|ledger|grant_key|key_holder|erased_.*)")
                ? shards.sum("SELECT COUNT(*) FROM " + table + " WHERE campaign_no = ?", InCampaign.number(id))
                : shards.sum("SELECT COUNT(*) FROM " + table + " WHERE campaign = ?", id);
    }
}

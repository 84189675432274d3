package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.batch.BatchHints;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.SpinRepository.Decision;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** A repository and an engine on a campaign of their own, with a second way into the database to check on them. */
final class Rig implements AutoCloseable {
    static final SpinLock NO_LOCK = (uid, call) ->
            CompletableFuture.completedFuture(Optional.of(() -> CompletableFuture.completedFuture(true)));
    static final int SPINS = 5;

    final String campaignId = "wheel-" + UUID.randomUUID();
    final long campaignNo = InCampaign.number(campaignId);
    final HikariDataSource pool;
    final DataSource lent;
    final Wiretap wire;
    final JdbiSpinRepository repository;
    final SpinEngine engine;
    /** A connection that the repository does not know. */
    final Handle sql;

    final Queue<Integer> batchSizes = new ConcurrentLinkedQueue<>();
    /** Every change that core decided on, committed or not. */
    final Queue<Change> decided = new ConcurrentLinkedQueue<>();

    private final String url;
    private final AtomicInteger updates = new AtomicInteger();

    Rig(TestDatabase database) {
        this(SharedSchema.url(database), config -> {});
    }

    Rig(String url, Consumer<HikariConfig> settings) {
        this(url, "", settings);
    }

    Rig(String url, String options, Consumer<HikariConfig> settings) {
        this(url, options, settings, hikari -> hikari);
    }

    /** @param lender gives the repository's pool: HikariCP itself, or another with its settings */
    Rig(
            String url,
            String options,
            Consumer<HikariConfig> settings,
            Function<? super HikariDataSource, ? extends DataSource> lender) {
        this.url = url;
        pool = SharedSchema.pool(SharedSchema.withOptions(url, options), settings);
        lent = lender.apply(pool);
        wire = new Wiretap(lent);
        repository = JdbiSpinRepository.create(wire.dataSource);
        sql = Jdbi.open(url);
        engine = builder(campaign(campaignId)).build();
    }

    /** Every spin pays five gems. The range makes each chest's rolls its own. */
    static Campaign.Builder campaign(String id) {
        return Campaign.builder(id)
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .chest(Prize.of("opening", 1, Reward.progress(1, 1_000_000_000)))
                .wheel(Prize.of("gems", 1_000_000, Reward.asset("gem", 5)), Prize.of("miss", 0, Reward.nothing()));
    }

    /** The same, but every spin pays one of so many phones, and then nothing. */
    static Campaign.Builder stockedCampaign(String id, int phones) {
        return campaign(id)
                .wheel(
                        Prize.of("phone", 1, Reward.asset("phone", 1))
                                .stock(phones)
                                .fallback("miss"),
                        Prize.of("miss", 0, Reward.nothing()));
    }

    /** An engine on this repository, without the watch that the rig keeps on its own. */
    static SpinEngine engine(SpinRepository repository, Campaign.Builder campaign, Duration deadline) {
        return SpinEngine.builder(campaign.build(), repository, NO_LOCK)
                .deadline(deadline)
                .build();
    }

    SpinEngine.Builder builder(Campaign.Builder campaign) {
        SpinRepository watched = Spy.on(SpinRepository.class, repository, this::watch);
        return SpinEngine.builder(campaign.build(), watched, NO_LOCK)
                .deadline(Caller.PATIENCE)
                .listener(new SpinListener() {
                    @Override
                    public void committed(int batchSize) {
                        batchSizes.add(batchSize);
                    }
                });
    }

    SpinEngine engineWithDeadline(Duration deadline) {
        return builder(campaign(campaignId)).deadline(deadline).build();
    }

    /** Gives each player an open chest and {@link #SPINS} spins. */
    void seat(long... uids) {
        seat(engine, uids);
    }

    static void seat(SpinEngine engine, long... uids) {
        for (long uid : uids) {
            engine.grant(uid, Grant.kept("seat-" + uid, SPINS));
            engine.openChest(uid, "test");
        }
    }

    /** Shows the node that what it remembers of seated player 1 stays true, so that it decides lone spins on such rows. */
    void startGuessing() {
        for (int read = 0; read < 16; read++) {
            repository
                    .update(campaignId, 1, view -> Optional.empty(), Call.within(Caller.PATIENCE))
                    .join();
        }
    }

    /** Holds the writers, and keeps each busy with an empty update, so that the calls queued next share a batch. */
    void holdWriters() {
        wire.holdWriters();
        int writers = url.startsWith("jdbc:sqlite:") ? 1 : 2;
        for (int busy = 0; busy <= writers; busy++) {
            Caller.until(busy + " writers are held", heldAtLeast(busy));
            var unused = repository.update(campaignId, -1, view -> Optional.empty(), Call.within(Caller.PATIENCE));
        }
    }

    /** Starts the call, and returns once it has reached the repository. */
    <T> Caller<T> queue(Callable<T> call) {
        int before = updates.get();
        Caller<T> caller = new Caller<>(call);
        Caller.until("the call is queued", () -> updates.get() > before || caller.isDone());
        return caller;
    }

    /** Makes the call for players 1 to {@code players} in one batch. */
    <T> List<Caller<T>> together(int players, LongFunction<T> call) {
        holdWriters();
        List<Caller<T>> callers = LongStream.rangeClosed(1, players)
                .mapToObj(uid -> queue(() -> call.apply(uid)))
                .toList();
        wire.releaseWriters();
        return callers;
    }

    /** Another client's transaction, which is rolled back when it is closed. */
    OpenTransaction transaction() throws SQLException {
        return new OpenTransaction(url, campaignId);
    }

    List<String> storedSpinIds(long uid) {
        String query = "SELECT spin_id FROM lucky_reward_spin_record"
                + " WHERE uid = ? AND campaign_no = ? AND paid_with <> 'CHEST' ORDER BY seq";
        return sql.select(query, uid, campaignNo).mapTo(String.class).list();
    }

    long storedBalance(long uid) {
        String query = "SELECT kept_spins FROM lucky_reward_player WHERE uid = ? AND campaign_no = ?";
        return sql.select(query, uid, campaignNo).mapTo(Long.class).one();
    }

    /** Asserts that a seated player has exactly these wins stored, and has paid for no other. */
    void assertStored(long uid, SpinResult... wins) {
        assertThat(storedSpinIds(uid))
                .isEqualTo(Stream.of(wins).map(SpinResult::spinId).toList());
        assertThat(storedBalance(uid)).isEqualTo(SPINS - wins.length);
    }

    void assertBalanced() {
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    int payEverything() {
        try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
            return dispatcher.drain();
        }
    }

    private BooleanSupplier heldAtLeast(int writers) {
        return () -> wire.heldWriters.get() >= writers;
    }

    private record Watched(Decision decision, Queue<Change> decided) implements Decision, BatchHints {
        @Override
        public Optional<Change> decide(PlayerView view) {
            Optional<Change> change = decision.decide(view);
            change.ifPresent(decided::add);
            return change;
        }

        @Override
        public boolean isPlainDraw() {
            return BatchHints.of(decision).isPlainDraw();
        }
    }

    private Object watch(Spy.Invocation call) throws Throwable {
        if (!call.is("update")) {
            return call.proceed();
        }
        call.arguments()[2] = new Watched((Decision) call.arguments()[2], decided);
        Object result = call.proceed();
        updates.incrementAndGet();
        return result;
    }

    @Override
    public void close() {
        wire.releaseWriters();
        try (pool;
                sql) {
            repository.close();
            if (lent instanceof DruidDataSource druid) {
                druid.close();
            }
        }
    }
}

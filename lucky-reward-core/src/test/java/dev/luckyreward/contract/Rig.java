package dev.luckyreward.contract;

import static dev.luckyreward.contract.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.ManualRefunds;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One test's campaign id, clock and nodes. Wheels that have one possible outcome make every figure exact. */
public final class Rig implements AutoCloseable {
    public static final long UID = 42;
    public static final String WEB = "web";
    public static final String AWKWARD_TEXT = "<b>'a'\"b\"</b>\\ %_?:x;--,=&| 🎡幸运é";

    public static final Duration MILLI = Duration.ofMillis(1);
    public static final Duration SECOND = Duration.ofSeconds(1);
    public static final Duration DAY = Duration.ofDays(1);
    public static final Duration CYCLE = Duration.ofDays(3);
    public static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
    public static final LocalTime RESET = LocalTime.of(5, 0);

    /** Noon on a Monday in Shanghai. */
    public static final Instant START = Instant.parse("2026-03-02T04:00:00Z");

    public static final Instant NEXT_RESET = Instant.parse("2026-03-02T21:00:00Z");

    public static final Prize STEP = Prize.of("step", 1, Reward.progress(10));
    public static final Prize GEMS = Prize.of("gems", 1, Reward.asset("gem", 5));
    public static final Reward CROWN = Reward.asset("crown", 1);

    /** Never drawn, so it comes only as a fallback. */
    public static final Prize MISS = Prize.of("miss", 0, Reward.nothing());

    public static final SpinLock ADMITS_EVERYONE = (uid, call) ->
            CompletableFuture.completedFuture(Optional.of(() -> CompletableFuture.completedFuture(true)));

    public final String id = "contract-" + UUID.randomUUID();
    public final SpinLock lock = SpinLock.inProcess(Duration.ofHours(1));
    public final MemoryWallet wallet = new MemoryWallet();
    public final SpinRepository store;

    private final Supplier<SpinRepository> repositories;
    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();
    private final List<Operator> auditors = new ArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(START);

    private Rig(Supplier<SpinRepository> repositories) {
        this.repositories = repositories;
        this.store = repository();
    }

    /** A three-day cycle with no allowance, whose chest gives 100 progress and whose wheel gives 10. */
    public Campaign.Builder campaign() {
        return campaign(id);
    }

    public Campaign.Builder campaign(String campaignId) {
        return Campaign.builder(campaignId)
                .cycle(Cycle.perPlayer(CYCLE))
                .chest(Prize.of("opening", 1, Reward.progress(100)))
                .wheel(STEP);
    }

    public Campaign.Builder daily(int spins) {
        return campaign().dailySpins(spins, SHANGHAI, RESET);
    }

    public SpinRepository repository() {
        SpinRepository repository = repositories.get();
        if (repository instanceof AutoCloseable closeable) {
            opened.push(closeable);
        }
        return repository;
    }

    public SpinEngine.Builder node(Campaign.Builder campaign, SpinRepository repository, SpinLock spinLock) {
        return SpinEngine.builder(campaign.build(), repository, spinLock)
                .clock(this::now)
                .wallet(wallet)
                .deadline(Duration.ofMinutes(1));
    }

    /** Starts a node that has no campaign in its code. */
    public LuckyReward entryPoint() {
        return entryPoint(repository(), Duration.ofMinutes(1));
    }

    public LuckyReward entryPoint(SpinRepository repository, Duration deadline) {
        return LuckyReward.builder(repository, lock)
                .clock(this::now)
                .wallet(wallet)
                .deadline(deadline)
                .build();
    }

    /** A deletion can wait out its node's whole deadline, so this one's is short. */
    public LuckyReward deletingNode() {
        return entryPoint(repository(), Duration.ofSeconds(4));
    }

    /** Starts a node with a repository of its own. */
    public SpinEngine start(Campaign.Builder campaign) {
        return start(campaign, lock);
    }

    public SpinEngine start(Campaign.Builder campaign, SpinLock spinLock) {
        SpinEngine engine =
                ManualRefunds.on(node(campaign, repository(), spinLock).build());
        if (auditors.isEmpty()) {
            auditors.add(engine.operator());
        }
        return engine;
    }

    public List<SpinEngine> twoNodes(Campaign.Builder campaign, SpinLock spinLock) {
        return List.of(start(campaign, spinLock), start(campaign, spinLock));
    }

    /** Starts a node whose clock stands still at this time. */
    public SpinEngine stoppedAt(Instant time, Campaign.Builder campaign) {
        return node(campaign, repository(), lock).clock(() -> time).build();
    }

    /** Starts a node, on which {@link #UID} opens the chest and gets these kept spins. */
    public SpinEngine playing(Campaign.Builder campaign, long keptSpins) {
        SpinEngine engine = start(campaign);
        join(engine, UID, keptSpins);
        return engine;
    }

    /** Starts a node, on which {@link #UID} has won this many payouts of five gems, and has spins left. */
    public SpinEngine owing(int payouts) {
        SpinEngine engine = playing(daily(200).wheel(GEMS), 0);
        if (payouts > 0) {
            engine.spin(UID, WEB, payouts);
        }
        return engine;
    }

    /** Publishes a further campaign on a node of its own, in which {@link #UID} wins this many payouts. */
    public SpinEngine owingIn(String campaignId, int payouts) {
        SpinEngine engine =
                entryPoint().publish(campaign(campaignId).wheel(GEMS).build());
        join(engine, UID, payouts + 100L);
        for (int left = payouts; left > 0; left -= 100) {
            engine.spin(UID, WEB, Math.min(left, 100));
        }
        return engine;
    }

    public void join(SpinEngine engine, long uid, long keptSpins) {
        engine.openChest(uid, WEB);
        if (keptSpins > 0) {
            engine.grant(uid, Grant.kept("stake-" + uid, keptSpins));
        }
    }

    public PayoutDispatcher dispatcher(PayoutDispatcher.Builder builder) {
        PayoutDispatcher dispatcher =
                builder.pollInterval(Duration.ofMillis(10)).build();
        opened.push(dispatcher);
        return dispatcher;
    }

    /** Commits what no rule would decide, so the books are not reconciled after the test. */
    public void write(Change... changes) {
        auditors.clear();
        Stream.of(changes)
                .map(change -> store.update(
                        id, change.player().uid(), view -> Optional.of(change), Call.within(Waiting.PATIENCE)))
                .toList()
                .forEach(Waiting::done);
    }

    /** Like {@link #write}, for a stock's row, which a decision must read before it writes it. */
    public void writeStock(StockLevel level) {
        auditors.clear();
        SpinRepository.Decision decision = view -> {
            view.stock(level.prizeId());
            return Optional.of(new Change(view.player(), List.of(), List.of(), List.of(level), List.of(), List.of()));
        };
        await(call -> store.update(id, UID, decision, call));
    }

    public PlayerState stored(long uid) {
        return await(call -> store.player(id, uid, call));
    }

    public Instant now() {
        return now.get();
    }

    public void setTime(Instant time) {
        now.set(time);
    }

    public void advance(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
    }

    @Override
    public void close() {
        try {
            auditors.forEach(operator -> assertThat(operator.reconcile().discrepancies())
                    .as("the books after the test")
                    .isEmpty());
        } finally {
            Waiting.closeAll(opened);
        }
    }

    /** Gives each test a rig on an in-memory store of its own. */
    public static final class InMemory extends Resolver {
        @Override
        Supplier<SpinRepository> repositories(ExtensionContext test) {
            SpinRepository store = SpinRepository.inMemory();
            return () -> store;
        }
    }

    /** Gives each test of the contract a rig on the store that its subclass names. */
    static final class OnStoreUnderTest extends Resolver {
        @Override
        Supplier<SpinRepository> repositories(ExtensionContext test) {
            return ((SpinRepositoryContract) test.getRequiredTestInstance())::newRepository;
        }
    }

    /** JUnit closes the rig after the test. */
    private abstract static class Resolver implements ParameterResolver {
        abstract Supplier<SpinRepository> repositories(ExtensionContext test);

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
            return parameter.getParameter().getType() == Rig.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
            Rig rig = new Rig(repositories(test));
            test.getStore(ExtensionContext.Namespace.create(Rig.class)).put(rig.id, rig);
            return rig;
        }
    }
}

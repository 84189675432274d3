package dev.luckyreward.internal.engine;

import dev.luckyreward.SpinListener;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all campaigns of one entry point share. */
public final class Node {
    /** For work whose size the host chooses, such as a report. */
    private static final Duration LONG_DEADLINE = Duration.ofMinutes(10);

    final SpinLock lock;
    final Supplier<ReplayableRandom> random;
    final ClockCheck clockCheck;
    final CampaignDirectory directory;
    private final SpinRepository repository;
    private final InstantSource clock;
    private final Duration deadline;
    private final Listeners listeners;
    private final WalletCalls wallet;
    private final PayoutWatch payoutWatch = new PayoutWatch();
    private final TextIds textIds = new TextIds(this);

    public Node(
            SpinRepository repository,
            SpinLock lock,
            InstantSource clock,
            Duration deadline,
            List<SpinListener> listeners,
            Supplier<ReplayableRandom> random,
            @Nullable Wallet wallet) {
        this.repository = repository;
        this.lock = lock;
        this.clock = clock;
        this.deadline = deadline;
        this.listeners = new Listeners(List.copyOf(listeners));
        this.random = random;
        this.wallet = new WalletCalls(this, wallet);
        this.clockCheck = new ClockCheck(clock);
        this.directory = new CampaignDirectory(this);
    }

    public SpinRepository repository() {
        return repository;
    }

    public Duration deadline() {
        return deadline;
    }

    public Listeners listeners() {
        return listeners;
    }

    public WalletCalls wallet() {
        return wallet;
    }

    public PayoutWatch payoutWatch() {
        return payoutWatch;
    }

    public TextIds textIds() {
        return textIds;
    }

    /** A handle on one campaign, which need not exist. It reads and keeps nothing. */
    public CampaignRuntime runtime(String campaignId) {
        return new CampaignRuntime(this, campaignId);
    }

    public Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** The time, from a clock that is fit to write by. It may block to ask the store for its own. */
    public Instant checkedNow() {
        if (clockCheck.needsStoreTime()) {
            clockCheck.storeSaid(await(repository.campaigns()::time));
        }
        Instant now = now();
        clockCheck.require(now, System.nanoTime());
        return now;
    }

    public <T> T await(Function<Call, CompletableFuture<T>> work) {
        return Blocking.await(deadline, work);
    }

    public <T> T awaitLong(Function<Call, CompletableFuture<T>> work) {
        return Blocking.await(LONG_DEADLINE, work);
    }
}

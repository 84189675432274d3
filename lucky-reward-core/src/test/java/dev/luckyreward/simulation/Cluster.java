package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.FaultyRepository;
import dev.luckyreward.HistoryEntry;
import dev.luckyreward.ManualRefunds;
import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.contract.MemoryWallet;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Several engines on one repository and one lock, each with a clock of its own. */
final class Cluster {
    private static final int NODES = 3;

    final class Node {
        final SpinEngine engine;
        private final boolean publishes;
        private Duration skew = Duration.ZERO;

        private Node(Campaign campaign, boolean publishes) {
            this.publishes = publishes;
            engine = engine(campaign, this::now);
        }

        Instant now() {
            return publishes ? latestClock : time.plus(skew);
        }
    }

    final FaultyRepository repository;
    final MemoryWallet wallet = new MemoryWallet();
    /** Its clock runs ahead of every node's and leaps before each drain, past any back-off, whose jitter has no seed. */
    final SpinEngine payoutEngine;

    /**
     * Publishes and withdraws. In production those go by the store's clock, which never runs back and which no node
     * leads by more than a minute. So this one shows the latest time that any node's has.
     */
    final Node publisher;

    private final List<Node> nodes = new ArrayList<>();
    private final List<HistoryEntry> history = new ArrayList<>();
    private final SpinLock lock = SpinLock.inProcess(Duration.ofHours(1));
    private final Random random;
    private final Tally tally;
    private Instant latestClock = Versions.START;
    private Instant time = Versions.START;
    private Instant payoutTime = Versions.START.plus(Duration.ofDays(36_500));
    private Consumer<SpinLock.Lease> whileLocked = lease -> {};

    Cluster(SpinRepository store, Campaign first, Random random, Tally tally) {
        this.repository = new FaultyRepository(store);
        this.random = random;
        this.tally = tally;
        for (int i = 0; i < NODES; i++) {
            nodes.add(new Node(first, false));
        }
        this.publisher = new Node(first, true);
        this.payoutEngine = engine(first, () -> payoutTime);
        repository.restamping(this::inSimulatedTime);
        publisher.engine.operator().history();
    }

    /** The store's clock is the real one, so each entry gets the publisher's time at which it is first read. */
    private List<HistoryEntry> inSimulatedTime(List<HistoryEntry> stored) {
        for (HistoryEntry entry : stored.subList(history.size(), stored.size())) {
            history.add(new HistoryEntry(entry.kind(), entry.version(), latestClock, entry.by()));
        }
        return List.copyOf(history);
    }

    /** Asks which version drew at each five minutes of the run. */
    void checkPeriods(Versions model) {
        List<StoredVersion> versions = publisher.engine.operator().versions();
        for (Instant past = Versions.START; past.isBefore(latestClock); past = past.plusSeconds(300)) {
            Instant at = past;
            assertThat(versions.stream()
                            .flatMap(version -> version.periods().stream()
                                    .filter(period -> !at.isBefore(period.from())
                                            && (period.ongoing() || at.isBefore(period.until())))
                                    .map(period -> version.campaign().version())))
                    .as("the version that drew at %s", at)
                    .isEqualTo(model.drewAt(at).stream().toList());
        }
    }

    private SpinEngine engine(Campaign campaign, InstantSource clock) {
        return ManualRefunds.on(
                SeededRolls.on(SpinEngine.builder(campaign, repository, this::acquire), random.nextLong())
                        .clock(clock)
                        .wallet(wallet)
                        .deadline(Duration.ofMinutes(1))
                        .build());
    }

    private CompletableFuture<Optional<SpinLock.Lease>> acquire(long uid, Call call) {
        Consumer<SpinLock.Lease> action = whileLocked;
        whileLocked = lease -> {};
        return lock.tryAcquire(uid, call).thenApply(lease -> {
            lease.ifPresent(action);
            return lease;
        });
    }

    /** Runs the action in the next chest or spin, between its taking the lock and its update. */
    void whileLocked(Consumer<SpinLock.Lease> action) {
        whileLocked = action;
    }

    Node anyNode() {
        return nodes.get(random.nextInt(NODES));
    }

    /** Whole minutes, so that calls often land exactly on a reset or on the end of a cycle. */
    void passTime() {
        time = time.plus(Duration.ofMinutes(5L * random.nextInt(3)));
        int roll = random.nextInt(200);
        if (roll < 2) {
            time = time.plus(Duration.ofHours(random.nextInt(1, 100)));
            tally.fault("CLOCK_JUMPS_AHEAD");
        } else if (roll == 2) {
            time = time.minus(Duration.ofHours(random.nextInt(1, 30)));
            tally.fault("CLOCK_JUMPS_BACK");
        } else if (roll < 6) {
            anyNode().skew =
                    Duration.ofMinutes(random.nextInt(-26 * 60, 6 * 60)).plusMillis(random.nextInt(-1, 2));
            tally.fault("CLOCK_SKEW");
        } else if (roll < 16) {
            anyNode().skew = Duration.ZERO;
        }
        nodes.forEach(node -> latestClock = Versions.latest(latestClock, node.now()));
    }

    void passBackoff() {
        payoutTime = payoutTime.plus(Duration.ofHours(1));
    }

    /** Otherwise the moment at which a node learns of a change would depend on real time. */
    void rereadCampaign() {
        nodes.forEach(node -> node.engine.operator().campaign());
    }
}

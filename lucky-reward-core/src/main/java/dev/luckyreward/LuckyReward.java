package dev.luckyreward;

import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.internal.audit.CampaignListing;
import dev.luckyreward.internal.audit.Deletion;
import dev.luckyreward.internal.audit.Erasure;
import dev.luckyreward.internal.audit.VersionReviewer;
import dev.luckyreward.internal.delivery.DispatcherBuilder;
import dev.luckyreward.internal.engine.HealthCheck;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.internal.engine.PlayerCalls;
import dev.luckyreward.internal.engine.Publisher;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every campaign in one repository, for a server that runs many and starts new ones without a deploy. Build one when the
 * server starts, and share it among all threads.
 */
public final class LuckyReward {
    private final Node node;
    private final CampaignListing listing;

    private LuckyReward(Node node) {
        this.node = node;
        this.listing = new CampaignListing(node);
    }

    /** Starts the entry point. The repository and the lock stay the host's to share and to close. */
    public static Builder builder(SpinRepository repository, SpinLock lock) {
        return new Builder(Objects.requireNonNull(repository, "repository"), Objects.requireNonNull(lock, "lock"));
    }

    /**
     * Stores a new campaign, or another version of one. Every node can play it within a second of its taking effect.
     * Publishing the same again changes nothing.
     *
     * @throws SetupException with the {@linkplain VersionReview#refusals() refusals} that {@link #review} would give
     */
    public SpinEngine publish(Campaign campaign) {
        return publish(campaign, "");
    }

    /** The same, under a name that the {@linkplain Operator#history history} shows. */
    public SpinEngine publish(Campaign campaign, String by) {
        return store(campaign, by, false, null);
    }

    /**
     * The same, if the campaign still has the {@linkplain VersionReview#revision() revision} that was reviewed.
     *
     * @throws ConflictException if another version was published, or one withdrawn, since then
     */
    public SpinEngine publish(Campaign campaign, String by, long reviewedRevision) {
        return store(campaign, by, false, reviewedRevision);
    }

    /**
     * Publishes a campaign that a node brings along each time it starts. Unlike {@link #publish}, it respects what an
     * operator has done since: a version that was withdrawn or is below the one in effect, or a campaign that was deleted, is left as it is.
     *
     * @throws SetupException if the version contradicts a stored one
     */
    public void publishAtStart(Campaign campaign) {
        if (!node.runtime(campaign.id()).reload().deleted()) {
            start(campaign);
        }
    }

    SpinEngine start(Campaign campaign) {
        return store(campaign, "", true, null);
    }

    private SpinEngine store(Campaign campaign, String by, boolean atStart, @Nullable Long reviewed) {
        new Publisher(node.runtime(campaign.id()), by).publish(campaign, atStart, reviewed);
        return new SpinEngine(calls(campaign.id()));
    }

    /** What publishing this version would change, and what would be refused. It writes nothing. */
    public VersionReview review(Campaign campaign) {
        return VersionReviewer.review(campaign, new Publisher(node.runtime(campaign.id()), "").rules());
    }

    /**
     * The stored campaigns, in order of id. One that is partly deleted, or whose version in effect this node cannot
     * understand, is left out.
     */
    public List<CampaignSummary> campaigns() {
        return listing.summaries();
    }

    /**
     * The engine of a stored campaign. Only the first call for an id reads the store and blocks, so ask again for each
     * request. Unknown ids, however many, cost the store four reads a second.
     *
     * @throws SpinRejectedException with {@code UNKNOWN_CAMPAIGN} if there is no such campaign
     */
    public SpinEngine engine(String campaignId) {
        PlayerCalls calls = calls(campaignId);
        node.await(call -> calls.runtime().find());
        return new SpinEngine(calls);
    }

    /** Like {@link #engine}, but it never blocks. If there is no such campaign, each call fails with {@code UNKNOWN_CAMPAIGN}. */
    public AsyncSpinEngine asyncEngine(String campaignId) {
        return new AsyncSpinEngine(calls(campaignId));
    }

    /**
     * Tries the lock and each database, and names what is wrong. It stores nothing, never throws, and blocks for the
     * deadline at most.
     */
    public Health health() {
        return HealthCheck.run(node);
    }

    /** Begins to set up one dispatcher that serves every campaign in turn, including those published later. */
    public PayoutDispatcher.Builder payouts(PayoutHandler handler) {
        return new DispatcherBuilder(node, null, handler);
    }

    /** Like {@link #payouts}, for a handler that takes up to {@code batchSize} payouts at a time, 500 at most. */
    public PayoutDispatcher.Builder payoutsInBatches(int batchSize, PayoutBatchHandler handler) {
        return new DispatcherBuilder(node, null, batchSize, handler);
    }

    /**
     * The uid of an account that is known by text, such as a UUID. The first call for an id creates it. It is the same on
     * every node and for good, and lies between -2^53 and -2^52, where no numeric uid of yours may. A node asks the
     * store once a minute for an id, and blocks only then.
     *
     * @param textId 1 to 200 characters, compared exactly
     */
    public long uid(String textId) {
        return node.textIds().uid(textId);
    }

    /** Does {@link #uid} for each, a thousand to a commit. */
    public Map<String, Long> uids(Collection<String> textIds) {
        return node.textIds().uids(textIds);
    }

    /** The uid of a text id, if it has one. It stores nothing. */
    public OptionalLong findUid(String textId) {
        return node.textIds().find(textId);
    }

    /**
     * Gives a new account's id the uid of a guest's, and returns it. Both ids keep it. Safe to repeat.
     *
     * @throws ConflictException if the account's id already has another uid
     */
    public long link(String guestId, String accountId) {
        return node.textIds().link(guestId, accountId);
    }

    /** The player's newest text id. It is empty for a numeric uid, and once the player is erased. */
    public Optional<String> textId(long uid) {
        return Optional.of(node.textIds().newest(List.of(uid)).apply(uid)).filter(text -> !text.isEmpty());
    }

    /** Everything stored about the player, by campaign, all in memory at once. Campaigns with nothing are left out. */
    public SortedMap<String, PlayerExport> exportPlayer(long uid) {
        SortedMap<String, PlayerExport> exports = new TreeMap<>();
        campaignsOf(uid).forEach(id -> exports.put(id, operator(id).exportPlayer(uid)));
        exports.values().removeIf(LuckyReward::isEmpty);
        return exports;
    }

    /** Streams the same, with each campaign's id, in the pages of {@link Operator#exportPlayer(long, Consumer)}. */
    public void exportPlayer(long uid, BiConsumer<String, PlayerExport> pages) {
        campaignsOf(uid)
                .forEach(id -> operator(id).exportPlayer(uid, page -> {
                    if (!isEmpty(page)) {
                        pages.accept(id, page);
                    }
                }));
    }

    /**
     * Does {@link Operator#erase} in every campaign that stores anything about the player. The others get no tombstone,
     * and take the uid for a new player. The text of the player's ids goes too. Safe to repeat.
     *
     * @throws ConflictException naming the campaigns that still owe the player a payout, after erasing all the others
     */
    public void erase(long uid) {
        Erasure.eraseInAll(node, campaignsOf(uid), uid);
    }

    /**
     * Deletes a campaign that ended at least five minutes ago, a thousand rows at a time, beside live play. Its id can never
     * be used again, so no grant key of it can pay twice. After a fault or a refusal, call it again to delete the
     * rest. Until the last row is gone, its {@link Operator} still works.
     *
     * <p>It first waits for calls that may be in flight on other nodes: a second, and if some version has not ended, another
     * second and this node's deadline.
     *
     * @throws ConflictException if it has not ended, a payout is unpaid, or a player holds kept spins
     */
    public void delete(String campaignId) {
        Deletion.delete(node.runtime(campaignId), false);
    }

    /** Like {@link #delete}, but also deletes {@linkplain Operator#unspentKeptSpins kept spins}, which you have settled. */
    public void deleteWithKeptSpins(String campaignId) {
        Deletion.delete(node.runtime(campaignId), true);
    }

    private PlayerCalls calls(String campaignId) {
        return new PlayerCalls(node.runtime(Objects.requireNonNull(campaignId, "campaignId")), "", Set.of());
    }

    private Operator operator(String campaignId) {
        return new Operator(node.runtime(campaignId));
    }

    private SortedSet<String> campaignsOf(long uid) {
        Set<String> ids = node.awaitLong(call -> node.repository().books().campaignsOf(uid, call));
        return new TreeSet<>(ids);
    }

    private static boolean isEmpty(PlayerExport export) {
        return export.state().sequence() == 0
                && export.payouts().isEmpty()
                && !export.state().erased();
    }

    /** Collects the optional settings, which apply to every engine. */
    public static final class Builder {
        private final SpinRepository repository;
        private final SpinLock lock;
        private InstantSource clock = InstantSource.system();
        private Duration deadline = Duration.ofSeconds(3);
        private final List<SpinListener> listeners = new ArrayList<>();
        private Supplier<ReplayableRandom> random = ReplayableRandom::secure;
        private @Nullable Wallet wallet;

        private Builder(SpinRepository repository, SpinLock lock) {
            this.repository = repository;
            this.lock = lock;
        }

        /**
         * Replaces the system clock, usually by a test's {@link Clock}. A node on the system clock refuses to write
         * while that is over a minute from the database's. Any other clock is believed.
         */
        public Builder clock(InstantSource clock) {
            this.clock = Objects.requireNonNull(clock, "clock");
            return this;
        }

        /** Sets how long a call may take: 3 s by default, a minute at most. Keep it under the lock's TTL. */
        public Builder deadline(Duration deadline) {
            if (deadline.isNegative() || deadline.isZero() || deadline.compareTo(Duration.ofMinutes(1)) > 0) {
                throw new IllegalArgumentException(
                        "The deadline must be positive and a minute at most, not " + deadline);
            }
            this.deadline = deadline;
            return this;
        }

        /** Adds a listener, which hears of calls, batches and payouts. */
        public Builder listener(SpinListener listener) {
            listeners.add(Objects.requireNonNull(listener, "listener"));
            return this;
        }

        /** Sets what pays for {@linkplain SpinEngine#purchase purchases}. They also need a running payout dispatcher, and each dispatcher needs the wallet, for refunds. */
        public Builder wallet(Wallet wallet) {
            this.wallet = Objects.requireNonNull(wallet, "wallet");
            return this;
        }

        /** Not public, so that no host can steer a real wheel. */
        Builder random(Supplier<ReplayableRandom> random) {
            this.random = random;
            return this;
        }

        /** Makes the entry point. It reads nothing until it is used. */
        public LuckyReward build() {
            return new LuckyReward(new Node(repository, lock, clock, deadline, listeners, random, wallet));
        }
    }
}

package dev.luckyreward;

import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.internal.audit.CampaignListing;
import dev.luckyreward.internal.audit.Deletion;
import dev.luckyreward.internal.audit.Erasure;
import dev.luckyreward.internal.audit.VersionReviewer;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.delivery.DispatcherBuilder;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.EngineSettings;
import dev.luckyreward.internal.engine.PlayerCalls;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Every campaign in one repository, for a server that runs many and starts new ones without a deploy. Build one when the
 * server starts, and share it among all threads.
 */
public final class LuckyReward {
    private final EngineSettings settings;
    private final Supplier<ReplayableRandom> random;
    private final ConcurrentMap<String, CampaignRuntime> runtimes = new ConcurrentHashMap<>();

    /** Not public, so that no host can steer a real wheel. */
    LuckyReward(EngineSettings settings, Supplier<ReplayableRandom> random) {
        this.settings = settings;
        this.random = random;
    }

    /** Starts the entry point. The repository and the lock stay the host's to share and to close. */
    public static Builder builder(SpinRepository repository, SpinLock lock) {
        return new Builder(EngineSettings.defaults(repository, lock));
    }

    /**
     * Stores a new campaign, or another version of one. Every node can play it within a second of its taking effect.
     * Publishing the same again changes nothing.
     *
     * @throws SetupException with the {@linkplain VersionReview#refusals() refusals} that {@link #review} would give
     */
    public SpinEngine publish(Campaign campaign) {
        new Operator(runtimes.getOrDefault(campaign.id(), settings.runtime(campaign.id()))).publish(campaign);
        return engine(campaign.id());
    }

    /**
     * Publishes a campaign that a node brings along each time it starts. Unlike {@link #publish}, it respects what an
     * operator has done since: a version that was withdrawn, or a campaign that was deleted, is left as it is.
     *
     * @throws SetupException if the version contradicts a stored one
     */
    public void publishAtStart(Campaign campaign) {
        CampaignRuntime runtime = runtimes.getOrDefault(campaign.id(), settings.runtime(campaign.id()));
        if (!runtime.readVersions().deleted()) {
            runtime.publish(campaign);
            runtime.catchUp();
        }
    }

    /** What publishing this version would change, and what would be refused. It writes nothing. */
    public VersionReview review(Campaign campaign) {
        CampaignRuntime runtime = settings.runtime(campaign.id());
        return VersionReviewer.review(campaign, runtime.readVersions(), runtime.now());
    }

    /** The stored campaigns, in order of id. One whose version in effect this node cannot understand is left out. */
    public List<CampaignSummary> campaigns() {
        return ids().stream()
                .flatMap(id -> CampaignListing.summary(runtime(id)).stream())
                .toList();
    }

    /**
     * The engine of a stored campaign. Only the first call for an id reads the store, so ask again for each request.
     *
     * @throws SpinRejectedException with {@code UNKNOWN_CAMPAIGN} if there is no such campaign
     */
    public SpinEngine engine(String campaignId) {
        return new SpinEngine(new PlayerCalls(runtime(campaignId), settings.lock(), random, ""));
    }

    /** Begins to set up one dispatcher that serves every campaign in turn, including those published later. */
    public PayoutDispatcher.Builder payouts(PayoutHandler handler) {
        return DispatcherBuilder.forAllCampaigns(settings).handler(handler);
    }

    /** Like {@link #payouts}, for a handler that takes up to {@code batchSize} payouts at a time, 500 at most. */
    public PayoutDispatcher.Builder payoutsInBatches(int batchSize, PayoutBatchHandler handler) {
        return DispatcherBuilder.forAllCampaigns(settings).handler(batchSize, handler);
    }

    /** Everything stored about the player, by campaign, all in memory at once. Campaigns with nothing are left out. */
    public SortedMap<String, PlayerExport> exportPlayer(long uid) {
        SortedMap<String, PlayerExport> exports = new TreeMap<>();
        ids().forEach(id -> exports.put(id, engine(id).operator().exportPlayer(uid)));
        exports.values().removeIf(LuckyReward::isEmpty);
        return exports;
    }

    /** Streams the same, with each campaign's id, in the pages of {@link Operator#exportPlayer(long, Consumer)}. */
    public void exportPlayer(long uid, BiConsumer<String, PlayerExport> pages) {
        ids().forEach(id -> engine(id).operator().exportPlayer(uid, page -> {
            if (!isEmpty(page)) {
                pages.accept(id, page);
            }
        }));
    }

    /**
     * Does {@link Operator#erase} in every stored campaign. Safe to repeat.
     *
     * @throws ConflictException naming the campaigns that still owe the player a payout, after erasing all the others
     */
    public void erase(long uid) {
        Erasure.eraseInAll(ids().stream().map(this::runtime).toList(), uid);
    }

    /**
     * Deletes a campaign that ended at least five minutes ago, a thousand rows at a time, beside live play. Its id can never
     * be used again, so no grant key of it can pay twice. After a fault, call it again to delete the rest.
     *
     * <p>It first waits for calls that may be in flight on other nodes: a second, and if some version has not ended, another
     * second and this node's deadline.
     *
     * @throws ConflictException if it has not ended, a payout is unpaid, or a player holds kept spins
     */
    public void delete(String campaignId) {
        delete(campaignId, false);
    }

    /** Like {@link #delete}, but also deletes {@linkplain Operator#unspentKeptSpins kept spins}, which you have settled. */
    public void deleteWithKeptSpins(String campaignId) {
        delete(campaignId, true);
    }

    private void delete(String campaignId, boolean withKeptSpins) {
        Deletion.delete(
                Objects.requireNonNullElseGet(runtimes.get(campaignId), () -> newRuntime(campaignId)), withKeptSpins);
        runtimes.remove(campaignId);
    }

    private List<String> ids() {
        return settings.await(settings.repository().campaigns()::list).stream()
                .sorted()
                .toList();
    }

    /** Only a campaign that exists is remembered, so made-up ids cost no memory. */
    private CampaignRuntime runtime(String campaignId) {
        CampaignRuntime known = runtimes.get(campaignId);
        if (known != null && !known.versionCache().latest().byNumber().isEmpty()) {
            return known;
        }
        runtimes.remove(campaignId);
        CampaignRuntime fresh = newRuntime(campaignId);
        fresh.reloadPromptly().known();
        return Objects.requireNonNullElse(runtimes.putIfAbsent(campaignId, fresh), fresh);
    }

    private CampaignRuntime newRuntime(String campaignId) {
        if (!CampaignChecks.isId(campaignId)) {
            throw new SpinRejectedException(
                    SpinRejectedException.Reason.UNKNOWN_CAMPAIGN,
                    "There is no such campaign: an id is 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
        }
        return settings.runtime(campaignId);
    }

    private static boolean isEmpty(PlayerExport export) {
        return export.state().sequence() == 0 && !export.state().erased();
    }

    /** Collects the optional settings, which apply to every engine. */
    public static final class Builder {
        private EngineSettings settings;

        private Builder(EngineSettings settings) {
            this.settings = settings;
        }

        /** See {@link SpinEngine.Builder#clock}. */
        public Builder clock(InstantSource clock) {
            settings = settings.withClock(clock);
            return this;
        }

        /** See {@link SpinEngine.Builder#deadline}. */
        public Builder deadline(Duration deadline) {
            settings = settings.withDeadline(deadline);
            return this;
        }

        /** See {@link SpinEngine.Builder#listener}. */
        public Builder listener(SpinListener listener) {
            settings = settings.withListener(listener);
            return this;
        }

        /** Makes the entry point. It reads nothing until it is used. */
        public LuckyReward build() {
            return new LuckyReward(settings, ReplayableRandom::secure);
        }
    }
}

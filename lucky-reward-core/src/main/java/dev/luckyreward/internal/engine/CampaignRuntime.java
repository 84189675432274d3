package dev.luckyreward.internal.engine;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinListener;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.VersionRules;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One campaign on one node. */
public record CampaignRuntime(Node node, String campaignId) {

    /** Also covers start-up on a cold JVM. */
    private static final Duration PUBLISH_DEADLINE = Duration.ofSeconds(30);

    private static final int MAX_PAGE = 1_000;

    public static int pageSize(int limit) {
        if (limit < 1 || limit > MAX_PAGE) {
            throw new IllegalArgumentException("limit must be from 1 to " + MAX_PAGE + ", not " + limit);
        }
        return limit;
    }

    public SpinRepository repository() {
        return node.repository();
    }

    public Duration deadline() {
        return node.deadline();
    }

    public SpinListener listener() {
        return node.listener();
    }

    public PayoutWatch payoutWatch() {
        return node.payoutWatch();
    }

    public Instant now() {
        return node.now();
    }

    public Instant checkedNow() {
        return node.checkedNow();
    }

    public <T> T await(Function<Call, CompletableFuture<T>> work) {
        return node.await(work);
    }

    public <T> T awaitLong(Function<Call, CompletableFuture<T>> work) {
        return node.awaitLong(work);
    }

    /** Fails with {@code UNKNOWN_CAMPAIGN} if the campaign is not stored. */
    public CompletableFuture<?> find() {
        return node.directory.find(campaignId);
    }

    /** Only for a campaign that is known to be stored, since the node keeps it. */
    public VersionCache versionCache() {
        return node.directory.cache(campaignId);
    }

    public void forget() {
        node.directory.forget(campaignId);
    }

    /** The versions as stored at this moment, which this node then plays by. */
    public CampaignVersions reload() {
        return Blocking.await(PUBLISH_DEADLINE, call -> versionCache().read(now(), call));
    }

    /** The stored versions with their definitions, read afresh. */
    public CampaignStore.Versions readVersions() {
        if (!CampaignChecks.isId(campaignId)) {
            throw CampaignDirectory.unknown(campaignId);
        }
        return Blocking.await(PUBLISH_DEADLINE, call -> repository().campaigns().read(campaignId, Set.of(), call))
                .versions();
    }

    public void publish(Campaign campaign) {
        // The checks can take seconds, so they run before the transaction. A stored version need not pass them.
        List<String> mistakes = CampaignChecks.refusals(campaign);
        Set<String> stocked =
                campaign.prizes().stream().filter(Prize::stocked).map(Prize::id).collect(Collectors.toSet());
        Blocking.await(
                PUBLISH_DEADLINE,
                call -> repository()
                        .campaigns()
                        .publish(
                                campaignId,
                                campaign.version(),
                                campaign.definition(),
                                stocked,
                                stored -> {
                                    if (!mistakes.isEmpty()
                                            && !stored.definitions().containsKey(campaign.version())) {
                                        throw new SetupException(String.join("\n", mistakes));
                                    }
                                    return VersionRules.isNew(campaign, stored, now());
                                },
                                call));
    }

    /** Lets this node play by a change at once. The change is committed, so a failure here must not deny it. */
    public void catchUp() {
        Call call = Call.within(deadline());
        Blocking.pause(call, versionCache().read(now(), call));
    }
}

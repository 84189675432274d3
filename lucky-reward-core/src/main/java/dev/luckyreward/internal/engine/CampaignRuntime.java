package dev.luckyreward.internal.engine;

import dev.luckyreward.SpinListener;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.VersionRules;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What an engine and its operator share: one campaign in one repository, on one clock. */
public record CampaignRuntime(
        String campaignId,
        SpinRepository repository,
        VersionCache versionCache,
        PayoutWatch payoutWatch,
        InstantSource clock,
        Duration deadline,
        SpinListener listener) {

    /** For work whose size the host chooses, such as a report. */
    private static final Duration LONG_DEADLINE = Duration.ofMinutes(10);

    /** Also covers start-up on a cold JVM. */
    private static final Duration PUBLISH_DEADLINE = Duration.ofSeconds(30);

    private static final int MAX_PAGE = 1_000;

    public static int pageSize(int limit) {
        if (limit < 1 || limit > MAX_PAGE) {
            throw new IllegalArgumentException("limit must be from 1 to " + MAX_PAGE + ", not " + limit);
        }
        return limit;
    }

    /** For a preview, which must not count in a host's metrics. */
    public CampaignRuntime withoutListener() {
        return new CampaignRuntime(
                campaignId, repository, versionCache, payoutWatch, clock, deadline, new SpinListener() {});
    }

    public Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** The time, from a clock that is fit to write by. */
    public Instant checkedNow() {
        Instant now = now();
        await(call -> versionCache.forWriting(now));
        return now;
    }

    public <T> T await(Function<Call, CompletableFuture<T>> work) {
        return await(deadline, work);
    }

    public <T> T awaitLong(Function<Call, CompletableFuture<T>> work) {
        return await(LONG_DEADLINE, work);
    }

    private static <T> T await(Duration time, Function<Call, CompletableFuture<T>> work) {
        Call call = Call.within(time);
        return Blocking.await(call, work.apply(call));
    }

    /** The versions as stored at this moment, which this node then plays by. */
    public CampaignVersions reload() {
        return await(PUBLISH_DEADLINE, call -> versionCache.read(now(), call));
    }

    /** Like {@link #reload}, within the deadline of a player's call. */
    public CampaignVersions reloadPromptly() {
        return await(call -> versionCache.read(now(), call));
    }

    /** The stored versions with their definitions, read afresh. */
    public CampaignStore.Versions readVersions() {
        return await(PUBLISH_DEADLINE, call -> repository.campaigns().read(campaignId, Set.of(), call))
                .versions();
    }

    public void publish(Campaign campaign) {
        Set<String> stocked =
                campaign.prizes().stream().filter(Prize::stocked).map(Prize::id).collect(Collectors.toSet());
        await(
                PUBLISH_DEADLINE,
                call -> repository
                        .campaigns()
                        .publish(
                                campaignId,
                                campaign.version(),
                                campaign.definition(),
                                stocked,
                                stored -> VersionRules.isNew(campaign, stored, now()),
                                call));
    }

    /** Lets this node play by a change at once. The change is committed, so a failure here must not deny it. */
    public void catchUp() {
        Call call = Call.within(deadline);
        Blocking.pause(call, versionCache.read(now(), call));
    }
}

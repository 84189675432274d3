package dev.luckyreward.internal.engine;

import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** One campaign on one node. */
public record CampaignRuntime(Node node, String campaignId) {

    /** Also covers start-up on a cold JVM. */
    private static final Duration RELOAD_DEADLINE = Duration.ofSeconds(30);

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

    /** Claims all these hashes of keys for no player, or none if any is claimed already. */
    public boolean claim(List<String> keyHashes) {
        return awaitLong(call -> repository().books().claim(campaignId, keyHashes, call));
    }

    /** The same, but passing over those that an earlier attempt has claimed. */
    public void claimEach(Set<String> keyHashes) {
        if (!keyHashes.isEmpty() && !claim(List.copyOf(keyHashes))) {
            keyHashes.forEach(hash -> claim(List.of(hash)));
        }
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

    /** The campaign as it is stored at this moment, if at all. A version is loaded when it is used, which may block. */
    public CampaignVersions reload() {
        VersionCache cache = node.directory.cacheIfKept(campaignId);
        return Blocking.await(RELOAD_DEADLINE, call -> cache.read(now(), call))
                .withLoader(version -> cache.await(version).get());
    }

    /** The same, as it was up to a second ago. */
    public CampaignVersions recent() {
        VersionCache cache = node.directory.cacheIfKept(campaignId);
        return await(call -> cache.forReading(now()))
                .withLoader(version -> cache.await(version).get());
    }

    /** Waits for one version. The supplier never blocks, and throws if this node cannot understand the version. */
    public Supplier<Draws> load(Outline version) {
        return node.directory.cacheIfKept(campaignId).await(version);
    }

    /** Lets this node play by a change at once. The change is committed, so a failure here must not deny it. */
    public void catchUp() {
        Call call = Call.within(deadline());
        Blocking.pause(call, versionCache().read(now(), call));
    }
}

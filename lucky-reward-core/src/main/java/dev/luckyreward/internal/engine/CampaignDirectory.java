package dev.luckyreward.internal.engine;

import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.port.Call;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;

/**
 * Finds campaigns by id, and keeps the versions of those that exist.
 *
 * <p>An id may come from a URL, so one that is new to this node is looked up in the list of all ids, and is never sent
 * to the store or kept. The list is read afresh for each such id, up to a rate limit. Past that, they share the last read.
 */
final class CampaignDirectory {
    private static final long READ_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long BURST_NANOS = 10 * READ_INTERVAL_NANOS;
    private static final CompletableFuture<Boolean> FOUND = CompletableFuture.completedFuture(true);

    private final Node node;
    private final ConcurrentMap<String, VersionCache> caches = new ConcurrentHashMap<>();
    private CompletableFuture<Set<String>> storedIds = CompletableFuture.completedFuture(Set.of());
    private long nextReadNanos = System.nanoTime() - BURST_NANOS;

    CampaignDirectory(Node node) {
        this.node = node;
    }

    /** Completes once the campaign is loaded, or fails with {@code UNKNOWN_CAMPAIGN}. One that is partly deleted is found. */
    CompletableFuture<?> find(String campaignId) {
        VersionCache known = caches.get(campaignId);
        if (known != null && known.isPlayable()) {
            return FOUND;
        }

        return CompletableFuture.completedFuture(campaignId)
                .thenApply(CampaignDirectory::requireId)
                .thenCompose(id -> storedIds())
                .thenCompose(ids -> {
                    if (ids.contains(campaignId)) {
                        return cache(campaignId).forReading(node.now());
                    }
                    caches.computeIfPresent(campaignId, (id, cache) -> cache.isDeleted() ? null : cache);
                    throw unknown(campaignId);
                });
    }

    VersionCache cache(String campaignId) {
        VersionCache known = caches.get(campaignId);
        return known != null ? known : caches.computeIfAbsent(campaignId, this::newCache);
    }

    /** For a campaign that may not exist, of which nothing is then kept. */
    VersionCache cacheIfKept(String campaignId) {
        return Objects.requireNonNullElseGet(caches.get(requireId(campaignId)), () -> newCache(campaignId));
    }

    private VersionCache newCache(String campaignId) {
        return new VersionCache(campaignId, node.repository().campaigns(), node.deadline(), node.clockCheck);
    }

    /** Frees the versions of a campaign that this node has deleted, and stops finding it at once. */
    synchronized void forget(String campaignId) {
        caches.remove(campaignId);
        nextReadNanos = System.nanoTime() - BURST_NANOS;
    }

    private synchronized CompletableFuture<Set<String>> storedIds() {
        long overdue = System.nanoTime() - nextReadNanos;
        if (overdue >= 0) {
            nextReadNanos += Math.max(0, overdue - BURST_NANOS) + READ_INTERVAL_NANOS;
            storedIds = CompletableFuture.completedFuture(Call.within(node.deadline()))
                    .thenCompose(node.repository().campaigns()::ids);
        }
        return storedIds;
    }

    /** Text that cannot be an id is not repeated, since it may be anything that a URL can hold. */
    private static String requireId(String text) {
        if (!CampaignChecks.isId(text)) {
            throw new SpinRejectedException(
                    SpinRejectedException.Reason.UNKNOWN_CAMPAIGN,
                    "There is no such campaign: an id is 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
        }
        return text;
    }

    static SpinRejectedException unknown(String campaignId) {
        return new SpinRejectedException(
                SpinRejectedException.Reason.UNKNOWN_CAMPAIGN, "There is no campaign '" + campaignId + "'");
    }
}

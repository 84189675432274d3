package dev.luckyreward.port;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.internal.settings.StoredForm;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each campaign's versions, which never change, its pause switch, and a history of the changes to both.
 *
 * <p>A campaign has a revision, which is 0 until it is stored and rises by one with each version that is published or
 * withdrawn. Core checks a change against the revision that it read. The store makes the change only if the campaign
 * still has that revision and is not marked as deleted, and answers whether it did.
 *
 * <p>A change that takes {@code by} adds a {@link HistoryEntry} in the same commit, at the time of the store's clock.
 */
public interface CampaignStore {
    /**
     * Reads one campaign, which has no versions if it is unknown. Busy nodes call it a few times a second.
     *
     * @param knownRevision versions that have not changed since this revision may be left out
     * @param prizeIds the prizes whose stock is wanted, or null for all
     */
    CompletableFuture<Stored> read(String campaignId, long knownRevision, @Nullable Set<String> prizeIds, Call call);

    /** Streams the definition of one version of each of these campaigns. One that is gone is left out. */
    CompletableFuture<?> definitions(
            Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink, Call call);

    /** Stores a version, and a zero {@link StockLevel} for each of its stocked prizes that has none yet. */
    CompletableFuture<Boolean> publish(String campaignId, long revision, NewVersion version, String by, Call call);

    /**
     * Reads every campaign that has a version, with no stock, in any order.
     *
     * @param inFull the campaigns of which every version is wanted; of any other, only the highest
     */
    default CompletableFuture<List<Stored>> readAll(Set<String> inFull, Call call) {
        return Unsupported.failed("CampaignStore.readAll");
    }

    /** The id of every campaign that has a version, even if it is marked as deleted. */
    default CompletableFuture<Set<String>> ids(Call call) {
        return readAll(Set.of(), call)
                .thenApply(all -> all.stream().map(Stored::campaignId).collect(Collectors.toSet()));
    }

    /** The highest version, up to the given one, that was published with any of these tags; 0 if there is none. */
    default CompletableFuture<Integer> lastTagged(String campaignId, Set<String> tags, int highestVersion, Call call) {
        return Unsupported.failed("CampaignStore.lastTagged");
    }

    /** Marks a stored version as withdrawn. */
    default CompletableFuture<Boolean> withdraw(String campaignId, long revision, int version, String by, Call call) {
        return Unsupported.failed("CampaignStore.withdraw");
    }

    /** Marks a stored campaign as deleted, for good. {@link BookStore#deleteSome} then removes its other rows. */
    default CompletableFuture<Boolean> markDeleted(String campaignId, long revision, Call call) {
        return Unsupported.failed("CampaignStore.markDeleted");
    }

    /** Sets the pause switch of a stored campaign, unless it is set so already or the campaign is marked as deleted. */
    default CompletableFuture<?> setPaused(String campaignId, boolean paused, String by, Call call) {
        return Unsupported.failed("CampaignStore.setPaused");
    }

    /** The campaign's history, in the order in which it was committed. */
    default CompletableFuture<List<HistoryEntry>> history(String campaignId, Call call) {
        return Unsupported.failed("CampaignStore.history");
    }

    /** The time by the store's own clock, for the dispatcher and for deletion. */
    default CompletableFuture<Instant> time(Call call) {
        return Unsupported.failed("CampaignStore.time");
    }

    /** The hash in a version's outline, for a store that holds versions from before there was one. */
    static String hash(Map<String, String> definition) {
        return StoredForm.hash(definition);
    }

    /**
     * A version to store. None of it means anything to the store.
     *
     * @param number its number, which is not stored yet
     * @param outline a line of ASCII, of up to 4,000 characters, that comes back with every read
     * @param definition its settings, which are read only when they are needed
     * @param tags texts of up to 80 characters by which {@link #lastTagged} finds it, compared exactly
     * @param stockedPrizeIds the prizes that need a stock level
     */
    record NewVersion(
            int number,
            String outline,
            Map<String, String> definition,
            Set<String> tags,
            Set<String> stockedPrizeIds) {}

    /**
     * A stored version, without its definition.
     *
     * @param number its number
     * @param outline the line that it was published with
     * @param withdrawn whether it was withdrawn
     */
    record Version(int number, String outline, boolean withdrawn) {}

    /**
     * A campaign as it is stored, all as of one moment.
     *
     * @param campaignId its id
     * @param revision its revision
     * @param versions its versions, in any order
     * @param paused whether an operator has paused it
     * @param deleted whether it is marked as deleted
     * @param stock the committed level of every stocked prize that was asked for
     * @param storeTime the time by the store's own clock
     */
    record Stored(
            String campaignId,
            long revision,
            List<Version> versions,
            boolean paused,
            boolean deleted,
            List<StockLevel> stock,
            Instant storeTime) {}
}

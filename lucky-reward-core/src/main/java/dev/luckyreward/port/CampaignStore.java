package dev.luckyreward.port;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Keeps each campaign's versions, which never change, and its pause switch. */
public interface CampaignStore {

    /**
     * Under a lock on the campaign, shows {@code check} every stored definition by version. If it returns true, stores
     * the new one, and a zero {@link StockLevel} for each stocked prize that has none yet.
     *
     * @return whether it was stored; or the exception of {@code check}
     */
    CompletableFuture<Boolean> publish(
            String campaignId,
            int version,
            Map<String, String> definition,
            Set<String> stockedPrizeIds,
            Predicate<Map<Integer, Map<String, String>>> check,
            Call call);

    /** Reads the campaign, leaving out the definitions of the versions that the caller has already read. */
    CompletableFuture<Stored> read(String campaignId, Set<Integer> knownVersions, Call call);

    /** Sets the pause switch of a stored campaign. */
    CompletableFuture<?> setPaused(String campaignId, boolean paused, Call call);

    /**
     * A campaign as it is stored.
     *
     * @param definitions the settings of each version that was asked for
     * @param paused whether an operator has paused it
     * @param stock the committed level of every stocked prize
     * @param storeTime the time by the store's own clock
     */
    record Stored(
            Map<Integer, Map<String, String>> definitions, boolean paused, List<StockLevel> stock, Instant storeTime) {}
}

package dev.luckyreward.port;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Keeps each campaign's versions, which never change, and its pause switch. */
public interface CampaignStore {

    /**
     * Under a lock on the campaign, shows {@code check} every stored version. If it returns true, stores
     * the new one, and a zero {@link StockLevel} for each stocked prize that has none yet.
     *
     * @return whether it was stored; or the exception of {@code check}
     */
    CompletableFuture<Boolean> publish(
            String campaignId,
            int version,
            Map<String, String> definition,
            Set<String> stockedPrizeIds,
            Predicate<Versions> check,
            Call call);

    /**
     * Under the same lock, shows {@code check} every stored version. If it returns true, marks this one as withdrawn.
     *
     * @return whether it was marked; or the exception of {@code check}
     */
    CompletableFuture<Boolean> withdraw(String campaignId, int version, Predicate<Versions> check, Call call);

    /**
     * Under the same lock, shows {@code check} every stored version. If it returns true, marks the campaign as deleted, for
     * good. {@link BookStore#deleteSome} then removes its other rows.
     */
    CompletableFuture<Boolean> markDeleted(String campaignId, Predicate<Versions> check, Call call);

    /** Every campaign that has a version, even if it is marked as deleted, in any order. */
    CompletableFuture<List<Listed>> list(Instant now, Call call);

    /** Streams the definition of one version of each of these campaigns. One that is gone is left out. */
    CompletableFuture<?> definitions(
            Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink, Call call);

    /** The time by the store's own clock. */
    CompletableFuture<Instant> time(Call call);

    /** Reads the campaign, which has no versions if it is unknown. It leaves out the definitions of the versions that the caller has already read. */
    CompletableFuture<Stored> read(String campaignId, Set<Integer> knownVersions, Call call);

    /** Like {@link #read}, but of the stock it need only give these prizes. Busy nodes call it a few times a second. */
    default CompletableFuture<Stored> refresh(
            String campaignId, Set<Integer> knownVersions, Set<String> prizeIds, Call call) {
        return read(campaignId, knownVersions, call);
    }

    /** Sets the pause switch of a stored campaign. */
    CompletableFuture<?> setPaused(String campaignId, boolean paused, Call call);

    /**
     * A campaign at one instant.
     *
     * @param campaignId its id
     * @param version the highest version in effect; else the lowest that is not withdrawn; else the lowest
     * @param inEffect whether that version's effective time has come, and it is not withdrawn
     * @param paused whether an operator has paused the campaign
     * @param deleted whether it is marked as deleted
     */
    record Listed(String campaignId, int version, boolean inEffect, boolean paused, boolean deleted) {}

    /**
     * The versions of a campaign.
     *
     * @param definitions the settings of each version that was asked for
     * @param withdrawn the numbers of all versions that were withdrawn
     * @param deleted whether the campaign was deleted
     */
    record Versions(Map<Integer, Map<String, String>> definitions, Set<Integer> withdrawn, boolean deleted) {}

    /**
     * When the campaign's rows were migrated from schema version 1.
     *
     * @param at the time of the migration
     * @param highestVersion the highest version stored by then
     */
    record Upgrade(Instant at, int highestVersion) {
        /** For a campaign that was never stored under schema version 1. */
        public static final Upgrade NONE = new Upgrade(Instant.EPOCH, 0);
    }

    /**
     * A campaign as it is stored.
     *
     * @param versions its versions
     * @param upgrade when it was migrated
     * @param paused whether an operator has paused it
     * @param stock the committed level of every stocked prize that was asked for
     * @param storeTime the time by the store's own clock
     */
    record Stored(Versions versions, Upgrade upgrade, boolean paused, List<StockLevel> stock, Instant storeTime) {}
}

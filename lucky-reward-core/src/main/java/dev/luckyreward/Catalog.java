package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every stored version of one campaign, its pause switch and its stock, as last read. */
record Catalog(
        String campaignId,
        NavigableMap<Integer, Version> versions,
        Set<Integer> withdrawn,
        Set<String> everUncapped,
        CampaignStore.Upgrade upgrade,
        boolean paused,
        Function<String, StockLevel> stock) {

    /** A version that this node cannot understand has no campaign, and matters only once it is in effect. */
    record Version(
            int number, Instant effectiveAt, @Nullable Campaign campaign, String problem) {
        Campaign understood() {
            if (campaign == null) {
                throw new SetupException("This node cannot understand version " + number + " of the campaign: "
                        + problem + ". Upgrade lucky-reward here, or publish a higher version that it understands");
            }
            return campaign;
        }
    }

    static Catalog empty(String campaignId) {
        return new Catalog(
                campaignId,
                Collections.emptyNavigableMap(),
                Set.of(),
                Set.of(),
                CampaignStore.Upgrade.NONE,
                false,
                Limits.lookUp(List.of()));
    }

    Catalog with(CampaignStore.Stored stored) {
        Catalog next = with(stored.versions());
        return new Catalog(
                campaignId,
                next.versions,
                next.withdrawn,
                next.everUncapped,
                stored.upgrade(),
                stored.paused(),
                Limits.lookUp(stored.stock()));
    }

    Catalog with(CampaignStore.Versions stored) {
        NavigableMap<Integer, Version> all = new TreeMap<>(versions);
        Set<String> uncapped = stored.definitions().isEmpty() ? everUncapped : new HashSet<>(everUncapped);
        stored.definitions().forEach((number, definition) -> {
            Version version = read(number, definition);
            all.put(number, version);
            if (version.campaign() != null) {
                version.campaign().prizes().stream()
                        .filter(prize -> prize.capPerPlayer() == null)
                        .forEach(prize -> uncapped.add(prize.id()));
            }
        });
        return new Catalog(campaignId, all, stored.withdrawn(), uncapped, upgrade, paused, stock);
    }

    private Version read(int number, Map<String, String> definition) {
        Instant effectiveAt = Instant.EPOCH;
        try {
            effectiveAt = Instant.parse(definition.getOrDefault("effectiveAt", ""));
            return new Version(number, effectiveAt, Campaign.fromDefinition(campaignId, number, definition), "");
        } catch (IllegalArgumentException | DateTimeException e) {
            return new Version(number, effectiveAt, null, String.valueOf(e.getMessage()));
        }
    }

    /** The highest version in effect; before any is, the lowest. */
    Campaign at(Instant now) {
        for (Version version : versions.descendingMap().values()) {
            if (!version.effectiveAt().isAfter(now) && !withdrawn.contains(version.number())) {
                return version.understood();
            }
        }
        return live().stream()
                .findFirst()
                .orElse(versions.firstEntry().getValue())
                .understood();
    }

    /** The versions that are not withdrawn, lowest first. */
    List<Version> live() {
        return versions.values().stream()
                .filter(version -> !withdrawn.contains(version.number()))
                .toList();
    }

    /** The prizes that pity last covered before the migration from schema version 1. */
    List<String> pityPrizesAtUpgrade(Instant lastWrite) {
        Instant upgradedAt = upgrade.at().isAfter(lastWrite) ? upgrade.at() : lastWrite;
        return versions.headMap(upgrade.highestVersion(), true).descendingMap().values().stream()
                .filter(version -> !version.effectiveAt().isAfter(upgradedAt))
                .map(version -> version.understood().wheel().pityPrizeIds())
                .filter(covered -> !covered.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    Optional<Campaign> version(int number) {
        return Optional.ofNullable(versions.get(number)).map(Version::understood);
    }

    CampaignState state(Campaign campaign, Instant now) {
        if (withdrawn.contains(campaign.version())
                || campaign.effectiveAt().isAfter(now)
                || campaign.startsAt().filter(now::isBefore).isPresent()) {
            return CampaignState.NOT_STARTED;
        }
        if (campaign.endsAt().filter(end -> !now.isBefore(end)).isPresent()) {
            return CampaignState.ENDED;
        }
        return paused ? CampaignState.PAUSED : CampaignState.OPEN;
    }

    boolean verify(SpinRecord record) {
        return version(record.draw().version())
                .filter(campaign -> campaign.verify(record.draw(), record.paidWith() == SpinRecord.PaidWith.CHEST))
                .isPresent();
    }
}

package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every stored version of one campaign, its pause switch and its stock, as last read. */
record Catalog(
        String campaignId,
        NavigableMap<Integer, Version> versions,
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
        return new Catalog(campaignId, Collections.emptyNavigableMap(), false, Limits.lookUp(List.of()));
    }

    Catalog with(CampaignStore.Stored stored) {
        NavigableMap<Integer, Version> all = new TreeMap<>(versions);
        stored.definitions().forEach((number, definition) -> all.put(number, read(number, definition)));
        return new Catalog(campaignId, all, stored.paused(), Limits.lookUp(stored.stock()));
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
            if (!version.effectiveAt().isAfter(now)) {
                return version.understood();
            }
        }
        return versions.firstEntry().getValue().understood();
    }

    Optional<Campaign> version(int number) {
        return Optional.ofNullable(versions.get(number)).map(Version::understood);
    }

    CampaignState state(Campaign campaign, Instant now) {
        if (campaign.effectiveAt().isAfter(now)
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

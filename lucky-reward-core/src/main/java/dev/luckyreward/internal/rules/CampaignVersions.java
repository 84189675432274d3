package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every stored version of one campaign, its pause switch and its stock, as last read.
 *
 * @param uncounted the counters for caps that some version does not keep, because it lists the prize without that cap
 */
public record CampaignVersions(
        String campaignId,
        NavigableMap<Integer, Version> byNumber,
        Set<Integer> withdrawn,
        Set<Counter> uncounted,
        CampaignStore.Upgrade upgrade,
        boolean paused,
        Function<String, StockLevel> stock) {

    /** A version that this node cannot understand has no campaign, and matters only once it is in effect. */
    public record Version(
            int number, Instant effectiveAt, @Nullable Draws draws, String problem) {
        public @Nullable Campaign campaign() {
            return draws == null ? null : draws.campaign();
        }

        Draws understood() {
            if (draws == null) {
                throw new SetupException("This node cannot understand version " + number + " of the campaign: "
                        + problem + ". Upgrade lucky-reward here, or publish a higher version that it understands");
            }
            return draws;
        }
    }

    public static CampaignVersions empty(String campaignId) {
        return new CampaignVersions(
                campaignId,
                Collections.emptyNavigableMap(),
                Set.of(),
                Set.of(),
                CampaignStore.Upgrade.NONE,
                false,
                PrizeLimits.lookUp(List.of()));
    }

    public CampaignVersions with(CampaignStore.Stored stored) {
        CampaignVersions next = with(stored.versions());
        return new CampaignVersions(
                campaignId,
                next.byNumber,
                next.withdrawn,
                next.uncounted,
                stored.upgrade(),
                stored.paused(),
                PrizeLimits.lookUp(stored.stock()));
    }

    public CampaignVersions withStock(Function<String, StockLevel> levels) {
        return new CampaignVersions(campaignId, byNumber, withdrawn, uncounted, upgrade, paused, levels);
    }

    public CampaignVersions with(CampaignStore.Versions stored) {
        NavigableMap<Integer, Version> all = new TreeMap<>(byNumber);
        Set<Counter> notKept = stored.definitions().isEmpty() ? uncounted : new HashSet<>(uncounted);
        stored.definitions().forEach((number, definition) -> {
            Version version = read(number, definition);
            all.put(number, version);
            if (version.campaign() != null) {
                for (Prize prize : version.campaign().prizes()) {
                    Cap.ALL.stream()
                            .filter(cap -> cap.of(prize) == null)
                            .forEach(cap -> notKept.add(cap.counter(prize)));
                }
            }
        });
        return new CampaignVersions(campaignId, all, stored.withdrawn(), notKept, upgrade, paused, stock);
    }

    private Version read(int number, Map<String, String> definition) {
        Instant effectiveAt = Instant.EPOCH;
        try {
            effectiveAt = Instant.parse(definition.getOrDefault("effectiveAt", ""));
            return new Version(
                    number, effectiveAt, Draws.of(Campaign.fromDefinition(campaignId, number, definition)), "");
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            return new Version(number, effectiveAt, null, String.valueOf(e.getMessage()));
        }
    }

    /** The highest version in effect; before any is, the lowest. */
    public Campaign at(Instant now) {
        return drawsAt(now).campaign();
    }

    /** Refuses a campaign that has no versions, because it was never stored or was deleted. */
    public CampaignVersions known() {
        if (byNumber.isEmpty()) {
            throw new SpinRejectedException(Reason.UNKNOWN_CAMPAIGN, "There is no campaign '" + campaignId + "'");
        }
        return this;
    }

    public Draws drawsAt(Instant now) {
        known();
        for (Version version : byNumber.descendingMap().values()) {
            if (!version.effectiveAt().isAfter(now) && !withdrawn.contains(version.number())) {
                return version.understood();
            }
        }
        return live().stream()
                .findFirst()
                .orElse(byNumber.firstEntry().getValue())
                .understood();
    }

    /** The versions that are not withdrawn, lowest first. */
    public List<Version> live() {
        return byNumber.values().stream()
                .filter(version -> !withdrawn.contains(version.number()))
                .toList();
    }

    /** The campaigns of the {@link #live} versions that this node understands, lowest first. */
    public List<Campaign> liveCampaigns() {
        return live().stream().map(Version::campaign).filter(Objects::nonNull).toList();
    }

    /** The prizes that pity last covered before the migration from schema version 1. */
    List<String> pityPrizesAtUpgrade(Instant lastWrite) {
        Instant upgradedAt = upgrade.at().isAfter(lastWrite) ? upgrade.at() : lastWrite;
        return byNumber.headMap(upgrade.highestVersion(), true).descendingMap().values().stream()
                .filter(version -> !version.effectiveAt().isAfter(upgradedAt))
                .flatMap(version -> version.understood().campaign().pity().stream())
                .map(Pity::prizeIds)
                .findFirst()
                .orElse(List.of());
    }

    public Optional<Draws> version(int number) {
        return Optional.ofNullable(byNumber.get(number)).map(Version::understood);
    }

    public CampaignState state(Campaign campaign, Instant now) {
        boolean inEffect = !withdrawn.contains(campaign.version())
                && !campaign.effectiveAt().isAfter(now);
        return state(
                inEffect, campaign.startsAt().orElse(null), campaign.endsAt().orElse(null), paused, now);
    }

    public static CampaignState state(
            boolean inEffect, @Nullable Instant startsAt, @Nullable Instant endsAt, boolean paused, Instant now) {
        if (!inEffect || (startsAt != null && now.isBefore(startsAt))) {
            return CampaignState.NOT_STARTED;
        }
        if (endsAt != null && !now.isBefore(endsAt)) {
            return CampaignState.ENDED;
        }
        return paused ? CampaignState.PAUSED : CampaignState.OPEN;
    }

    public boolean verify(SpinRecord record) {
        return version(record.draw().version())
                .filter(draws -> draws.verify(
                        record.draw(),
                        record.paidWith() != SpinRecord.PaidWith.CHEST,
                        record.myAmount() - record.reward().amountOf(Reward.Kind.PROGRESS)))
                .isPresent();
    }
}

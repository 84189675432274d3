package dev.luckyreward.internal.rules;

import dev.luckyreward.SetupException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.port.CampaignStore;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which versions of a campaign may be stored beside each other, and which may be withdrawn. */
public final class VersionRules {
    /** Cycle and day ids are made from the stored settings whose names have this prefix, so a change would repeat or skip some. */
    private static final String CALENDAR = "calendar.";

    private static final String DAY = CALENDAR + "day.";

    private static final int MAX_NAMED = 10;

    private VersionRules() {}

    /**
     * Whether the version is new, and so is to be stored.
     *
     * @throws SetupException naming all that it contradicts
     */
    public static boolean isNew(Campaign campaign, CampaignStore.Versions stored, Instant now) {
        refuse(refusals(campaign, stored, now));
        return !stored.definitions().containsKey(campaign.version());
    }

    /** Every reason why the version cannot be stored beside these. */
    public static List<String> refusals(Campaign campaign, CampaignStore.Versions stored, Instant now) {
        if (stored.deleted()) {
            return List.of("Campaign '" + campaign.id()
                    + "' was deleted. Its id cannot be used again, so that no grant key pays twice");
        }
        Map<String, String> definition = campaign.definition();
        Map<String, String> twin = stored.definitions().get(campaign.version());
        if (twin != null) {
            List<String> changes = changes(twin, definition);
            return changes.isEmpty()
                    ? List.of()
                    : List.of(name(campaign) + " is stored with other content. Give the change a new version number: "
                            + first(changes));
        }
        CampaignVersions before = CampaignVersions.empty(campaign.id()).with(stored);
        List<CampaignVersions.Version> live = before.live();
        List<String> refusals = new ArrayList<>();
        live.stream()
                .flatMap(other -> calendarRefusal(
                        campaign,
                        definition,
                        other.number(),
                        Objects.requireNonNull(stored.definitions().get(other.number())))
                        .stream())
                .findFirst()
                .ifPresent(refusals::add);
        live.stream()
                .flatMap(other -> refillRefusal(campaign, other.campaign()).stream())
                .findFirst()
                .ifPresent(refusals::add);
        live.forEach(other -> scheduleRefusal(campaign, other, now).ifPresent(refusals::add));
        refusals.addAll(lostCounts(
                before,
                before.with(
                        new CampaignStore.Versions(Map.of(campaign.version(), definition), stored.withdrawn(), false)),
                now));
        return refusals;
    }

    /** For an operator who publishes a version on purpose. A node that starts with it is not refused. */
    public static String withdrawnRefusal(Campaign campaign) {
        return name(campaign) + " was withdrawn. Publish it under a higher number";
    }

    /** Each setting that differs between two definitions, in words. */
    public static List<String> changes(Map<String, String> stored, Map<String, String> given) {
        Set<String> names = new TreeSet<>(stored.keySet());
        names.addAll(given.keySet());
        return changes(names, stored, given);
    }

    /**
     * Whether the version has yet to be withdrawn.
     *
     * @throws SetupException if it is unknown or has taken effect, or a later version rests on it
     */
    public static boolean canWithdraw(String campaignId, int number, CampaignStore.Versions stored, Instant now) {
        String name = "Version " + number + " of campaign '" + campaignId + "'";
        CampaignVersions before = CampaignVersions.empty(campaignId).with(stored);
        CampaignVersions.Version version = before.byNumber().get(number);
        if (version == null) {
            throw new SetupException(name + " is not stored. The stored versions are "
                    + before.byNumber().keySet());
        }
        if (stored.withdrawn().contains(number)) {
            return false;
        }
        if (!version.effectiveAt().isAfter(now)) {
            throw new SetupException(
                    name
                            + " has taken effect, and cannot be withdrawn. To go back, publish the old settings under a higher number");
        }
        Set<Integer> withdrawn = new HashSet<>(stored.withdrawn());
        withdrawn.add(number);
        refuse(lostCounts(before, before.with(new CampaignStore.Versions(Map.of(), withdrawn, false)), now));
        return true;
    }

    private static List<String> lostCounts(CampaignVersions before, CampaignVersions after, Instant now) {
        List<String> refusals = new ArrayList<>(StockHistory.refusals(before, after, now));
        refusals.addAll(Renames.refusals(before, after, now));
        return refusals;
    }

    /** A later version may bring the first daily reset, but none may move or drop one. */
    private static Optional<String> calendarRefusal(
            Campaign campaign, Map<String, String> definition, int version, Map<String, String> other) {
        Set<String> names = new TreeSet<>((version < campaign.version() ? other : definition).keySet());
        names.removeIf(setting -> !setting.startsWith(CALENDAR));
        List<String> changes = changes(names, other, definition);
        if (!changes.isEmpty()
                && campaign.day().isEmpty()
                && changes.stream().allMatch(change -> change.startsWith(DAY))) {
            return Optional.of(
                    name(campaign) + " cannot drop the daily reset of version " + version + ", which is at "
                            + other.get(DAY + "time") + " in " + other.get(DAY + "zone")
                            + ". Keep it with no daily spins: write 'dailySpins: 0' beside the file's zone and reset, or call dailySpins(0, zone, resetTime)");
        }
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        name(campaign) + " cannot change the kind of cycle, the zone or the reset time of version "
                                + version + ". Start a new campaign instead: " + changes);
    }

    /** The highest version in effect draws, so a scheduled one never does if a higher one takes effect no later. */
    private static Optional<String> scheduleRefusal(Campaign campaign, CampaignVersions.Version other, Instant now) {
        Instant time = campaign.effectiveAt();
        if (other.number() < campaign.version()
                && other.effectiveAt().isAfter(now)
                && !time.isAfter(other.effectiveAt())) {
            return Optional.of(
                    name(campaign) + " would void version " + other.number() + ", which is scheduled for "
                            + other.effectiveAt()
                            + ". First withdraw that, and publish its settings again under a higher number if they should still come");
        }
        if (other.number() > campaign.version()
                && time.isAfter(now)
                && !other.effectiveAt().isAfter(time)) {
            return Optional.of(name(campaign) + " would never draw, because version " + other.number()
                    + " is in effect by " + time + ". Give it a higher number");
        }
        return Optional.empty();
    }

    /** What a player holds after the switch would depend on when their row was last written. */
    private static Optional<String> refillRefusal(Campaign campaign, @Nullable Campaign other) {
        boolean drops = other != null
                && other.refill().isPresent() != campaign.refill().isPresent()
                && other.refill().isPresent() == (other.version() < campaign.version());
        return drops
                ? Optional.of(
                        name(campaign)
                                + " cannot be stored, because no version may drop the refillSpins of an earlier one. To end the free spins, keep it with a maximum of 0")
                : Optional.empty();
    }

    private static void refuse(List<String> refusals) {
        if (!refusals.isEmpty()) {
            throw new SetupException(String.join("\n", first(refusals)));
        }
    }

    private static List<String> first(List<String> lines) {
        return lines.subList(0, Math.min(lines.size(), MAX_NAMED));
    }

    private static String name(Campaign campaign) {
        return "Version " + campaign.version() + " of campaign '" + campaign.id() + "'";
    }

    private static List<String> changes(Set<String> names, Map<String, String> stored, Map<String, String> given) {
        return names.stream()
                .filter(name -> !same(name, stored.get(name), given.get(name)))
                .map(name -> name + " was " + stored.getOrDefault(name, "unset") + " and is now "
                        + given.getOrDefault(name, "unset"))
                .toList();
    }

    private static boolean same(String name, @Nullable String stored, @Nullable String given) {
        if (stored == null || given == null || stored.equals(given)) {
            return Objects.equals(stored, given);
        }
        return name.startsWith(CALENDAR)
                && name.endsWith(".zone")
                && ZoneId.of(stored)
                        .normalized()
                        .getRules()
                        .equals(ZoneId.of(given).normalized().getRules());
    }
}

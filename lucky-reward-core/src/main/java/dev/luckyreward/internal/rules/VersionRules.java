package dev.luckyreward.internal.rules;

import dev.luckyreward.SetupException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.port.CampaignStore;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which versions of a campaign may be stored beside each other, and which may be withdrawn. */
public final class VersionRules {
    /** Cycle and day ids are made from the settings with this prefix, so a change would repeat or skip some. */
    private static final String CALENDAR = "calendar.";

    private static final int MAX_NAMED = 10;

    private VersionRules() {}

    /**
     * Whether the version is new, and so is to be stored.
     *
     * @throws SetupException naming what it contradicts
     */
    public static boolean isNew(Campaign campaign, CampaignStore.Versions stored, Instant now) {
        String name = "Version " + campaign.version() + " of campaign '" + campaign.id() + "'";
        Map<String, String> definition = campaign.definition();
        Map<String, String> twin = stored.definitions().get(campaign.version());
        if (twin != null) {
            Set<String> names = new TreeSet<>(twin.keySet());
            names.addAll(definition.keySet());
            List<String> changes = changes(names, twin, definition);
            if (!changes.isEmpty()) {
                throw new SetupException(
                        name + " is stored with other content. Give the change a new version number: " + changes);
            }
            return false;
        }
        stored.definitions().forEach((version, other) -> {
            // A later version may bring the first daily reset, but none may move or drop one.
            Set<String> names = new TreeSet<>((version < campaign.version() ? other : definition).keySet());
            names.removeIf(setting -> !setting.startsWith(CALENDAR));
            List<String> changes = stored.withdrawn().contains(version) ? List.of() : changes(names, other, definition);
            if (!changes.isEmpty()) {
                throw new SetupException(
                        name + " cannot change the kind of cycle, the zone or the reset time of version " + version
                                + ". Start a new campaign instead: " + changes);
            }
        });
        CampaignVersions before = CampaignVersions.empty(campaign.id()).with(stored);
        before.live().forEach(other -> {
            checkSchedule(name, campaign, other, now);
            checkRefill(name, campaign, other.campaign());
        });
        CampaignVersions after =
                before.with(new CampaignStore.Versions(Map.of(campaign.version(), definition), stored.withdrawn()));
        StockHistory.check(before, after, now);
        return true;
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
        StockHistory.check(before, before.with(new CampaignStore.Versions(Map.of(), withdrawn)), now);
        return true;
    }

    /** The highest version in effect draws, so a scheduled one never does if a higher one takes effect no later. */
    private static void checkSchedule(String name, Campaign campaign, CampaignVersions.Version other, Instant now) {
        Instant time = campaign.effectiveAt();
        if (other.number() < campaign.version()
                && other.effectiveAt().isAfter(now)
                && !time.isAfter(other.effectiveAt())) {
            throw new SetupException(name + " would void version " + other.number() + ", which is scheduled for "
                    + other.effectiveAt() + ". Call Operator.withdraw(" + other.number()
                    + ") first, and publish its settings again under a higher number if they should still come");
        }
        if (other.number() > campaign.version()
                && time.isAfter(now)
                && !other.effectiveAt().isAfter(time)) {
            throw new SetupException(name + " would never draw, because version " + other.number() + " is in effect by "
                    + time + ". Give it a higher number");
        }
    }

    /** What a player holds after the switch would depend on when their row was last written. */
    private static void checkRefill(String name, Campaign campaign, @Nullable Campaign other) {
        if (other != null
                && other.refill().isPresent() != campaign.refill().isPresent()
                && other.refill().isPresent() == (other.version() < campaign.version())) {
            throw new SetupException(name + " and version " + other.version()
                    + " would drop refillSpins. To end the free spins, keep it with a maximum of 0");
        }
    }

    private static List<String> changes(Set<String> names, Map<String, String> stored, Map<String, String> given) {
        return names.stream()
                .filter(name -> !same(name, stored.get(name), given.get(name)))
                .limit(MAX_NAMED)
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

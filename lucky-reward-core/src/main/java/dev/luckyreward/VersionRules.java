package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Which versions of a campaign may be stored beside each other. */
final class VersionRules {
    /** Cycle and day ids are made from the settings with this prefix, so a change would repeat or skip some. */
    private static final String CALENDAR = "calendar.";

    private static final int MAX_NAMED = 10;

    private VersionRules() {}

    /**
     * Whether the version is new, and so is to be stored.
     *
     * @throws SetupException naming the settings that contradict a stored version
     */
    static boolean isNew(Campaign campaign, Map<Integer, Map<String, String>> stored) {
        String name = "Version " + campaign.version() + " of campaign '" + campaign.id() + "'";
        Map<String, String> definition = campaign.definition();
        Map<String, String> twin = stored.get(campaign.version());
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
        stored.forEach((version, other) -> {
            // A later version may bring the first daily reset, but none may move or drop one.
            Set<String> names = new TreeSet<>((version < campaign.version() ? other : definition).keySet());
            names.removeIf(setting -> !setting.startsWith(CALENDAR));
            List<String> changes = changes(names, other, definition);
            if (!changes.isEmpty()) {
                throw new SetupException(
                        name + " cannot change the kind of cycle, the zone or the reset time of version " + version
                                + ". Start a new campaign instead: " + changes);
            }
        });
        return true;
    }

    private static List<String> changes(Set<String> names, Map<String, String> stored, Map<String, String> given) {
        return names.stream()
                .filter(name -> !Objects.equals(stored.get(name), given.get(name)))
                .limit(MAX_NAMED)
                .map(name -> name + " was " + stored.getOrDefault(name, "unset") + " and is now "
                        + given.getOrDefault(name, "unset"))
                .toList();
    }
}

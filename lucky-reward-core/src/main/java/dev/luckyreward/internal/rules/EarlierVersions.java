package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.StoredText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the few earlier versions that a new one must be compared with: the one before it, and the last to have had
 * anything that it brings back. Each version is stored with tags that say what it has, so no other is read.
 *
 * <p>The migration to schema version 3 makes the same tags in SQL.
 */
final class EarlierVersions {
    private static final Pattern MILESTONE = Pattern.compile("milestone\\d*(\\.reward)?");
    private static final int MILESTONE_TAG_LENGTH = 60;

    private final List<Draws> found = new ArrayList<>();
    private final Map<String, Campaign> lastByTag = new HashMap<>();

    /** Looks among the candidates, from the highest down, for the last with each of the tags. */
    EarlierVersions(NavigableMap<Integer, Outline> candidates, Set<String> tags, VersionRules rules) {
        Set<String> missing = new HashSet<>(tags);
        Map.Entry<Integer, Outline> next = candidates.lastEntry();
        while (next != null) {
            int highest = found.isEmpty()
                    ? next.getKey()
                    : missing.isEmpty() ? 0 : rules.lastTagged().applyAsInt(missing, next.getKey());
            Outline version = candidates.get(highest);
            if (version != null) {
                // One that this node cannot understand holds nothing up, since publishing over it is the remedy.
                rules.stored().understood(version).ifPresent(draws -> add(draws, missing));
            }
            next = candidates.lowerEntry(highest);
        }
    }

    private void add(Draws version, Set<String> missing) {
        found.add(version);
        for (String tag : tags(version.campaign())) {
            if (missing.remove(tag)) {
                lastByTag.put(tag, version.campaign());
            }
        }
    }

    /** Those that were found, highest first. */
    List<Draws> all() {
        return found;
    }

    Optional<Campaign> previous() {
        return found.stream().findFirst().map(Draws::campaign);
    }

    /** The last version with a tag that was looked for. */
    Optional<Campaign> lastWith(String tag) {
        return Optional.ofNullable(lastByTag.get(tag));
    }

    static String listed(String prizeId) {
        return "prize:" + prizeId;
    }

    static String underPity(String prizeId) {
        return "pity:" + prizeId;
    }

    static String inBox(String prizeId) {
        return "box:" + prizeId;
    }

    /** The version has this wheel, and does not count its spins. */
    static String uncounted(Wheel wheel) {
        return "uncounted:" + wheel.name();
    }

    static Set<String> tags(Campaign version) {
        Set<String> tags = milestoneTags(version);
        version.wheels().stream()
                .filter(wheel -> !WheelCounts.countsSpins(wheel))
                .forEach(wheel -> tags.add(uncounted(wheel)));
        version.prizes().forEach(prize -> tags.add(listed(prize.id())));
        version.allPity().forEach(rule -> tags.add("rule:" + rule.name()));
        version.allPity().forEach(rule -> rule.prizeIds().forEach(id -> tags.add(underPity(id))));
        version.wheels().stream()
                .filter(Wheel::isBox)
                .flatMap(box -> box.prizes().stream().map(Prize::id))
                .forEach(id -> tags.add(inBox(id)));
        return tags;
    }

    /** One for the spin of each milestone, and one for its reward. Those of a wheel are hashed with its name. */
    static Set<String> milestoneTags(Campaign version) {
        Set<String> tags = new HashSet<>();
        if (!version.milestones().isEmpty()) {
            version.definition().forEach((name, value) -> {
                if (MILESTONE.matcher(name).matches()) {
                    int[] start = value.codePoints().limit(MILESTONE_TAG_LENGTH).toArray();
                    tags.add("milestone:" + new String(start, 0, start.length));
                }
            });
        }
        for (Wheel wheel : version.wheels()) {
            for (Milestone milestone : wheel.milestones()) {
                tags.add("milestone:" + StoredText.sha256(wheel.name() + "\t" + milestone.spin()));
                tags.add("milestone:"
                        + StoredText.sha256(
                                wheel.name() + "\t" + milestone.reward().describe()));
            }
        }
        return tags;
    }
}

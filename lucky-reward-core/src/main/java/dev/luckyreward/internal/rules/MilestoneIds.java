package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.internal.rules.Milestones.Entry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Tells which milestone of other versions each of a new version's is, so that moving one does not pay it again. Those
 * of two wheels are never the same, so each banner pays its own.
 */
final class MilestoneIds {
    private static final List<BiPredicate<Milestone, Milestone>> BEST_MATCH_FIRST = List.of(
            Milestone::equals,
            (one, other) -> one.repeats() == other.repeats() && one.reward().equals(other.reward()),
            (one, other) -> one.repeats() == other.repeats() && one.spin() == other.spin(),
            (one, other) -> one.reward().equals(other.reward()));

    private MilestoneIds() {}

    /** The nearest of the other versions comes first, and has the first say. */
    static List<String> of(Campaign campaign, List<Draws> others) {
        Milestones milestones = new Milestones(campaign, List.of());
        List<Entry> own = bySpin(milestones);
        Map<Entry, String> ids = new HashMap<>();
        for (Draws other : others) {
            List<Entry> theirs = bySpin(other.milestones());
            for (BiPredicate<Milestone, Milestone> match : BEST_MATCH_FIRST) {
                for (Entry entry : own) {
                    for (Entry same : theirs) {
                        if (entry.spins().equals(same.spins())
                                && match.test(entry.milestone(), same.milestone())
                                && !ids.containsKey(entry)
                                && !ids.containsValue(same.id())) {
                            ids.put(entry, same.id());
                        }
                    }
                }
            }
        }
        return IntStream.range(0, own.size())
                .mapToObj(i -> ids.getOrDefault(milestones.entries.get(i), Milestones.newId(campaign.version(), i)))
                .toList();
    }

    /** Refuses what may be a move and may be a new reward, since a wrong guess pays twice or never. */
    static Optional<String> doubt(Draws next, Draws previous) {
        List<Entry> allAdded = oneTimeOnlyIn(next, previous);
        for (Entry dropped : oneTimeOnlyIn(previous, next)) {
            for (Entry added : allAdded) {
                String change =
                        "drops the milestone at spin " + dropped.milestone().spin() + where(dropped)
                                + " and adds one at spin " + added.milestone().spin() + where(added);
                String replace = "To replace it, drop it in one version and add the new one in the next";
                if (dropped.spins().equals(added.spins())) {
                    return Optional.of(change + " with another reward, so a player could get both. To move it, change"
                            + " its spin in one version and its reward in the next. " + replace);
                }
                if (dropped.milestone().reward().equals(added.milestone().reward())
                        && (dropped.spins().equals(Counter.SPINS_MADE)
                                || added.spins().equals(Counter.SPINS_MADE))) {
                    return Optional.of(change + " with the same reward, so a player could get it twice. " + replace);
                }
            }
        }
        return Optional.empty();
    }

    private static String where(Entry entry) {
        return entry.spins().equals(Counter.SPINS_MADE)
                ? ""
                : " of wheel '" + entry.spins().of() + "'";
    }

    private static List<Entry> oneTimeOnlyIn(Draws version, Draws other) {
        List<String> kept = other.milestones().entries.stream().map(Entry::id).toList();
        return version.milestones().entries.stream()
                .filter(entry -> !entry.milestone().repeats() && !kept.contains(entry.id()))
                .toList();
    }

    private static List<Entry> bySpin(Milestones milestones) {
        return milestones.entries.stream()
                .sorted(Comparator.comparingLong(entry -> entry.milestone().spin()))
                .toList();
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Tells which milestone of other versions each of a new version's is, so that moving one does not pay it again. */
final class MilestoneIds {
    private static final List<BiPredicate<Milestone, Milestone>> BEST_MATCH_FIRST = List.of(
            Milestone::equals,
            (one, other) -> one.repeats() == other.repeats() && one.reward().equals(other.reward()),
            (one, other) -> one.repeats() == other.repeats() && one.spin() == other.spin(),
            (one, other) -> one.reward().equals(other.reward()));

    private MilestoneIds() {}

    /** The nearest of the other versions comes first, and has the first say. */
    static List<String> of(Campaign campaign, List<Draws> others) {
        List<Milestone> milestones = campaign.milestones();
        String[] ids = new String[milestones.size()];
        Set<String> taken = new HashSet<>();
        for (Draws other : others) {
            for (BiPredicate<Milestone, Milestone> match : BEST_MATCH_FIRST) {
                for (int i : bySpin(milestones)) {
                    for (int k : bySpin(other.campaign().milestones())) {
                        Milestones.Entry entry = other.milestones().entries.get(k);
                        if (ids[i] == null
                                && match.test(milestones.get(i), entry.milestone())
                                && taken.add(entry.id())) {
                            ids[i] = entry.id();
                        }
                    }
                }
            }
        }
        Arrays.setAll(ids, i -> ids[i] != null ? ids[i] : Milestones.newId(campaign.version(), i));
        return List.of(ids);
    }

    /** Refuses what may be a move and may be a new reward, since a wrong guess pays twice or never. */
    static Optional<String> doubt(Draws next, Draws previous) {
        List<Milestone> dropped = oneTimeOnlyIn(previous, next);
        List<Milestone> added = oneTimeOnlyIn(next, previous);
        return dropped.isEmpty() || added.isEmpty()
                ? Optional.empty()
                : Optional.of("drops the milestone at spin " + dropped.get(0).spin() + " and adds one at spin "
                        + added.get(0).spin() + " with another reward, so a player could get both. To move it, change"
                        + " its spin in one version and its reward in the next. To replace it, drop it in one version"
                        + " and add the new one in the next");
    }

    private static List<Milestone> oneTimeOnlyIn(Draws version, Draws other) {
        List<Milestones.Entry> only = new ArrayList<>(version.milestones().entries);
        other.milestones()
                .entries
                .forEach(kept -> only.removeIf(entry -> entry.id().equals(kept.id())));
        return only.stream()
                .map(Milestones.Entry::milestone)
                .filter(milestone -> !milestone.repeats())
                .toList();
    }

    private static List<Integer> bySpin(List<Milestone> milestones) {
        return IntStream.range(0, milestones.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> milestones.get(index).spin()))
                .toList();
    }
}

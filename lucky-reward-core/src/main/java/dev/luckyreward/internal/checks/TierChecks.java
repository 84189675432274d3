package dev.luckyreward.internal.checks;

import static dev.luckyreward.internal.checks.Mistakes.named;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.TierTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that a table's tiers make a tree, and that every part of its chance leads to a prize. */
final class TierChecks {
    private static final long MAX_TOTAL_WEIGHT = 1_000_000_000_000L;

    private final String table;
    private final Wheel wheel;
    private final Mistakes mistakes;
    private final Set<String> ids = new HashSet<>();

    /** The total weight of what lies directly in each tier, and under null that of the top level. */
    private final Map<@Nullable String, Long> weightIn = new HashMap<>();

    TierChecks(String table, Wheel wheel, Mistakes mistakes) {
        this.table = table;
        this.wheel = wheel;
        this.mistakes = mistakes;
    }

    void check() {
        if (wheel.isBox() && !wheel.tiers().isEmpty()) {
            mistakes.add(wheel, "tiers", table + " is a box, which cannot have tiers");
        }
        for (Tier tier : wheel.tiers()) {
            if (!ids.add(tier.id())) {
                mistakes.add(tier, "id", named(tier) + " is repeated");
            }
        }
        wheel.tiers().forEach(tier -> place(tier, named(tier), tier.parent(), tier.weight(), 1));
        for (Prize prize : wheel.prizes()) {
            long copies = Math.max(1, Objects.requireNonNullElse(prize.copies(), 1L));
            place(prize, named(prize), prize.tier(), prize.weight(), copies);
            if (prize.tier() == null && !ids.isEmpty()) {
                mistakes.add(prize, "tier", named(prize) + " needs a tier, because " + table + " has tiers");
            }
        }
        if (weightIn.getOrDefault(null, 1L) == 0) {
            mistakes.add(wheel, "prizes", "every weight in " + table + " is zero");
        }
        TierTree tree = new TierTree(wheel);
        wheel.tiers().forEach(tier -> check(tier, tree.path(tier.id())));
    }

    private void place(Object subject, String name, @Nullable String tier, long weight, long copies) {
        if (tier != null && !ids.contains(tier)) {
            List<String> some = wheel.tiers().stream().limit(20).map(Tier::id).toList();
            String known = some.isEmpty() ? table + " has no tiers" : "the tiers of " + table + " are " + some;
            mistakes.add(subject, "tier", name + " is in tier '" + tier + "', but " + known);
        }
        boolean fits = weight <= (MAX_TOTAL_WEIGHT - weightIn.getOrDefault(tier, 0L)) / copies;
        if (!fits) {
            String total = (tier == null ? table : "its tier") + "'s total weight";
            mistakes.add(subject, "weight", name + " overflows " + total + ", whose limit is " + MAX_TOTAL_WEIGHT);
        }
        // A weight that is refused counts as 1, so that no second mistake follows from it.
        weightIn.merge(tier, fits && weight >= 0 ? weight * copies : 1, Long::sum);
    }

    private void check(Tier tier, List<Tier> path) {
        if (path.indexOf(tier) != path.lastIndexOf(tier)) {
            mistakes.add(tier, "tier", named(tier) + " is inside itself");
        } else if (Set.copyOf(path).size() > TierTree.MAX_DEPTH) {
            mistakes.add(
                    tier,
                    "tier",
                    named(tier) + " is inside itself, or more than " + TierTree.MAX_DEPTH + " tiers deep");
        }
        if (tier.weight() > 0 && weightIn.getOrDefault(tier.id(), 0L) == 0) {
            String cause = weightIn.containsKey(tier.id()) ? "every weight in it is zero" : "nothing is in it";
            mistakes.add(tier, "weight", named(tier) + " has a chance, but " + cause);
        }
    }
}

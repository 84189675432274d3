package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.PityRule;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Upper bounds on the spins that a wheel returns for each spin, which need no walk and hold whatever is sold out. */
final class SpinBound {
    private final DrawTable table;
    private final boolean isNested;
    private final Map<String, Double> baseChances = new HashMap<>();

    SpinBound(DrawTable table) {
        this.table = table;
        this.isNested = table.pity().stream().anyMatch(table::liesWithinLower);
        // Play that never ends goes on after the last unique prize.
        DrawTable plain = new DrawTable(table.wheel(), List.of());
        Counters hasAll = new Counters();
        plain.unique().mark(hasAll, id -> true);
        plain.chances(hasAll, List.of())
                .forEachApproximately(1, (prize, chance) -> baseChances.merge(prize.id(), chance, Double::sum));
    }

    /** No draw returns more than the best prize whose chance can grow, or than the mean of all the others. */
    double onAnyDraw() {
        boolean anyCanGrow = table.wheel().isBox() || table.unique().canRunOut();
        double best = 0;
        double sum = 0;
        double weight = 0;
        for (Prize prize : table.wheel().prizes()) {
            if (anyCanGrow || table.isUnderPity(prize)) {
                best = Math.max(best, mostSpins(prize));
            } else {
                sum += base(prize) * mostSpins(prize);
                weight += base(prize);
            }
        }
        return Math.max(best, weight == 0 ? 0 : sum / weight);
    }

    /**
     * Adds each rule's prizes, at the rule's highest rate, to the other prizes at their base chance, which pity can only
     * lower. It holds for a wheel that is no box, has no unique prize, and whose counts are built on no other wheel.
     */
    double inTheLongRun() {
        double bound = 0;
        for (Prize prize : table.wheel().prizes()) {
            // A limited prize under a rule gives its fallback at no more than its base chance.
            double atBaseChance = !table.isUnderPity(prize)
                    ? mostSpins(prize)
                    : prize.limited() ? spins(fallback(table, prize).reward()) : 0;
            bound += atBaseChance * base(prize);
        }
        for (PityRule rule : table.rules()) {
            double perWin = mostSpinsPerWin(rule.pity());
            bound += perWin == 0 ? 0 : perWin * rule.highestRate();
        }
        return bound;
    }

    /** The mean over the rule's prizes when just those limited ones are left that raise it. */
    private double mostSpinsPerWin(Pity rule) {
        List<Prize> group = rule.prizeIds().stream()
                .flatMap(id -> table.prize(id).stream())
                .sorted(Comparator.comparing(Prize::limited).thenComparingDouble(prize -> -spins(prize.reward())))
                .toList();
        // A rule within another changes which of its prizes a win gives, as a featured prize does.
        if (!rule.featured().isEmpty()
                || isNested
                || group.stream().allMatch(prize -> prize.limited() || base(prize) == 0)) {
            return group.stream()
                    .mapToDouble(prize -> spins(prize.reward()))
                    .max()
                    .orElse(0);
        }
        double sum = 0;
        double weight = 0;
        for (Prize prize : group) {
            if (!prize.limited() || spins(prize.reward()) > sum / weight) {
                sum += base(prize) * spins(prize.reward());
                weight += base(prize);
            }
        }
        return sum / weight;
    }

    private double base(Prize prize) {
        return baseChances.getOrDefault(prize.id(), 0.0);
    }

    private double mostSpins(Prize prize) {
        return Math.max(spins(prize.reward()), spins(fallback(table, prize).reward()));
    }

    static Prize fallback(DrawTable table, Prize prize) {
        return table.given(prize, Availability.SOLD_OUT);
    }

    static double spins(Reward reward) {
        return reward.parts().stream()
                .filter(part -> part.kind() == Reward.Kind.SPINS)
                .mapToDouble(part -> (double) (part.min() + part.max()) / 2)
                .sum();
    }
}

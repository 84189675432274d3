package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.DrawTable;
import java.util.Comparator;
import java.util.List;

/** Upper bounds on the spins that a wheel returns for each spin, which need no walk and hold whatever is sold out. */
final class SpinBound {
    private static final double NEGLIGIBLE = 1e-15;

    private SpinBound() {}

    /** No draw returns more than the best prize whose chance can grow, or than the mean of all the others. */
    static double onAnyDraw(DrawTable table) {
        boolean isBox = table.wheel().isBox();
        double best = 0;
        double sum = 0;
        double weight = 0;
        for (Prize prize : table.wheel().prizes()) {
            if (isBox || table.isUnderPity(prize)) {
                best = Math.max(best, mostSpins(table, prize));
            } else {
                sum += base(table, prize) * mostSpins(table, prize);
                weight += base(table, prize);
            }
        }
        return Math.max(best, weight == 0 ? 0 : sum / weight);
    }

    /**
     * Adds each rule's prizes, at the rule's highest rate, to the other prizes at their base chance, which pity can only
     * lower. It holds for a wheel that is no box, and whose counts are built on no other wheel.
     */
    static double inTheLongRun(DrawTable table) {
        double bound = 0;
        for (Prize prize : table.wheel().prizes()) {
            // A limited prize under a rule gives its fallback at no more than its base chance.
            double atBaseChance = !table.isUnderPity(prize)
                    ? mostSpins(table, prize)
                    : prize.limited() ? spins(fallback(table, prize).reward()) : 0;
            bound += atBaseChance * base(table, prize);
        }
        for (Pity rule : table.pity()) {
            double perWin = mostSpinsPerWin(table, rule);
            bound += perWin == 0 ? 0 : perWin * highestRate(table.ramp(rule));
        }
        return bound;
    }

    /** The share of spins that win a rule's group if every miss counts. Whatever else restarts the count makes wins rarer. */
    private static double highestRate(DrawTable.Ramp ramp) {
        double meanSpins = 0;
        double stillMissing = 1;
        for (long spin = 1; stillMissing > NEGLIGIBLE; spin++) {
            double chance = ramp.chance().applyAsDouble(spin);
            if (spin == ramp.lastChange()) {
                return 1 / (meanSpins + stillMissing / chance);
            }
            meanSpins += stillMissing;
            stillMissing *= 1 - chance;
        }
        return 1 / meanSpins;
    }

    /** The mean over the rule's prizes when just those limited ones are left that raise it. */
    private static double mostSpinsPerWin(DrawTable table, Pity rule) {
        List<Prize> group = rule.prizeIds().stream()
                .flatMap(id -> table.prize(id).stream())
                .sorted(Comparator.comparing(Prize::limited).thenComparingDouble(prize -> -spins(prize.reward())))
                .toList();
        if (!rule.featured().isEmpty()
                || group.stream().allMatch(prize -> prize.limited() || base(table, prize) == 0)) {
            return group.stream()
                    .mapToDouble(prize -> spins(prize.reward()))
                    .max()
                    .orElse(0);
        }
        double sum = 0;
        double weight = 0;
        for (Prize prize : group) {
            if (!prize.limited() || spins(prize.reward()) > sum / weight) {
                sum += base(table, prize) * spins(prize.reward());
                weight += base(table, prize);
            }
        }
        return sum / weight;
    }

    private static double base(DrawTable table, Prize prize) {
        return table.tiers().chance(prize).asDouble();
    }

    private static double mostSpins(DrawTable table, Prize prize) {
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

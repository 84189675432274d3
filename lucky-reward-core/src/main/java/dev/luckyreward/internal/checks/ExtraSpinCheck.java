package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.forecast.LongRun;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses a wheel that can return a spin or more for each spin, whatever is sold out and however the player calls. */
record ExtraSpinCheck(Draws draws, Mistakes mistakes) {
    /** Rounding must not let a wheel that returns exactly one spin per spin through. */
    private static final double LIMIT = 1 - 1e-9;

    /** Past this many walks of one wheel, the rough bound stands. */
    private static final int MAX_WALKS = 128;

    void check() {
        List<Milestone> milestones = draws.campaign().milestones().stream()
                .filter(milestone -> milestone.repeats() && spins(milestone.reward()) > 0)
                .toList();
        double fromMilestones = milestones.stream()
                .mapToDouble(milestone -> spins(milestone.reward()) / (double) milestone.spin())
                .sum();
        for (DrawTable table : draws.wheels()) {
            Wheel wheel = table.wheel();
            if (table.spinsLeft(new Counters()) < Long.MAX_VALUE) {
                continue;
            }
            double rough = fromMilestones + roughBound(table);
            double returned = rough < LIMIT
                    ? rough
                    : walked(table).stream()
                            .map(walked -> fromMilestones + walked)
                            .findAny()
                            .orElse(rough);
            List<String> culprits = wheel.prizes().stream()
                    .filter(prize -> spins(prize.reward()) > 0)
                    .map(Prize::id)
                    .toList();
            mistakes.of(wheel)
                    .require(
                            returned < LIMIT,
                            "prizes",
                            () -> String.format(
                                    Locale.ROOT,
                                    "prizes %s%s%s can return %.3f spins per spin on average, counting pity and fallbacks; that must stay below 1, or play never ends",
                                    culprits,
                                    wheel.name().isEmpty() ? "" : " of " + Mistakes.named(wheel),
                                    milestones.isEmpty()
                                            ? ""
                                            : " and the milestones at every "
                                                    + milestones.stream()
                                                            .map(Milestone::spin)
                                                            .toList() + " spins",
                                    returned));
        }
    }

    /** No draw returns more than the best prize whose chance can grow, or than the mean of all the others. */
    private static double roughBound(DrawTable table) {
        boolean isBox = table.wheel().isBox();
        double best = 0;
        double sum = 0;
        double weight = 0;
        for (Prize prize : table.wheel().prizes()) {
            if (isBox || table.isUnderPity(prize)) {
                best = Math.max(best, mostSpins(table, prize));
            } else {
                sum += (double) prize.weight() * mostSpins(table, prize);
                weight += (double) prize.weight();
            }
        }
        return Math.max(best, weight == 0 ? 0 : sum / weight);
    }

    /**
     * The worst long run, over every call size and every choice of sold-out prizes that can change a pity count. Empty if
     * there are too many, or if a player could build a count on one wheel and use it on another.
     */
    private OptionalDouble walked(DrawTable table) {
        List<Prize> changingPity = table.wheel().prizes().stream()
                .filter(prize ->
                        prize.limited() && (table.isUnderPity(prize) || table.isUnderPity(fallback(table, prize))))
                .toList();
        int callSizes = table.pity().stream().anyMatch(Pity::countsWithinCall) ? Draws.MAX_IN_ONE_CALL : 1;
        if (Math.scalb((double) callSizes, changingPity.size()) > MAX_WALKS || sharesPityWithAChoice(table)) {
            return OptionalDouble.empty();
        }
        Set<String> alwaysSoldOut = table.wheel().prizes().stream()
                .filter(prize -> prize.limited()
                        && !changingPity.contains(prize)
                        && spins(fallback(table, prize).reward()) > spins(prize.reward()))
                .map(Prize::id)
                .collect(Collectors.toSet());
        double worst = 0;
        for (int choice = 0; choice < 1 << changingPity.size(); choice++) {
            Set<String> soldOut = new HashSet<>(alwaysSoldOut);
            BitSet.valueOf(new long[] {choice}).stream()
                    .forEach(index -> soldOut.add(changingPity.get(index).id()));
            for (int callSize = 1; callSize <= callSizes && worst < LIMIT; callSize++) {
                LongRun run = LongRun.of(draws, table, callSize, soldOut);
                worst = Math.max(
                        worst,
                        table.wheel().prizes().stream()
                                .mapToDouble(prize ->
                                        (run.rate(prize.id()) + 4 * run.error(prize.id())) * spins(prize.reward()))
                                .sum());
            }
        }
        return OptionalDouble.of(worst);
    }

    private boolean sharesPityWithAChoice(DrawTable table) {
        return draws.wheels().stream()
                .anyMatch(other -> !other.equals(table)
                        && (other.wheel().stageStart().isEmpty()
                                || table.wheel().stageStart().isEmpty())
                        && !Collections.disjoint(other.pity(), table.pity()));
    }

    private static double mostSpins(DrawTable table, Prize prize) {
        return Math.max(spins(prize.reward()), spins(fallback(table, prize).reward()));
    }

    private static Prize fallback(DrawTable table, Prize prize) {
        return table.given(prize, Availability.SOLD_OUT);
    }

    private static double spins(Reward reward) {
        return reward.parts().stream()
                .filter(part -> part.kind() == Reward.Kind.SPINS)
                .mapToDouble(part -> (double) (part.min() + part.max()) / 2)
                .sum();
    }
}

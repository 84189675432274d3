package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.forecast.LongRunRates;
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
final class ExtraSpinCheck {
    /** Rounding must not let a wheel that returns exactly one spin per spin through. */
    private static final double LIMIT = 1 - 1e-9;

    /** Past this many walks of one wheel, the rough bound stands. */
    private static final int MAX_WALKS = 128;

    /** The {@linkplain LongRunRates#effort effort} of all walks of one campaign, after which the rough bound stands too. */
    private static final double MAX_EFFORT = 2;

    private static final String ONLY_A_BOUND =
            ". That figure is an upper bound, because the wheel has too many cases to work out: give fewer spins, or simplify its pity";

    private final Draws draws;
    private final Mistakes mistakes;
    private double effortLeft;

    ExtraSpinCheck(Draws draws, Mistakes mistakes) {
        this.draws = draws;
        this.mistakes = mistakes;
        this.effortLeft = hasOneCount(draws) ? Double.POSITIVE_INFINITY : MAX_EFFORT;
    }

    /** Such a campaign has a state for each miss and no more, so it is walked to the end and never refused for its size. */
    private static boolean hasOneCount(Draws draws) {
        List<Pity> pity = draws.campaign().allPity();
        return draws.wheels().size() == 1
                && pity.size() == 1
                && !pity.get(0).countsWithinCall()
                && pity.get(0).featured().isEmpty();
    }

    void check() {
        for (DrawTable table : draws.wheels()) {
            Wheel wheel = table.wheel();
            // One tier that runs out is no limit, since it can be rare.
            boolean eachWinTakesOne = wheel.isBox()
                    || wheel.prizes().stream()
                            .allMatch(prize -> prize.weight() == 0
                                    || (prize.isUnique() && table.unique().fallback(prize) == null));
            if (eachWinTakesOne && table.spinsLeft(new Counters()) < Long.MAX_VALUE) {
                continue;
            }
            List<Milestone> milestones = draws.campaign().milestones(wheel).stream()
                    .filter(milestone -> milestone.repeats() && SpinBound.spins(milestone.reward()) > 0)
                    .toList();
            double fromMilestones = milestones.stream()
                    .mapToDouble(milestone -> SpinBound.spins(milestone.reward()) / (double) milestone.spin())
                    .sum();
            double rough = fromMilestones + roughBound(table);
            OptionalDouble walked = rough < LIMIT ? OptionalDouble.empty() : walked(table, LIMIT - fromMilestones);
            double returned = walked.isPresent() ? fromMilestones + walked.getAsDouble() : rough;
            if (!(returned < LIMIT)) {
                mistakes.add(
                        wheel,
                        "prizes",
                        neverEnds(wheel, milestones, returned) + (walked.isPresent() ? "" : ONLY_A_BOUND));
            }
        }
    }

    private static String neverEnds(Wheel wheel, List<Milestone> milestones, double returned) {
        List<String> culprits = wheel.prizes().stream()
                .filter(prize -> SpinBound.spins(prize.reward()) > 0)
                .map(Prize::id)
                .toList();
        List<Long> intervals = milestones.stream().map(Milestone::spin).toList();
        return "prizes " + culprits + (wheel.name().isEmpty() ? "" : " of " + Mistakes.named(wheel))
                + (milestones.isEmpty() ? "" : " and the milestones at every " + intervals + " spins")
                + String.format(Locale.ROOT, " can return %.3f spins per spin on average", returned)
                + ", counting pity and fallbacks; that must stay below 1, or play never ends";
    }

    private double roughBound(DrawTable table) {
        if (table.prizes().stream().allMatch(prize -> SpinBound.spins(prize.reward()) == 0)) {
            return 0;
        }
        SpinBound bound = new SpinBound(table);
        return table.wheel().isBox() || !table.unique().isEmpty() || sharesPityWithAChoice(table)
                ? bound.onAnyDraw()
                : Math.min(bound.onAnyDraw(), bound.inTheLongRun());
    }

    /**
     * The worst long run, over every call size and every choice of sold-out prizes that can change a pity count. Empty if
     * that is too much work, or if a player could build a count on one wheel and use it on another. It stops at the first
     * run that reaches the limit.
     */
    private OptionalDouble walked(DrawTable table, double limit) {
        List<Prize> changingPity = table.wheel().prizes().stream()
                .filter(prize -> prize.limited()
                        && (table.isUnderPity(prize) || table.isUnderPity(SpinBound.fallback(table, prize))))
                .toList();
        int callSizes = table.pity().stream().anyMatch(Pity::countsWithinCall) ? Draws.MAX_IN_ONE_CALL : 1;
        if (Math.scalb((double) callSizes, changingPity.size()) > MAX_WALKS
                || sharesPityWithAChoice(table)
                || table.pity().stream().anyMatch(Pity::isChosenByPlayer)) {
            return OptionalDouble.empty();
        }
        Set<String> alwaysSoldOut = table.wheel().prizes().stream()
                .filter(prize -> prize.limited()
                        && !changingPity.contains(prize)
                        && SpinBound.spins(SpinBound.fallback(table, prize).reward()) > SpinBound.spins(prize.reward()))
                .map(Prize::id)
                .collect(Collectors.toSet());
        double worst = 0;
        for (int choice = 0; choice < 1 << changingPity.size(); choice++) {
            Set<String> soldOut = new HashSet<>(alwaysSoldOut);
            BitSet.valueOf(new long[] {choice}).stream()
                    .forEach(index -> soldOut.add(changingPity.get(index).id()));
            for (int callSize = 1; callSize <= callSizes && worst < limit; callSize++) {
                if (effortLeft <= 0) {
                    return OptionalDouble.empty();
                }
                LongRunRates run = LongRunRates.of(draws, table, callSize, soldOut, "");
                effortLeft -= run.effort();
                worst = Math.max(
                        worst,
                        table.wheel().prizes().stream()
                                .mapToDouble(prize -> (run.rate(prize.id()) + 4 * run.error(prize.id()))
                                        * SpinBound.spins(prize.reward()))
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
}

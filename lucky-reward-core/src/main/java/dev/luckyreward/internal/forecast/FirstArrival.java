package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.SpinsNeeded;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Works out the chance that a chain first reaches its goal at each step, by carrying the chance of every state forward.
 * It ends when none is left, or when the chances only shrink by one factor from then on, which gives the rest exactly.
 */
final class FirstArrival {
    private static final long MAX_WORK = 600_000_000;
    private static final int MAX_STEPS = 2_000_000;
    private static final double NEGLIGIBLE = 1e-16;
    private static final double SAME_SHAPE = 1e-13;
    private static final int PERIODS_BETWEEN_CHECKS = 16;

    private final Chain<?> chain;
    private final int period;
    private final BitSet leadsToGoal = new BitSet();
    private double[] chances;
    private double[] nextChances;
    private BitSet occupied = new BitSet();
    private BitSet nextOccupied = new BitSet();
    private double unarrived = 1;
    private double lost;
    private long work;

    /** The period is the fewest steps after which the chances can have the same shape again. */
    FirstArrival(Chain<?> chain, int period) {
        this.chain = chain;
        this.period = period;
        this.chances = new double[chain.size()];
        this.nextChances = new double[chain.size()];
    }

    /** Empty if that takes too long. The first step counts as spin 0 if it is free, as a chest is. */
    Optional<SpinsNeeded> spinsNeeded(boolean firstStepIsFree) {
        if (!findStatesThatLeadToGoal()) {
            return Optional.empty();
        }
        boolean certain = leadsToGoal.cardinality() == chain.size();
        OptionalInt longest = certain ? longestWay() : OptionalInt.empty();
        OptionalInt worstCase = longest.stream()
                .map(steps -> firstStepIsFree ? steps - 1 : steps)
                .findAny();
        DoubleStream.Builder arrivals = DoubleStream.builder();
        if (!firstStepIsFree) {
            arrivals.add(0);
        }
        chances[0] = 1;
        occupied.set(0);
        for (int steps = 0; steps < MAX_STEPS && work < MAX_WORK; steps += period * PERIODS_BETWEEN_CHECKS) {
            for (int step = 0; step < period * (PERIODS_BETWEEN_CHECKS - 1); step++) {
                arrivals.add(step());
            }
            double[] shape = worstCase.isPresent() ? null : chances.clone();
            double before = unarrived;
            double leaving = 0;
            lost = 0;
            for (int step = 0; step < period; step++) {
                double arrived = step();
                arrivals.add(arrived);
                leaving += arrived;
            }
            if (unarrived < NEGLIGIBLE) {
                return Optional.of(SpinsDistribution.exact(arrivals.build().toArray(), period, 1, certain, worstCase));
            }
            if (shape != null && hasShape(shape, before)) {
                return Optional.of(SpinsDistribution.exact(
                        arrivals.build().toArray(), period, (leaving + lost) / before, certain, worstCase));
            }
        }
        return Optional.empty();
    }

    /** Moves every chance on by one draw, and returns how much of it reaches the goal. */
    private double step() {
        double arrived = 0;
        unarrived = 0;
        for (int state = occupied.nextSetBit(0); state >= 0; state = occupied.nextSetBit(state + 1)) {
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                double chance = chances[state] * chain.chance(edge);
                int next = chain.target(edge);
                if (next == Chain.GOAL) {
                    arrived += chance;
                } else if (leadsToGoal.get(next)) {
                    nextChances[next] += chance;
                    nextOccupied.set(next);
                    unarrived += chance;
                } else {
                    lost += chance;
                }
            }
            work += chain.firstEdge(state + 1) - chain.firstEdge(state);
            chances[state] = 0;
        }
        work += chain.size() / Long.SIZE;
        double[] emptied = chances;
        chances = nextChances;
        nextChances = emptied;
        BitSet left = occupied;
        occupied = nextOccupied;
        nextOccupied = left;
        left.clear();
        return arrived;
    }

    private boolean hasShape(double[] earlier, double earlierTotal) {
        double difference = 0;
        for (int state = 0; state < earlier.length; state++) {
            difference += Math.abs(earlier[state] / earlierTotal - chances[state] / unarrived);
        }
        work += earlier.length;
        return difference < SAME_SHAPE;
    }

    /** Returns false if that takes too long. */
    private boolean findStatesThatLeadToGoal() {
        for (int found = -1; found < leadsToGoal.cardinality(); work += chain.edges()) {
            if (work > MAX_WORK) {
                return false;
            }
            found = leadsToGoal.cardinality();
            for (int state = chain.size() - 1; state >= 0; state--) {
                for (int edge = chain.firstEdge(state);
                        edge < chain.firstEdge(state + 1) && !leadsToGoal.get(state);
                        edge++) {
                    if (chain.target(edge) == Chain.GOAL || leadsToGoal.get(chain.target(edge))) {
                        leadsToGoal.set(state);
                    }
                }
            }
        }
        return true;
    }

    /** The most steps to the goal; empty if a state can come again. It takes the states in topological order. */
    private OptionalInt longestWay() {
        int[] waysIn = new int[chain.size()];
        IntStream.range(0, chain.edges())
                .map(chain::target)
                .filter(next -> next != Chain.GOAL)
                .forEach(next -> waysIn[next]++);
        int[] steps = new int[chain.size()];
        Deque<Integer> ready = new ArrayDeque<>(waysIn[0] == 0 ? List.of(0) : List.of());
        int done = 0;
        for (; !ready.isEmpty(); done++) {
            int state = ready.remove();
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                int next = chain.target(edge);
                if (next != Chain.GOAL) {
                    steps[next] = Math.max(steps[next], steps[state] + 1);
                    if (--waysIn[next] == 0) {
                        ready.add(next);
                    }
                }
            }
        }
        return done == chain.size()
                ? OptionalInt.of(Arrays.stream(steps).max().orElseThrow() + 1)
                : OptionalInt.empty();
    }
}

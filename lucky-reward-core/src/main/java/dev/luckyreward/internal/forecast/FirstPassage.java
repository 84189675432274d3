package dev.luckyreward.internal.forecast;

import static dev.luckyreward.internal.forecast.MarkovChain.GOAL;
import static dev.luckyreward.internal.forecast.MarkovChain.MAX_VISITS;

import dev.luckyreward.campaign.SpinsNeeded;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;

/**
 * Works out the chance that a chain first reaches its goal at each step, by carrying the chance of every state forward.
 * It ends when none is left, or when all shrink by one factor from then on, which gives the rest as a geometric series.
 */
final class FirstPassage {
    private static final int MAX_STEPS = 2_000_000;
    private static final double NEGLIGIBLE = 1e-16;

    /** The chance of being in each state, and a list of the states where it is not 0. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Spread(double[] chances, int[] occupied) {}

    private final MarkovChain<?> chain;
    private final BitSet leadsToGoal = new BitSet();
    private final DoubleStream.Builder arrivals = DoubleStream.builder();
    private Spread now;
    private Spread next;
    private int occupiedCount = 1;
    private double onTheWay = 1;
    private int steps;

    FirstPassage(MarkovChain<?> chain) {
        this.chain = chain;
        this.now = new Spread(new double[chain.size()], new int[chain.size()]);
        this.next = new Spread(new double[chain.size()], new int[chain.size()]);
        now.chances[0] = 1;
    }

    /**
     * Empty if that takes too long.
     *
     * @param period the fewest steps after which the states' chances can be in the same proportions again
     * @param firstSpin the number of the first step, which is 0 for a chest
     */
    Optional<SpinsNeeded> spinsNeeded(int period, int firstSpin) {
        findStatesThatLeadToGoal();
        boolean certain = leadsToGoal.cardinality() == chain.size();
        OptionalInt worstCase = certain ? longestWay(firstSpin) : OptionalInt.empty();
        if (firstSpin > 0) {
            arrivals.add(0);
        }
        while (steps < MAX_STEPS && chain.visits < MAX_VISITS) {
            // Comparing the proportions looks at every state, so it is done only now and then.
            long nextComparison = chain.visits + 16L * chain.size();
            while (chain.visits < nextComparison && onTheWay >= NEGLIGIBLE && steps < MAX_STEPS) {
                step();
            }
            double[] earlier = now.chances.clone();
            double before = onTheWay;
            double left = 0;
            for (int step = 0; step < period; step++) {
                left += step();
            }
            double shrinkage = onTheWay < NEGLIGIBLE ? 1 : left / before;
            // A drift between states must be slight beside what leaves, or it would change a very long way.
            if (onTheWay < NEGLIGIBLE || drift(earlier, before) < Math.min(1e-13, shrinkage / 100)) {
                return Optional.of(ExactSpins.of(arrivals.build().toArray(), period, shrinkage, certain, worstCase));
            }
        }
        return Optional.empty();
    }

    /** Moves every chance on by one draw, and returns how much reaches the goal, or a state that never will. */
    private double step() {
        double arrived = 0;
        double lost = 0;
        int count = 0;
        onTheWay = 0;
        for (int i = 0; i < occupiedCount; i++) {
            int state = now.occupied[i];
            int[] targets = chain.targets.get(state);
            double[] edges = chain.chances.get(state);
            for (int edge = 0; edge < targets.length; edge++) {
                double chance = now.chances[state] * edges[edge];
                if (targets[edge] == GOAL) {
                    arrived += chance;
                } else if (!leadsToGoal.get(targets[edge])) {
                    lost += chance;
                } else if (chance >= Double.MIN_NORMAL) {
                    if (next.chances[targets[edge]] == 0) {
                        next.occupied[count++] = targets[edge];
                    }
                    next.chances[targets[edge]] += chance;
                    onTheWay += chance;
                }
            }
            chain.visits += 1 + targets.length;
            now.chances[state] = 0;
        }
        Spread emptied = now;
        now = next;
        next = emptied;
        occupiedCount = count;
        steps++;
        arrivals.add(arrived);
        return arrived + lost;
    }

    /** How far the states' proportions have moved. */
    private double drift(double[] earlier, double earlierTotal) {
        double drift = 0;
        for (int state = 0; state < earlier.length; state++) {
            drift += Math.abs(earlier[state] / earlierTotal - now.chances[state] / onTheWay);
        }
        return drift;
    }

    private void findStatesThatLeadToGoal() {
        for (int found = -1; found < leadsToGoal.cardinality() && chain.visits < MAX_VISITS; ) {
            found = leadsToGoal.cardinality();
            for (int state = chain.size() - 1; state >= 0; state--) {
                for (int target : chain.targets.get(state)) {
                    if (target == GOAL || leadsToGoal.get(target)) {
                        leadsToGoal.set(state);
                    }
                }
            }
            chain.visits += chain.edges;
        }
    }

    /** The last spin that can reach the goal; empty if a state can come again. It goes in topological order. */
    private OptionalInt longestWay(int firstSpin) {
        int[] waysIn = new int[chain.size()];
        chain.targets.forEach(
                targets -> Arrays.stream(targets).filter(to -> to != GOAL).forEach(to -> waysIn[to]++));
        int[] longest = new int[chain.size()];
        int[] order = new int[chain.size()];
        int ordered = waysIn[0] == 0 ? 1 : 0;
        for (int i = 0; i < ordered; i++) {
            for (int target : chain.targets.get(order[i])) {
                // A state is ordered after all that lead to it, and the last of those has the longest way.
                if (target != GOAL && --waysIn[target] == 0) {
                    longest[ordered] = longest[i] + 1;
                    order[ordered++] = target;
                }
            }
        }
        return ordered < chain.size() ? OptionalInt.empty() : OptionalInt.of(longest[ordered - 1] + firstSpin);
    }
}

package dev.luckyreward.internal.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A Markov chain: the states that can be reached from a first one, numbered from 0, and the chances between them. */
final class Chain<S> {
    /** Where an edge leads that ends the walk. */
    static final int GOAL = -1;

    /** These keep a chain under about 150 MB, and its making near a second. */
    private static final int MAX_STATES = 150_000;

    private static final int MAX_EDGES = 5_000_000;

    private final Map<S, Integer> numbers = new HashMap<>();
    private final List<S> states = new ArrayList<>();
    private int[] firstEdges = new int[16];
    private int[] targets = new int[16];
    private double[] chances = new double[16];
    private int edges;

    private Chain() {}

    /**
     * Explores breadth first, so that most edges lead to a higher number.
     *
     * @param expand adds the edges of a state, and returns false to give up
     * @return empty if the chain is too large
     */
    static <S> Optional<Chain<S>> explore(S first, BiPredicate<S, Chain<S>> expand) {
        Chain<S> chain = new Chain<>();
        chain.number(first);
        for (int state = 0; state < chain.size(); state++) {
            if (!expand.test(chain.states.get(state), chain) || chain.isTooLarge()) {
                return Optional.empty();
            }
            if (state + 1 == chain.firstEdges.length) {
                chain.firstEdges = Arrays.copyOf(chain.firstEdges, 2 * state);
            }
            chain.firstEdges[state + 1] = chain.edges;
        }
        return Optional.of(chain);
    }

    /** Adds an edge from the state that is being expanded. A null state is the goal. */
    void add(@Nullable S next, double chance) {
        if (edges == targets.length) {
            targets = Arrays.copyOf(targets, edges + edges / 2);
            chances = Arrays.copyOf(chances, targets.length);
        }
        targets[edges] = next == null ? GOAL : number(next);
        chances[edges++] = chance;
    }

    boolean isTooLarge() {
        return states.size() > MAX_STATES || edges > MAX_EDGES;
    }

    int size() {
        return states.size();
    }

    int edges() {
        return edges;
    }

    S state(int number) {
        return states.get(number);
    }

    /** A state's edges run from this one to just before the next state's first. */
    int firstEdge(int state) {
        return firstEdges[state];
    }

    int target(int edge) {
        return targets[edge];
    }

    double chance(int edge) {
        return chances[edge];
    }

    private int number(S state) {
        Integer known = numbers.get(state);
        if (known != null) {
            return known;
        }
        numbers.put(state, states.size());
        states.add(state);
        return states.size() - 1;
    }
}

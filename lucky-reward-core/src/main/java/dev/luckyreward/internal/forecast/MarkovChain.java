package dev.luckyreward.internal.forecast;

import dev.luckyreward.internal.rules.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The states that can be reached from a first one, numbered from 0, and the chances of going from one to another. */
final class MarkovChain<S> {
    /** Where an edge leads that ends the walk. */
    static final int GOAL = -1;

    /** How many edges may be followed to solve a chain, which takes about a second. */
    static final long MAX_VISITS = 600_000_000;

    private static final long MAX_BYTES = 128_000_000;
    private static final int STATE_BYTES = 350;
    private static final int COUNT_BYTES = 64;
    private static final int EDGE_BYTES = 12;

    final List<S> states = new ArrayList<>();
    // For each state, where its edges lead, and with what chances.
    final List<int[]> targets = new ArrayList<>();
    final List<double[]> chances = new ArrayList<>();

    long edges;
    /** How many edges have been followed to solve it. */
    long visits;

    private final Map<S, Integer> numbers = new HashMap<>();
    private final DrawStates draws;
    private final Function<S, Counters> countsOf;
    private Map<Integer, Double> newEdges = new LinkedHashMap<>();
    private long bytes;

    MarkovChain(DrawStates draws, S first, Function<S, Counters> countsOf) {
        this.draws = draws;
        this.countsOf = countsOf;
        numbers.computeIfAbsent(first, this::number);
    }

    /** Has each state {@link #add} its edges, breadth first. Returns false if that takes too much memory or work. */
    boolean explore(Consumer<S> addEdges) {
        while (targets.size() < size() && mayGrow()) {
            addEdges.accept(states.get(targets.size()));
            targets.add(newEdges.keySet().stream().mapToInt(each -> each).toArray());
            chances.add(newEdges.values().stream().mapToDouble(each -> each).toArray());
            edges += newEdges.size();
            newEdges = new LinkedHashMap<>();
        }
        return mayGrow();
    }

    /** Adds an edge from the state that is being explored. A null state is the goal. */
    void add(@Nullable S next, double chance) {
        draws.work += next == null ? 1 : 3 + countsOf.apply(next).size();
        newEdges.merge(next == null ? GOAL : numbers.computeIfAbsent(next, this::number), chance, Double::sum);
    }

    boolean mayGrow() {
        return bytes + EDGE_BYTES * edges < MAX_BYTES && draws.work < DrawStates.BUDGET;
    }

    int size() {
        return states.size();
    }

    private int number(S state) {
        bytes += STATE_BYTES + (long) COUNT_BYTES * countsOf.apply(state).size();
        states.add(state);
        return states.size() - 1;
    }
}

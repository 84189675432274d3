package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.forecast.DrawStates.State;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The share of a very long run of spins on one wheel that gives each prize. No cap is reached, and a box that does not
 * refill itself is taken to be refilled when it is empty.
 *
 * @param simulatedSpins how many spins the rates were sampled from; 0 if they were computed
 * @param effort the work that it took, where 1 is about a second; unlike time, it is the same on every run
 */
public record LongRun(Map<String, Double> rates, long simulatedSpins, double effort) {

    private static final long MAX_EDGES_VISITED = 300_000_000;
    private static final int MAX_SWEEPS = 100_000;
    private static final double SETTLED = 1e-14;

    /** The share of the time spent in each state, or null if that did not settle, and the work of finding out. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Sweeps(double @Nullable [] shares, long edgesVisited) {}

    /** Walks the wheel's states if they are few enough, and otherwise simulates it from a fixed seed. */
    public static LongRun of(Draws draws, DrawTable table, int callSize, Set<String> soldOut) {
        DrawStates states = new DrawStates(draws, new DrawStates.Assumptions(callSize, false, soldOut));
        Map<String, Double> rates = new HashMap<>();
        Chain<State> chain = Chain.<State>explore(
                        DrawStates.first(), (state, edges) -> expand(states, table, state, edges))
                .orElse(null);
        Sweeps sweeps = chain == null ? new Sweeps(null, 0) : timeInEachState(chain);
        double[] shares = sweeps.shares();
        if (chain == null || shares == null) {
            return simulate(states, table, sweeps);
        }
        for (int i = 0; i < shares.length; i++) {
            double share = shares[i];
            states.forEachPrize(
                    table, chain.state(i), (prize, chance) -> rates.merge(prize.id(), share * chance, Double::sum));
        }
        return new LongRun(rates, 0, effort(states, sweeps));
    }

    public double rate(String prizeId) {
        return rates.getOrDefault(prizeId, 0.0);
    }

    /** The standard error of a simulated rate, taken as if spins were independent; 0 for a computed one. */
    public double error(String prizeId) {
        if (simulatedSpins == 0) {
            return 0;
        }
        double rate = Math.max(rate(prizeId), 1.0 / (double) simulatedSpins);
        return Math.sqrt(rate * (1 - rate) / (double) simulatedSpins);
    }

    private static boolean expand(DrawStates states, DrawTable table, State state, Chain<State> edges) {
        Map<Object, Prize> examples = new LinkedHashMap<>();
        Map<Object, Double> chances = new HashMap<>();
        states.forEachPrize(table, state, (prize, chance) -> {
            Object effect = table.effect(prize);
            examples.putIfAbsent(effect, prize);
            chances.merge(effect, chance, Double::sum);
        });
        examples.forEach((effect, prize) ->
                edges.add(next(states, table, state, prize), Objects.requireNonNull(chances.get(effect))));
        return states.work() < DrawStates.BUDGET;
    }

    private static State next(DrawStates states, DrawTable table, State state, Prize given) {
        State next = states.after(table, true, state, given);
        return table.spinsLeft(next.counts()) == 0 ? DrawStates.first() : next;
    }

    /**
     * Finds the stationary distribution, if it settles in time. Each sweep carries the chance forward through all
     * the states in order, so it covers a whole run of misses, or a whole box, at once. What flows back feeds the next
     * sweep. Mixing that with the last sweep's input keeps a chain with a fixed period from swinging for ever.
     */
    private static Sweeps timeInEachState(Chain<State> chain) {
        double[] input = new double[chain.size()];
        double[] time = new double[chain.size()];
        input[0] = 1;
        for (long sweep = 0; sweep < MAX_SWEEPS && sweep * chain.edges() < MAX_EDGES_VISITED; sweep++) {
            double[] flow = input.clone();
            for (int state = 0; state < time.length; state++) {
                double leaving = 0;
                for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                    leaving += chain.target(edge) == state ? 0 : chain.chance(edge);
                }
                time[state] = leaving == 0 ? flow[state] : flow[state] / leaving;
                flow[state] = leaving == 0 ? flow[state] : 0;
                for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                    if (chain.target(edge) != state) {
                        flow[chain.target(edge)] += time[state] * chain.chance(edge);
                    }
                }
            }
            double change = 0;
            for (int state = 0; state < time.length; state++) {
                change += Math.abs(flow[state] - input[state]);
                input[state] = 0.25 * input[state] + 0.75 * flow[state];
            }
            if (change < SETTLED) {
                double total = Arrays.stream(time).sum();
                return new Sweeps(Arrays.stream(time).map(each -> each / total).toArray(), (sweep + 1) * chain.edges());
            }
        }
        return new Sweeps(null, MAX_EDGES_VISITED);
    }

    private static double effort(DrawStates states, Sweeps sweeps) {
        return (double) states.work() / DrawStates.BUDGET + (double) sweeps.edgesVisited() / MAX_EDGES_VISITED;
    }

    private static LongRun simulate(DrawStates states, DrawTable table, Sweeps sweeps) {
        SplittableRandom random = new SplittableRandom(0);
        Map<String, Double> rates = new HashMap<>();
        State state = DrawStates.first();
        long spins = 0;
        for (long until = states.work() + DrawStates.BUDGET; states.work() < until; spins++) {
            Prize given = Objects.requireNonNull(states.sample(table, state, random));
            rates.merge(given.id(), 1.0, Double::sum);
            state = next(states, table, state, given);
        }
        double total = (double) spins;
        rates.replaceAll((id, wins) -> wins / total);
        return new LongRun(rates, spins, effort(states, sweeps));
    }
}

package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.forecast.MergedPrizes.Ownership;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The share of a very long run of spins on one wheel that gives each prize. No cap is reached, and the player has
 * every unique prize. A box or a wheel that runs out is taken to start again when it does.
 *
 * @param simulatedSpins how many spins the rates were sampled from; 0 if they were computed
 * @param rough whether the wheel runs out, and did so too seldom in those spins for the rates to be shown
 * @param effort the work that it took, where 1 is about a second; unlike time, it is the same on every run
 */
public record LongRunRates(Map<String, Double> rates, long simulatedSpins, boolean rough, double effort) {

    private static final int MAX_SWEEPS = 100_000;
    private static final double SETTLED = 1e-14;

    /** A prize that comes once between full and empty then has an error of 5%. */
    private static final int MIN_RUNS = 400;

    /** For a player who has chosen this featured prize, or none if that is empty. */
    public static LongRunRates of(Draws draws, DrawTable whole, int callSize, Set<String> soldOut, String chosen) {
        Ownership unique = whole.unique().canRunOut() ? Ownership.FOLLOWED : Ownership.OWNED;
        return of(draws, evened(whole), callSize, soldOut, chosen, unique);
    }

    /** Prizes that each come once, and that all rules treat alike, have the same rate in whatever order they come. */
    private static DrawTable evened(DrawTable table) {
        Set<Prize> once = Set.copyOf(table.unique().sureToBeWon());
        long kinds = once.stream()
                .map(prize -> prize.limited() ? prize : table.role(prize))
                .distinct()
                .count();
        return kinds != 1
                ? table
                : table.with(table.prizes().stream()
                        .map(prize -> once.contains(prize) ? prize.weight(1) : prize)
                        .toList());
    }

    /** Walks the wheel's states if they are few enough, and otherwise simulates it from a fixed seed. */
    static LongRunRates of(
            Draws draws, DrawTable whole, int callSize, Set<String> soldOut, String chosen, Ownership unique) {
        if (whole.wheel().isBox()) {
            return new LongRunRates(whole.longRunRatesOfBox(), 0, false, 0);
        }
        MergedPrizes merged = new MergedPrizes(soldOut, prize -> "", prize -> unique);
        DrawTable table = whole.with(merged.of(whole));
        DrawStates states = new DrawStates(draws, List.of(table), callSize, 0, soldOut);
        Counters first = new Counters();
        table.choose(first, chosen);
        // A rule whose prizes are sold out may never come to its first win.
        if (soldOut.isEmpty()) {
            table.rules().forEach(rule -> rule.skipFirstWins(first));
        }
        MarkovChain<Counters> chain = new MarkovChain<>(states, first, counts -> counts);
        boolean explored = chain.explore(counts -> {
            Function<Prize, Counters> after = states.after(table, true, counts);
            states.forEachPrize(table, counts, (given, chance) -> {
                Counters next = after.apply(given);
                chain.add(table.spinsLeft(next) == 0 ? first : next, chance);
            });
        });
        double[] shares = explored ? timeInEachState(chain) : null;
        Map<String, Double> sums = new HashMap<>();
        long spins = 0;
        long runs = 0;
        if (shares != null) {
            for (int i = 0; i < shares.length; i++) {
                addChances(sums, states, table, chain.states.get(i), shares[i]);
            }
        } else {
            // Adding up each spin's chances, and not its win, gives a rate even to a prize that never comes.
            SplittableRandom random = new SplittableRandom(0);
            Counters counts = first.copy();
            for (long until = states.work + DrawStates.BUDGET; states.work < until; spins++) {
                addChances(sums, states, table, counts, 1);
                states.advance(table, true, counts, states.sample(table, counts, random));
                if (table.spinsLeft(counts) == 0) {
                    counts = first.copy();
                    runs++;
                }
            }
        }
        Map<String, Double> rates = new HashMap<>();
        for (List<Prize> group : merged.groups(whole)) {
            double rate = sums.getOrDefault(group.get(0).id(), 0.0) / (double) Math.max(1, spins);
            double weight = (double) group.stream().mapToLong(Prize::weight).sum();
            group.forEach(
                    prize -> rates.put(prize.id(), group.size() == 1 ? rate : rate * (double) prize.weight() / weight));
        }
        double effort = (double) states.work / DrawStates.BUDGET + (double) chain.visits / MarkovChain.MAX_VISITS;
        return new LongRunRates(rates, spins, spins > 0 && table.unique().canRunOut() && runs < MIN_RUNS, effort);
    }

    public double rate(String prizeId) {
        return rates.getOrDefault(prizeId, 0.0);
    }

    /** The standard error of a simulated rate, taken as if spins were independent; 0 for a computed one. */
    public double error(String prizeId) {
        double spins = (double) simulatedSpins;
        return spins == 0 ? 0 : Math.sqrt(Math.max(rate(prizeId) * (1 - rate(prizeId)), 1 / spins) / spins);
    }

    private static void addChances(
            Map<String, Double> sums, DrawStates states, DrawTable table, Counters counts, double share) {
        states.forEachPrize(table, counts, (prize, chance) -> sums.merge(prize.id(), share * chance, Double::sum));
    }

    /**
     * Finds the stationary distribution, if it settles in time. Each sweep carries the chance forward through all the
     * states in order, so it covers a whole run of misses at once. What flows back feeds the next sweep. Mixing that with
     * the last sweep's input keeps a chain with a fixed period from swinging for ever.
     */
    private static double @Nullable [] timeInEachState(MarkovChain<Counters> chain) {
        double[] input = new double[chain.size()];
        double[] time = new double[chain.size()];
        input[0] = 1;
        for (int sweep = 0; sweep < MAX_SWEEPS && chain.visits < MarkovChain.MAX_VISITS; sweep++) {
            chain.visits += 2 * chain.edges;
            double[] flow = input.clone();
            for (int state = 0; state < time.length; state++) {
                int[] targets = chain.targets.get(state);
                double[] chances = chain.chances.get(state);
                double leaving = 0;
                for (int edge = 0; edge < targets.length; edge++) {
                    leaving += targets[edge] == state ? 0 : chances[edge];
                }
                time[state] = leaving == 0 ? flow[state] : flow[state] / leaving;
                flow[state] = leaving == 0 ? flow[state] : 0;
                for (int edge = 0; edge < targets.length; edge++) {
                    flow[targets[edge]] += targets[edge] == state ? 0 : time[state] * chances[edge];
                }
            }
            double change = 0;
            for (int state = 0; state < time.length; state++) {
                change += Math.abs(flow[state] - input[state]);
                input[state] = 0.25 * input[state] + 0.75 * flow[state];
            }
            if (change < SETTLED) {
                double total = Arrays.stream(time).sum();
                return Arrays.stream(time).map(each -> each / total).toArray();
            }
        }
        return null;
    }
}

package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.SpinsNeeded;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The chance of arriving on each spin: a list, whose last few entries then repeat for ever, smaller each time. */
final class SpinsDistribution implements SpinsNeeded {
    /** A chance that is computed as a hair under a percentile has reached it. */
    private static final double ROUNDING = 1e-12;

    private final double[] arrivals;
    private final double[] within;
    private final int period;
    /** The share, from 0 to 1, by which each repeat is smaller than the one before. At 1 nothing repeats. */
    private final double shrinkage;

    private final boolean certain;
    private final OptionalInt worstCase;
    private final int simulatedPlayers;

    private SpinsDistribution(
            double[] arrivals,
            int period,
            double shrinkage,
            boolean certain,
            OptionalInt worstCase,
            int simulatedPlayers) {
        this.arrivals = arrivals;
        this.within = arrivals.clone();
        for (int spin = 1; spin < within.length; spin++) {
            within[spin] += within[spin - 1];
        }
        this.period = period;
        this.shrinkage = Math.min(1, shrinkage);
        this.certain = certain;
        this.worstCase = worstCase;
        this.simulatedPlayers = simulatedPlayers;
    }

    static SpinsNeeded exact(double[] arrivals, int period, double shrinkage, boolean certain, OptionalInt worstCase) {
        return new SpinsDistribution(arrivals, period, shrinkage, certain, worstCase, 0);
    }

    static SpinsNeeded sampled(long[] arrivals, int players) {
        double[] shares = Arrays.stream(arrivals)
                .mapToDouble(count -> (double) count / players)
                .toArray();
        return new SpinsDistribution(
                shares, 1, 1, Arrays.stream(arrivals).sum() == players, OptionalInt.empty(), players);
    }

    @Override
    public double chanceWithin(int spins) {
        if (spins < 0) {
            return 0;
        }
        if (worstCase.isPresent() && spins >= worstCase.getAsInt()) {
            return 1;
        }
        double chance = within[Math.min(spins, within.length - 1)];
        for (int spin = arrivals.length - period; spin < arrivals.length && spins >= arrivals.length; spin++) {
            int repeats = (spins - spin) / period;
            chance += repeats == 0
                    ? 0
                    : arrivals[spin] * (1 - shrinkage) * -Math.expm1(repeats * Math.log1p(-shrinkage)) / shrinkage;
        }
        return Math.min(1, chance);
    }

    @Override
    public OptionalInt percentile(int percent) {
        if (percent < 1 || percent > 100) {
            throw new IllegalArgumentException("A percentile is from 1 to 100, not " + percent);
        }
        if (percent == 100 && simulatedPlayers == 0) {
            return worstCase;
        }
        double wanted = percent / 100.0 - ROUNDING;
        int low = 0;
        int high = Integer.MAX_VALUE;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (chanceWithin(middle) >= wanted) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return chanceWithin(low) >= wanted ? OptionalInt.of(low) : OptionalInt.empty();
    }

    @Override
    public double mean() {
        if (!certain) {
            return Double.POSITIVE_INFINITY;
        }
        double listed = IntStream.range(0, arrivals.length)
                .mapToDouble(spin -> spin * arrivals[spin])
                .sum();
        double repeated = IntStream.range(arrivals.length - period, arrivals.length)
                .mapToDouble(spin -> arrivals[spin] * (spin + period / shrinkage))
                .sum();
        return listed + repeated * (1 - shrinkage) / shrinkage;
    }

    @Override
    public OptionalInt worstCase() {
        return worstCase;
    }

    @Override
    public int simulatedPlayers() {
        return simulatedPlayers;
    }

    @Override
    public double meanError() {
        double mean = mean();
        if (simulatedPlayers == 0 || !certain) {
            return simulatedPlayers == 0 ? 0 : mean;
        }
        return Math.sqrt(IntStream.range(0, arrivals.length)
                        .mapToDouble(spin -> arrivals[spin] * (spin - mean) * (spin - mean))
                        .sum()
                / simulatedPlayers);
    }

    @Override
    public String toString() {
        String method = simulatedPlayers == 0 ? "" : ", simulated over " + simulatedPlayers + " players";
        if (!certain) {
            return String.format(
                    Locale.ROOT, "reached by %.1f%% of players%s", 100 * chanceWithin(Integer.MAX_VALUE), method);
        }
        String bound = simulatedPlayers > 0
                ? String.format(Locale.ROOT, " (standard error %.2f)", meanError())
                : worstCase.isPresent() ? ", and " + worstCase.getAsInt() + " at most" : "";
        return String.format(Locale.ROOT, "%.1f spins on average%s%s", mean(), bound, method);
    }
}

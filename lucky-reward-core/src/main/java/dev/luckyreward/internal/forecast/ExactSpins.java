package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.SpinsNeeded;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * The chance of arriving on each spin: a list, whose last entries then repeat for ever, smaller each time.
 *
 * @param within the running total of the arrivals
 * @param period how many entries repeat
 * @param shrinkage the share, from 0 to 1, by which each repeat is smaller than the one before. At 1 nothing repeats
 * @param certain whether every player gets there
 */
@SuppressWarnings("ArrayRecordComponent")
record ExactSpins(
        double[] arrivals, double[] within, int period, double shrinkage, boolean certain, OptionalInt worstCase)
        implements SpinsNeeded {

    /** A chance that is computed as a hair under a percentile has reached it. */
    private static final double ROUNDING = 1e-12;

    static SpinsNeeded of(double[] arrivals, int period, double shrinkage, boolean certain, OptionalInt worstCase) {
        double[] within = arrivals.clone();
        for (int spin = 1; spin < within.length; spin++) {
            within[spin] += within[spin - 1];
        }
        return new ExactSpins(arrivals, within, period, Math.min(1, shrinkage), certain, worstCase);
    }

    static void checkPercentile(int percent) {
        if (percent < 1 || percent > 100) {
            throw new IllegalArgumentException("A percentile is from 1 to 100, not " + percent);
        }
    }

    @Override
    public double chanceWithin(int spins) {
        if (spins < 0 || (worstCase.isPresent() && spins >= worstCase.getAsInt())) {
            return spins < 0 ? 0 : 1;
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
        checkPercentile(percent);
        if (percent == 100) {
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
        double mean = 0;
        for (int spin = 0; spin < arrivals.length; spin++) {
            double repeats = spin < arrivals.length - period ? 0 : (1 - shrinkage) / shrinkage;
            mean += arrivals[spin] * (spin + repeats * (spin + period / shrinkage));
        }
        return certain ? mean : Double.POSITIVE_INFINITY;
    }

    @Override
    public int simulatedPlayers() {
        return 0;
    }

    @Override
    public double meanError() {
        return 0;
    }

    @Override
    public String toString() {
        String bound = worstCase.isPresent() ? ", and " + worstCase.getAsInt() + " at most" : "";
        return certain
                ? String.format(Locale.ROOT, "%.1f spins on average%s", mean(), bound)
                : String.format(Locale.ROOT, "reached by %.1f%% of players", 100 * chanceWithin(Integer.MAX_VALUE));
    }
}

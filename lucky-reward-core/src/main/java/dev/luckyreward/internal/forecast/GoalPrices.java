package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.Prices;

/** What a new player pays on one wheel, who buys every spin in calls of one size, in one day and one cycle. */
public record GoalPrices(Wheel wheel, int callSize) {
    private static final int MAX_SPINS = 10_000_000;

    /** Up to this call the mean adds each one. Later calls are added in runs, each priced by the call in its middle. */
    private static final int CALLS_ADDED_SINGLY = 100_000;

    /** The share of players still short of the goal at which the sum stops. */
    private static final double NEGLIGIBLE = 1e-12;

    public long ofSpins(Price price, int spins) {
        if (spins < 0 || spins > MAX_SPINS) {
            throw new IllegalArgumentException("A price is for 0 to " + MAX_SPINS + " spins, not " + spins);
        }
        Counters counts = new Counters();
        long total = 0;
        for (long made = 0; made < spins; made += callSize) {
            total = Math.addExact(total, callAfter(made, price, counts));
        }
        return total;
    }

    /** Each call's price counts by the share of players who need that call. */
    public double mean(Price price, SpinsNeeded goal) {
        if (Double.isInfinite(goal.mean())) {
            return Double.POSITIVE_INFINITY;
        }
        double everyone = goal.chanceWithin(Integer.MAX_VALUE);
        if (everyone < 1 - 1e-6) {
            throw new IllegalStateException("The goal can take more than " + Integer.MAX_VALUE + " spins");
        }
        Counters counts = new Counters();
        double mean = 0;
        double share = 1;
        for (long call = 0; share > NEGLIGIBLE; ) {
            long eachSide = call / CALLS_ADDED_SINGLY;
            long made = (call + eachSide) * callSize;
            share = everyone - goal.chanceWithin((int) Math.min(made, Integer.MAX_VALUE));
            mean += share * (double) (2 * eachSide + 1) * (double) callAfter(made, price, counts);
            call += 2 * eachSide + 1;
        }
        return mean;
    }

    private long callAfter(long spinsMade, Price price, Counters counts) {
        counts.set(Counter.spinsOn(wheel), spinsMade);
        return Prices.charge(wheel, price.asset(), counts, callSize);
    }
}

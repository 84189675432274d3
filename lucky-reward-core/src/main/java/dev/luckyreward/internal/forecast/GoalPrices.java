package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.Prices;
import java.util.function.LongSupplier;

/** What a new player pays on one wheel, who buys every spin in calls of one size, in one day and one cycle. */
public record GoalPrices(Wheel wheel, int callSize) {
    private static final int MAX_CALLS = 10_000_000;

    /** The share of players still short of the goal at which the sum stops. */
    private static final double NEGLIGIBLE = 1e-12;

    public long ofSpins(Price price, int spins) {
        LongSupplier nextCall = calls(price);
        long total = 0;
        for (long made = 0; made < spins; made += callSize) {
            total = Math.addExact(total, nextCall.getAsLong());
        }
        return total;
    }

    /** Each call's price counts by the share of players who need that call. */
    public double mean(Price price, SpinsNeeded goal) {
        if (Double.isInfinite(goal.mean())) {
            return Double.POSITIVE_INFINITY;
        }
        LongSupplier nextCall = calls(price);
        double everyone = goal.chanceWithin(Integer.MAX_VALUE);
        double mean = 0;
        double share;
        for (int call = 0; (share = everyone - goal.chanceWithin(call * callSize)) > NEGLIGIBLE; call++) {
            mean += share * (double) nextCall.getAsLong();
        }
        return mean;
    }

    private LongSupplier calls(Price price) {
        Counters counts = new Counters();
        Counter spins = Counter.spinsOn(wheel);
        return () -> {
            if (counts.get(spins) / callSize == MAX_CALLS) {
                throw new IllegalStateException("The price of more than " + MAX_CALLS + " calls cannot be forecast");
            }
            long amount = Prices.charge(wheel, price.asset(), counts, callSize);
            counts.set(spins, counts.get(spins) + callSize);
            return amount;
        };
    }
}

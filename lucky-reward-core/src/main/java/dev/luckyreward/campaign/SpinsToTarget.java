package dev.luckyreward.campaign;

import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/**
 * How many spins after the chest reach the target, by simulation with the code that draws. Spins won on the wheel count
 * like any other. A simulated player gives up after 100,000 spins.
 */
public final class SpinsToTarget {
    private static final int MAX_TRIALS = 100_000;
    private static final int MAX_SPINS = 100_000;
    private static final long DRAW_BUDGET = 20_000_000;
    private static final int GAVE_UP = Integer.MAX_VALUE;

    private final int[] sorted;

    private SpinsToTarget(int[] sorted) {
        this.sorted = sorted;
    }

    static SpinsToTarget simulate(Campaign campaign, long target) {
        SplittableRandom random = new SplittableRandom(0);
        Draws draws = Draws.of(campaign);
        int[] needed = new int[MAX_TRIALS];
        int trials = 0;
        for (long made = 0; trials < MAX_TRIALS && made < DRAW_BUDGET; trials++) {
            needed[trials] = play(draws, target, random);
            made += Math.min(needed[trials], MAX_SPINS);
        }
        int[] sorted = Arrays.copyOf(needed, trials);
        Arrays.sort(sorted);
        return new SpinsToTarget(sorted);
    }

    private static int play(Draws draws, long target, SplittableRandom random) {
        long amount = 0;
        long misses = 0;
        for (int spins = 0; spins <= MAX_SPINS; spins++) {
            DrawTable table = spins == 0 ? draws.chest() : draws.wheel();
            Draw draw = table.draw(misses, List.of(), prize -> Availability.AVAILABLE, random::nextLong);
            amount += draw.reward().amountOf(Reward.Kind.PROGRESS);
            if (amount >= target) {
                return spins;
            }
            if (!table.pityPrizeIds().isEmpty()) {
                misses = table.pityPrizeIds().contains(draw.prizeId()) ? 0 : misses + 1;
            }
        }
        return GAVE_UP;
    }

    /** How many players were simulated: 100,000, or fewer when each takes very long. */
    public int trials() {
        return sorted.length;
    }

    /** The share of players, from 0 to 1, who reach the target within this many spins. */
    public double chanceWithin(int spins) {
        long reached = Arrays.stream(sorted)
                .filter(needed -> needed <= Math.min(spins, MAX_SPINS))
                .count();
        return (double) reached / sorted.length;
    }

    /** The spins that are enough for this percentage of players; empty if too many gave up. */
    public OptionalInt percentile(int percent) {
        if (percent < 1 || percent > 100) {
            throw new IllegalArgumentException("A percentile is from 1 to 100, not " + percent);
        }
        int spins = sorted[(sorted.length * percent - 1) / 100];
        return spins == GAVE_UP ? OptionalInt.empty() : OptionalInt.of(spins);
    }

    /** The mean number of spins; infinite if any player gave up. */
    public double mean() {
        return percentile(100).isEmpty()
                ? Double.POSITIVE_INFINITY
                : Arrays.stream(sorted).average().orElseThrow();
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.1f spins on average, simulated over %d players", mean(), trials());
    }
}

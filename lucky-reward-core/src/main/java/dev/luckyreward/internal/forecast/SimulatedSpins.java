package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.SpinsNeeded;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;

/** What simulated players needed, each followed up to the last spin. The list has those who got there, in rising order. */
record SimulatedSpins(List<Integer> spins, int simulatedPlayers, int lastSpin) implements SpinsNeeded {

    @Override
    public double chanceWithin(int most) {
        requireKnown(most);
        // No entry compares as equal, so the search ends behind the last that is within.
        int within = -1 - Collections.binarySearch(spins, most, (each, limit) -> each <= limit ? -1 : 1);
        return (double) within / simulatedPlayers;
    }

    @Override
    public OptionalInt percentile(int percent) {
        ExactSpins.checkPercentile(percent);
        int players = (percent * simulatedPlayers + 99) / 100;
        if (players <= spins.size()) {
            return OptionalInt.of(spins.get(players - 1));
        }
        requireKnown(Integer.MAX_VALUE);
        return OptionalInt.empty();
    }

    @Override
    public double mean() {
        requireKnown(Integer.MAX_VALUE);
        return spins.size() < simulatedPlayers
                ? Double.POSITIVE_INFINITY
                : spins.stream().mapToDouble(each -> each).sum() / simulatedPlayers;
    }

    @Override
    public double meanError() {
        double mean = mean();
        DoubleStream squares = spins.stream().mapToDouble(each -> (each - mean) * (each - mean));
        return Double.isInfinite(mean) ? mean : Math.sqrt(squares.sum()) / simulatedPlayers;
    }

    @Override
    public OptionalInt worstCase() {
        return OptionalInt.empty();
    }

    @Override
    public OptionalInt knownUpTo() {
        return lastSpin < Integer.MAX_VALUE ? OptionalInt.of(lastSpin) : OptionalInt.empty();
    }

    @Override
    public String toString() {
        String reached =
                String.format(Locale.ROOT, "reached by %.1f%% of players", 100.0 * spins.size() / simulatedPlayers);
        String figures = knownUpTo().isPresent()
                ? reached + " within " + lastSpin + " spins, and too large to forecast further"
                : spins.size() < simulatedPlayers
                        ? reached
                        : String.format(
                                Locale.ROOT, "%.1f spins on average (standard error %.2f)", mean(), meanError());
        return figures + ", simulated over " + simulatedPlayers + " players";
    }

    private void requireKnown(int most) {
        if (most > lastSpin) {
            throw new IllegalStateException("The way to this goal is too large to forecast past spin " + lastSpin
                    + ". Ask for chanceWithin up to there");
        }
    }
}

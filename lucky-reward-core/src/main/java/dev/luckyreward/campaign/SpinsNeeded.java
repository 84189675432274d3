package dev.luckyreward.campaign;

import java.util.OptionalInt;

/**
 * How many spins a new player needs to reach a goal. The chest is free, and a spin that was won counts like any other.
 * The figures are exact, but for the rounding of doubles, unless {@link #simulatedPlayers()} says otherwise. A
 * figure that is out of reach even so, as {@link #knownUpTo()} tells, throws {@link IllegalStateException}.
 */
public interface SpinsNeeded {
    /** The share of players, from 0 to 1, who get there within this many spins. */
    double chanceWithin(int spins);

    /** The spins that are enough for this percentage of players, from 1 to 100; empty if no number is. */
    OptionalInt percentile(int percent);

    /** The mean number of spins; infinite if some players never get there. */
    double mean();

    /** The most spins that anyone can need; empty if there is no such bound, or the figures are simulated. */
    OptionalInt worstCase();

    /** 0 if the figures are exact. Otherwise how many players were simulated. */
    int simulatedPlayers();

    /**
     * Empty, unless the way is too long to simulate to its end. Then it is the last spin that was simulated: there is no
     * mean, and no chance or percentile past that spin.
     */
    default OptionalInt knownUpTo() {
        return OptionalInt.empty();
    }

    /** The standard error of {@link #mean()}; 0 if it is exact. */
    double meanError();

    /** The greatest standard error of {@link #chanceWithin}; 0 if it is exact. */
    default double chanceError() {
        return simulatedPlayers() == 0 ? 0 : 0.5 / Math.sqrt(simulatedPlayers());
    }
}

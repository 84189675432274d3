package dev.luckyreward.campaign;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * Free spins that come back with time. A new player has the maximum, and the interval starts when one is spent.
 *
 * @param spins how many come back at a time
 * @param every the interval
 * @param max how many a player can hold
 */
public record SpinRefill(int spins, Duration every, int max) {
    /** Made by {@link Campaign.Builder#refillSpins}. */
    public SpinRefill {
        every = every.truncatedTo(ChronoUnit.MILLIS);
    }
}

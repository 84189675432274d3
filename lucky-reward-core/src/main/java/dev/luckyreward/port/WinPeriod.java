package dev.luckyreward.port;

import java.time.Instant;

/**
 * A stretch of a player's history, up to now, in which wins are counted.
 *
 * @param since the first instant that counts
 * @param firstCycleId the first cycle that counts
 */
public record WinPeriod(Instant since, long firstCycleId) {
    /** The whole history. */
    public static final WinPeriod EVER = new WinPeriod(Instant.EPOCH, 0);
}

package dev.luckyreward;

/**
 * What the passing of time did to a player's spins just before a record or ledger entry. It is stored in that same
 * row, so the first spin of a day writes no more rows than any other.
 *
 * @param lapsedDaily the allowance left over from an earlier day
 * @param lapsedCycle the spins left over from a cycle, or a campaign, that ended
 * @param allowance the new day's allowance
 */
public record Rollover(long lapsedDaily, long lapsedCycle, long allowance) {}

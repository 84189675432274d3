package dev.luckyreward;

/**
 * What a refund achieved. Both figures are 0 if the grant had not arrived, or was capped.
 *
 * @param takenBack the grant's spins that were still unspent, and are now gone
 * @param shortfall the grant's spins that had been spent or had lapsed
 */
public record Revocation(long takenBack, long shortfall) {}

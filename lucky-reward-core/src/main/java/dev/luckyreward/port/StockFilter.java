package dev.luckyreward.port;

/**
 * Picks out the stock levels that could mean "sold out", so that odds need not read the others.
 *
 * @param leastWon a level with this many wins or more is picked
 * @param firstDay so is one with a win on this day or a later one
 */
public record StockFilter(long leastWon, long firstDay) {
    /** Whether the level is one of those wanted. */
    public boolean picks(StockLevel level) {
        return level.won() >= leastWon || level.day() >= firstDay;
    }
}

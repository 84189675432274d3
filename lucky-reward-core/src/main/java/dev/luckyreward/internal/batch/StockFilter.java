package dev.luckyreward.internal.batch;

import dev.luckyreward.port.StockLevel;
import java.util.function.Predicate;

/**
 * Picks out the stock levels that could mean "sold out", in a form that the SQL adapter can turn into a query.
 *
 * @param leastWon a level with this many wins or more is picked
 * @param firstDay so is one with a win on this day or a later one
 */
public record StockFilter(long leastWon, long firstDay) implements Predicate<StockLevel> {
    @Override
    public boolean test(StockLevel level) {
        return level.won() >= leastWon || level.day() >= firstDay;
    }
}

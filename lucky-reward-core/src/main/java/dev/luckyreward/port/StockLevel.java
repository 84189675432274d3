package dev.luckyreward.port;

/**
 * How much of a stocked prize is gone. The limits are in the campaign, so a new version can change them.
 *
 * @param prizeId the prize
 * @param won the wins of all time
 * @param day the id of the latest day with a win
 * @param wonThatDay the wins on that day
 */
public record StockLevel(String prizeId, long won, long day, long wonThatDay) {
    /** The wins that led from the earlier level to this one, as a level of their own. */
    public StockLevel since(StockLevel earlier) {
        return new StockLevel(
                prizeId, won - earlier.won, day, day == earlier.day ? wonThatDay - earlier.wonThatDay : wonThatDay);
    }

    /** This level as if those wins, from {@link #since}, had not been. The day never goes back. */
    public StockLevel without(StockLevel wins) {
        return new StockLevel(
                prizeId, won - wins.won, day, day == wins.day ? wonThatDay - wins.wonThatDay : wonThatDay);
    }
}

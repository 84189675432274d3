package dev.luckyreward.port;

/**
 * How much of a stocked prize is gone. The limits are in the campaign, so a new version can change them.
 *
 * @param prizeId the prize
 * @param won the wins of all time
 * @param day the id of the latest day with a win
 * @param wonThatDay the wins on that day
 */
public record StockLevel(String prizeId, long won, long day, long wonThatDay) {}

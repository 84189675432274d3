package dev.luckyreward.books;

import org.jspecify.annotations.Nullable;

/**
 * What remains of a stocked prize.
 *
 * @param prizeId the prize
 * @param won how many were won while it had a stock
 * @param total how many remain in all, or null if there is no such limit
 * @param today how many of the day's stock are released and not yet won, at most the total; or null if there is no such limit
 */
public record StockLeft(
        String prizeId,
        long won,
        @Nullable Long total,
        @Nullable Long today) {
    /** Whether a draw of the prize gives its fallback. */
    public boolean soldOut() {
        return (total != null && total == 0) || (today != null && today == 0);
    }
}

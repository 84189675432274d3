package dev.luckyreward.campaign;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One segment of the wheel, or one entry of the chest. Start from {@link #of}.
 *
 * @param id unique in the campaign; stock, caps and pity follow it across versions
 * @param weight its share of its table; 0 is for a prize that comes only as a fallback or through pity
 * @param reward what it gives
 * @param stock how many all players together can ever win, or null for no limit
 * @param stockPerDay how many all players together can win in a day, or null for no limit
 * @param capPerPlayer how many one player can ever win, or null for no limit
 * @param fallback the id of the prize given instead once a limit is reached
 */
public record Prize(
        String id,
        long weight,
        Reward reward,
        @Nullable Long stock,
        @Nullable Long stockPerDay,
        @Nullable Long capPerPlayer,
        @Nullable String fallback) {

    /** Prefer {@link #of}. */
    public Prize {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(reward, "reward");
    }

    /** A prize with no limit. */
    public static Prize of(String id, long weight, Reward reward) {
        return new Prize(id, weight, reward, null, null, null, null);
    }

    /** This prize, won at most {@code total} times by all players together. Needs a fallback. */
    public Prize stock(long total) {
        return new Prize(id, weight, reward, total, stockPerDay, capPerPlayer, fallback);
    }

    /** This prize, won at most {@code count} times between two daily resets. Needs a fallback. */
    public Prize stockPerDay(long count) {
        return new Prize(id, weight, reward, stock, count, capPerPlayer, fallback);
    }

    /** This prize, won at most {@code wins} times by one player, over all cycles. Needs a fallback. */
    public Prize capPerPlayer(long wins) {
        return new Prize(id, weight, reward, stock, stockPerDay, wins, fallback);
    }

    /** This prize, replaced by an unlimited prize of the same table once a limit is reached. */
    public Prize fallback(String prizeId) {
        return new Prize(id, weight, reward, stock, stockPerDay, capPerPlayer, prizeId);
    }

    /** Whether wins count against a stock that all players share. */
    public boolean stocked() {
        return stock != null || stockPerDay != null;
    }

    boolean limited() {
        return stocked() || capPerPlayer != null;
    }
}

package dev.luckyreward.campaign;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Prize}. */
record PrizeSettings(
        String id,
        long weight,
        Reward reward,
        @Nullable Long stock,
        @Nullable Long stockPerDay,
        @Nullable Long capPerPlayer,
        @Nullable String fallback)
        implements Prize {
    PrizeSettings {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(reward, "reward");
    }

    @Override
    public Prize stock(long total) {
        return new PrizeSettings(id, weight, reward, total, stockPerDay, capPerPlayer, fallback);
    }

    @Override
    public Prize stockPerDay(long count) {
        return new PrizeSettings(id, weight, reward, stock, count, capPerPlayer, fallback);
    }

    @Override
    public Prize capPerPlayer(long wins) {
        return new PrizeSettings(id, weight, reward, stock, stockPerDay, wins, fallback);
    }

    @Override
    public Prize fallback(String prizeId) {
        return new PrizeSettings(id, weight, reward, stock, stockPerDay, capPerPlayer, prizeId);
    }
}

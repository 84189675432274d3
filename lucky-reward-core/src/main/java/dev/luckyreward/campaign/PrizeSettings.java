package dev.luckyreward.campaign;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Prize}. */
record PrizeSettings(
        String id,
        long weight,
        Reward reward,
        @Nullable Long stock,
        @Nullable Long stockPerDay,
        boolean hasEvenRelease,
        @Nullable Long capPerPlayer,
        @Nullable Long capPerDay,
        @Nullable Long capPerCycle,
        @Nullable Long copies,
        @Nullable String fallback,
        @Nullable String tier,
        Map<String, String> display)
        implements Prize {
    PrizeSettings {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(reward, "reward");
        display = display.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(display));
    }

    @Override
    public Prize tier(String tierId) {
        return with(next -> next.tier = tierId);
    }

    @Override
    public Prize stock(long total) {
        return with(next -> next.stock = total);
    }

    @Override
    public Prize stockPerDay(long count) {
        return with(next -> next.stockPerDay = count);
    }

    @Override
    public Prize releasedEvenly() {
        return with(next -> next.hasEvenRelease = true);
    }

    @Override
    public Prize capPerPlayer(long wins) {
        return with(next -> next.capPerPlayer = wins);
    }

    @Override
    public Prize capPerDay(long wins) {
        return with(next -> next.capPerDay = wins);
    }

    @Override
    public Prize capPerCycle(long wins) {
        return with(next -> next.capPerCycle = wins);
    }

    @Override
    public Prize copies(long count) {
        return with(next -> next.copies = count);
    }

    @Override
    public Prize fallback(String prizeId) {
        return with(next -> next.fallback = prizeId);
    }

    @Override
    public Prize display(String field, String text) {
        return with(next -> next.display.put(field, Objects.requireNonNull(text, "text")));
    }

    private Prize with(Consumer<Draft> change) {
        Draft next = new Draft();
        change.accept(next);
        return new PrizeSettings(
                id,
                weight,
                reward,
                next.stock,
                next.stockPerDay,
                next.hasEvenRelease,
                next.capPerPlayer,
                next.capPerDay,
                next.capPerCycle,
                next.copies,
                next.fallback,
                next.tier,
                next.display);
    }

    /** A copy of the optional fields that can be changed. */
    private final class Draft {
        private @Nullable Long stock = stock();
        private @Nullable Long stockPerDay = stockPerDay();
        private boolean hasEvenRelease = hasEvenRelease();
        private @Nullable Long capPerPlayer = capPerPlayer();
        private @Nullable Long capPerDay = capPerDay();
        private @Nullable Long capPerCycle = capPerCycle();
        private @Nullable Long copies = copies();
        private @Nullable String fallback = fallback();
        private @Nullable String tier = tier();
        private final Map<String, String> display = new HashMap<>(display());
    }
}

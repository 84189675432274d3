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
        boolean isUnique,
        @Nullable Long convertAfter,
        @Nullable Reward convertTo,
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
    public Prize unique() {
        return with(next -> next.isUnique = true);
    }

    @Override
    public Prize convertAfter(long wins) {
        return with(next -> next.convertAfter = wins);
    }

    @Override
    public Prize convertTo(Reward assets) {
        return with(next -> next.convertTo = assets);
    }

    @Override
    public Prize weight(long weight) {
        return with(next -> next.weight = weight);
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
                next.weight,
                reward,
                next.stock,
                next.stockPerDay,
                next.hasEvenRelease,
                next.capPerPlayer,
                next.capPerDay,
                next.capPerCycle,
                next.copies,
                next.isUnique,
                next.convertAfter,
                next.convertTo,
                next.fallback,
                next.tier,
                next.display);
    }

    /** A copy of the fields that can be changed. */
    private final class Draft {
        private long weight = weight();
        private @Nullable Long stock = stock();
        private @Nullable Long stockPerDay = stockPerDay();
        private boolean hasEvenRelease = hasEvenRelease();
        private @Nullable Long capPerPlayer = capPerPlayer();
        private @Nullable Long capPerDay = capPerDay();
        private @Nullable Long capPerCycle = capPerCycle();
        private @Nullable Long copies = copies();
        private boolean isUnique = isUnique();
        private @Nullable Long convertAfter = convertAfter();
        private @Nullable Reward convertTo = convertTo();
        private @Nullable String fallback = fallback();
        private @Nullable String tier = tier();
        private final Map<String, String> display = new HashMap<>(display());
    }
}

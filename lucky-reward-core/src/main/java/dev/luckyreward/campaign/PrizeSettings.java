package dev.luckyreward.campaign;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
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
        Map<String, String> display)
        implements Prize {
    PrizeSettings {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(reward, "reward");
        display = display.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(display));
    }

    @Override
    public Prize stock(long total) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                total,
                stockPerDay,
                hasEvenRelease,
                capPerPlayer,
                capPerDay,
                capPerCycle,
                copies,
                fallback,
                display);
    }

    @Override
    public Prize stockPerDay(long count) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                count,
                hasEvenRelease,
                capPerPlayer,
                capPerDay,
                capPerCycle,
                copies,
                fallback,
                display);
    }

    @Override
    public Prize releasedEvenly() {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                true,
                capPerPlayer,
                capPerDay,
                capPerCycle,
                copies,
                fallback,
                display);
    }

    @Override
    public Prize capPerPlayer(long wins) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                hasEvenRelease,
                wins,
                capPerDay,
                capPerCycle,
                copies,
                fallback,
                display);
    }

    @Override
    public Prize capPerDay(long wins) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                hasEvenRelease,
                capPerPlayer,
                wins,
                capPerCycle,
                copies,
                fallback,
                display);
    }

    @Override
    public Prize capPerCycle(long wins) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                hasEvenRelease,
                capPerPlayer,
                capPerDay,
                wins,
                copies,
                fallback,
                display);
    }

    @Override
    public Prize copies(long count) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                hasEvenRelease,
                capPerPlayer,
                capPerDay,
                capPerCycle,
                count,
                fallback,
                display);
    }

    @Override
    public Prize fallback(String prizeId) {
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                hasEvenRelease,
                capPerPlayer,
                capPerDay,
                capPerCycle,
                copies,
                prizeId,
                display);
    }

    @Override
    public Prize display(String field, String text) {
        Map<String, String> fields = new HashMap<>(display);
        fields.put(field, Objects.requireNonNull(text, "text"));
        return new PrizeSettings(
                id,
                weight,
                reward,
                stock,
                stockPerDay,
                hasEvenRelease,
                capPerPlayer,
                capPerDay,
                capPerCycle,
                copies,
                fallback,
                fields);
    }
}

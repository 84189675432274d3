package dev.luckyreward.campaign;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Price}. Both maps are in the order of their spins. */
record PriceSettings(
        String asset,
        long amount,
        NavigableMap<Integer, Long> forSpins,
        @Nullable Long firstOfDay,
        @Nullable Long risesBy,
        Map<Integer, Long> fromSpin)
        implements Price {
    PriceSettings {
        Objects.requireNonNull(asset, "asset");
    }

    @Override
    public Price forSpins(int spins, long total) {
        return new PriceSettings(asset, amount, with(forSpins, spins, total), firstOfDay, risesBy, fromSpin);
    }

    @Override
    public Price firstOfDay(long first) {
        return new PriceSettings(asset, amount, forSpins, first, risesBy, fromSpin);
    }

    @Override
    public Price risesBy(long rise) {
        return new PriceSettings(asset, amount, forSpins, firstOfDay, rise, fromSpin);
    }

    @Override
    public Price fromSpin(int spin, long each) {
        return new PriceSettings(asset, amount, forSpins, firstOfDay, risesBy, with(fromSpin, spin, each));
    }

    private static NavigableMap<Integer, Long> with(Map<Integer, Long> amounts, int spin, long amount) {
        NavigableMap<Integer, Long> next = new TreeMap<>(amounts);
        next.put(spin, amount);
        return Collections.unmodifiableNavigableMap(next);
    }
}

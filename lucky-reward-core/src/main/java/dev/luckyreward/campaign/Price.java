package dev.luckyreward.campaign;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * What a wheel's spins cost in one of the host's assets. Start from {@link #of}; each setting returns a changed copy.
 *
 * <p>A call costs what its spins would cost one by one, unless {@link #forSpins} says otherwise. A price that changes with
 * each spin goes by the player's spins on that wheel, however they were paid for, and starts again with each cycle.
 */
public sealed interface Price permits PriceSettings {
    /** This amount for each spin. It can be 0. */
    static Price of(String asset, long amount) {
        return new PriceSettings(asset, amount, Collections.emptyNavigableMap(), null, null, Map.of());
    }

    /** The host's name for the asset. */
    String asset();

    /** What a spin costs, unless another setting says otherwise. */
    long amount();

    /** This price, with a pack of so many spins for this amount in all. A call is filled with the largest packs first. */
    Price forSpins(int spins, long amount);

    /** The amount for each size of pack. */
    NavigableMap<Integer, Long> forSpins();

    /** This price, with another amount for the first spin that is bought with this asset each day, outside a pack. */
    Price firstOfDay(long amount);

    /** The amount for the day's first spin, or null. */
    @Nullable
    Long firstOfDay();

    /** This price, with each spin costing so much more than the one before, until a {@link #fromSpin} takes over. */
    Price risesBy(long amount);

    /** What each spin costs more than the one before, or null. */
    @Nullable
    Long risesBy();

    /** This price, with this amount for each spin from that one on, counting from 1. */
    Price fromSpin(int spin, long amount);

    /** For each spin given to {@code fromSpin}, what a spin costs from then on. */
    Map<Integer, Long> fromSpin();

    /** Whether it depends on how many spins the player has made on the wheel. */
    default boolean changesWithSpins() {
        return risesBy() != null || !fromSpin().isEmpty();
    }
}

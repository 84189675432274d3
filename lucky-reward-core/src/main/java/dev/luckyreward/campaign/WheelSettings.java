package dev.luckyreward.campaign;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Wheel}. */
record WheelSettings(
        String name,
        List<Prize> prizes,
        List<Tier> tiers,
        @Nullable Long fromAmount,
        @Nullable Long afterSpins,
        boolean refillsWhenEmpty,
        @Nullable String refillsWhenWon,
        boolean refillsWithCycle)
        implements Wheel {
    WheelSettings {
        Objects.requireNonNull(name, "name");
        prizes = List.copyOf(prizes);
    }

    @Override
    public Wheel tiers(List<Tier> all) {
        return new WheelSettings(name, prizes, TierSettings.weighted(all, prizes), fromAmount, afterSpins, refillsWhenEmpty, refillsWhenWon, refillsWithCycle);
    }

    @Override
    public Wheel fromAmount(long amount) {
        return new WheelSettings(name, prizes, tiers, amount, afterSpins, refillsWhenEmpty, refillsWhenWon, refillsWithCycle);
    }

    @Override
    public Wheel afterSpins(long spins) {
        return new WheelSettings(name, prizes, tiers, fromAmount, spins, refillsWhenEmpty, refillsWhenWon, refillsWithCycle);
    }

    @Override
    public Wheel refillWhenEmpty() {
        return new WheelSettings(name, prizes, tiers, fromAmount, afterSpins, true, refillsWhenWon, refillsWithCycle);
    }

    @Override
    public Wheel refillWhenWon(String prizeId) {
        return new WheelSettings(name, prizes, tiers, fromAmount, afterSpins, refillsWhenEmpty, prizeId, refillsWithCycle);
    }

    @Override
    public Wheel refillWithCycle() {
        return new WheelSettings(name, prizes, tiers, fromAmount, afterSpins, refillsWhenEmpty, refillsWhenWon, true);
    }
}

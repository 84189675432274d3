package dev.luckyreward.campaign;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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
        return with(next -> next.tiers = TierSettings.weighted(all, prizes));
    }

    @Override
    public Wheel fromAmount(long amount) {
        return with(next -> next.fromAmount = amount);
    }

    @Override
    public Wheel afterSpins(long spins) {
        return with(next -> next.afterSpins = spins);
    }

    @Override
    public Wheel refillWhenEmpty() {
        return with(next -> next.whenEmpty = true);
    }

    @Override
    public Wheel refillWhenWon(String prizeId) {
        return with(next -> next.whenWon = prizeId);
    }

    @Override
    public Wheel refillWithCycle() {
        return with(next -> next.withCycle = true);
    }

    private Wheel with(Consumer<Draft> change) {
        Draft next = new Draft();
        change.accept(next);
        return new WheelSettings(
                name,
                prizes,
                next.tiers,
                next.fromAmount,
                next.afterSpins,
                next.whenEmpty,
                next.whenWon,
                next.withCycle);
    }

    /** A copy of the fields that can be changed. */
    private final class Draft {
        private List<Tier> tiers = tiers();
        private @Nullable Long fromAmount = fromAmount();
        private @Nullable Long afterSpins = afterSpins();
        private boolean whenEmpty = refillsWhenEmpty();
        private @Nullable String whenWon = refillsWhenWon();
        private boolean withCycle = refillsWithCycle();
    }
}

package dev.luckyreward.campaign;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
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
        boolean refillsWithCycle,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        List<Price> prices,
        List<Pity> pity,
        List<Milestone> milestones)
        implements Wheel {
    WheelSettings {
        Objects.requireNonNull(name, "name");
        prizes = List.copyOf(prizes);
        prices = List.copyOf(prices);
        pity = List.copyOf(pity);
        milestones = List.copyOf(milestones);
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

    @Override
    public Wheel startsAt(Instant instant) {
        return with(next -> next.startsAt = instant.truncatedTo(ChronoUnit.MILLIS));
    }

    @Override
    public Wheel endsAt(Instant instant) {
        return with(next -> next.endsAt = instant.truncatedTo(ChronoUnit.MILLIS));
    }

    @Override
    public Wheel price(Price price) {
        return with(next -> next.prices.add(price));
    }

    @Override
    public Wheel pity(Pity rule) {
        return with(next -> next.pity.add(rule));
    }

    @Override
    public Wheel milestone(Milestone milestone) {
        return with(next -> next.milestones.add(milestone));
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
                next.withCycle,
                next.startsAt,
                next.endsAt,
                next.prices,
                next.pity,
                next.milestones);
    }

    /** A copy of the fields that can be changed. */
    private final class Draft {
        private List<Tier> tiers = tiers();
        private @Nullable Long fromAmount = fromAmount();
        private @Nullable Long afterSpins = afterSpins();
        private boolean whenEmpty = refillsWhenEmpty();
        private @Nullable String whenWon = refillsWhenWon();
        private boolean withCycle = refillsWithCycle();
        private @Nullable Instant startsAt = startsAt();
        private @Nullable Instant endsAt = endsAt();
        private final List<Price> prices = new ArrayList<>(prices());
        private final List<Pity> pity = new ArrayList<>(pity());
        private final List<Milestone> milestones = new ArrayList<>(milestones());
    }
}

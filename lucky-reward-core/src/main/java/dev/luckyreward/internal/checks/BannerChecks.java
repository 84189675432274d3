package dev.luckyreward.internal.checks;

import static dev.luckyreward.internal.checks.Mistakes.named;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DeadEnds;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.settings.Settings;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Checks each wheel's own dates and prices. */
record BannerChecks(Campaign campaign, Mistakes mistakes) {
    void check() {
        List<Wheel> stages = DeadEnds.stages(campaign);
        for (Wheel wheel : campaign.wheels()) {
            dates(wheel);
            Set<String> assets = new HashSet<>();
            for (Price price : wheel.prices()) {
                String name = Settings.PRICE.nameOf(price) + " of " + named(wheel);
                if (!assets.add(price.asset())) {
                    mistakes.add(price, "asset", name + " is repeated");
                }
                price(price, name);
            }
            if (stages.size() > 1
                    && wheel.stageStart().isPresent()
                    && (!wheel.prices().equals(stages.get(0).prices())
                            || wheel.prices().stream()
                                    .anyMatch(price -> price.changesWithSpins() || price.firstOfDay() != null))) {
                String rule = "every stage needs the same prices, with no risesBy, fromSpin or firstOfDay";
                mistakes.add(wheel, "prices", named(wheel) + " is a stage, and one call can cross stages, so " + rule);
            }
        }
    }

    private void dates(Wheel wheel) {
        Instant start = Objects.requireNonNullElse(wheel.startsAt(), Instant.MIN);
        Instant end = Objects.requireNonNullElse(wheel.endsAt(), Instant.MAX);
        String key = wheel.endsAt() == null ? "startsAt" : "endsAt";
        if (wheel.stageStart().isPresent() && (wheel.startsAt() != null || wheel.endsAt() != null)) {
            String remedy = "Give the dates to the campaign, or make it a named wheel that is no stage";
            mistakes.add(wheel, key, named(wheel) + " has dates, but the host cannot choose it. " + remedy);
        } else if (!start.isBefore(end)) {
            mistakes.add(wheel, key, named(wheel) + " must start before it ends");
        }
    }

    private void price(Price price, String name) {
        for (int spins : price.forSpins().keySet()) {
            mistakes.range(price, "forSpins", "the spins in a pack of " + name, spins, 2, Draws.MAX_IN_ONE_CALL);
        }
        for (int spin : price.fromSpin().keySet()) {
            mistakes.range(price, "fromSpin", "fromSpin in " + name, spin, 2, Settings.MAX_SPINS);
        }
        if (price.changesWithSpins() && !price.forSpins().isEmpty()) {
            mistakes.add(price, "forSpins", name + " changes with each spin, so it cannot also have packs");
        }
        if (price.firstOfDay() != null && campaign.day().isEmpty()) {
            String rule = "so dailySpins must say when a day starts; the count may be 0";
            mistakes.add(price, "firstOfDay", name + " has an amount for the day's first spin, " + rule);
        }
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a wheel counts for itself, which belongs to its name, and the versions that would lose it. */
final class WheelCounts {
    private WheelCounts() {}

    /** Any banner's spins are counted from its first day, since a later version may come to read them. */
    static boolean countsSpins(Wheel wheel) {
        return wheel.startsAt() != null
                || wheel.endsAt() != null
                || !wheel.prices().isEmpty()
                || !wheel.pity().isEmpty()
                || !wheel.milestones().isEmpty();
    }

    static boolean readsSpins(Wheel wheel) {
        return !wheel.milestones().isEmpty() || wheel.prices().stream().anyMatch(Price::changesWithSpins);
    }

    /** The next version takes over at that instant. */
    static List<String> refusals(Campaign next, EarlierVersions earlier, Instant takesOver) {
        List<String> refusals = new ArrayList<>();
        List<Wheel> before = earlier.previous().map(Campaign::wheels).orElse(List.of());
        List<Wheel> cutShort = before.stream()
                .filter(old -> hasCountsToLose(old) && old.isOpenAt(takesOver) && !has(next.wheels(), old))
                .toList();
        for (Wheel wheel : next.wheels()) {
            String name = Settings.WHEEL.nameOf(wheel);
            earlier.lastWith(EarlierVersions.uncounted(wheel))
                    .filter(last -> readsSpins(wheel))
                    .ifPresent(last -> refusals.add("gives " + name
                            + " a milestone or a price that goes by its spins, which version "
                            + last.version() + " did not count. To start from 0, give the wheel a new name"
                            + (wheel.name().isEmpty() ? ", and afterSpins 0 so that calls need not name it" : "")));
            cutShort.stream()
                    .filter(old -> hasCountsToLose(wheel)
                            && !has(before, wheel)
                            && prizeIds(old).equals(prizeIds(wheel)))
                    .forEach(
                            old -> refusals.add(
                                    "renames " + Settings.WHEEL.nameOf(old) + " to " + name
                                            + " while it runs, which would reset what it has"
                                            + " counted. To keep the counts, keep the name. To start afresh, keep the old wheel too, with an endsAt"));
        }
        return refusals;
    }

    /** A wheel's own pity rule ends with that wheel, and never becomes the rule of another. */
    static boolean startsAfresh(Campaign last, String oldRule, Campaign next, String newRule) {
        Wheel old = wheelOf(last, oldRule).orElse(null);
        return old != null
                && (!has(next.wheels(), old)
                        || wheelOf(next, newRule)
                                .filter(wheel -> !wheel.name().equals(old.name()))
                                .isPresent());
    }

    static Set<String> prizeIds(Wheel wheel) {
        return wheel.prizes().stream().map(Prize::id).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean hasCountsToLose(Wheel wheel) {
        return readsSpins(wheel) || !wheel.pity().isEmpty();
    }

    private static Optional<Wheel> wheelOf(Campaign version, String rule) {
        return version.wheels().stream()
                .filter(wheel -> wheel.pity().stream().anyMatch(own -> rule.equals(wheel.name() + "/" + own.name())))
                .findAny();
    }

    private static boolean has(List<Wheel> wheels, Wheel wheel) {
        return wheels.stream().anyMatch(other -> other.name().equals(wheel.name()));
    }
}

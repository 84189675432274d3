package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Refuses a version that would lose players' counts, or that needs one which earlier versions did not keep. */
final class LostCounts {
    /** A count belongs to the name of a pity rule or of a box. */
    private enum Owner {
        RULE("pity rule", "reset every player's count", EarlierVersions::underPity),
        BOX("box", "refill it for every player", EarlierVersions::inBox);

        private final String noun;
        private final String harm;

        @SuppressWarnings("ImmutableEnumChecker")
        private final UnaryOperator<String> tag;

        Owner(String noun, String harm, UnaryOperator<String> tag) {
            this.noun = noun;
            this.harm = harm;
            this.tag = tag;
        }

        /** The ids of the prizes of each rule or box, by its name. */
        Map<String, Set<String>> prizeIds(Campaign version) {
            Map<String, Set<String>> byName = new LinkedHashMap<>();
            if (this == RULE) {
                version.allPity().forEach(rule -> byName.put(rule.name(), new LinkedHashSet<>(rule.prizeIds())));
            } else {
                version.wheels().stream()
                        .filter(Wheel::isBox)
                        .forEach(box -> byName.put(box.name(), WheelCounts.prizeIds(box)));
            }
            return byName;
        }

        /** A rule that counts within a call stores nothing, unless it ends or owes a featured prize. */
        boolean stores(Campaign version, String name) {
            return this == BOX
                    || version.allPity().stream()
                            .anyMatch(rule -> rule.name().equals(name)
                                    && (!rule.countsWithinCall()
                                            || rule.isOnce()
                                            || !rule.featured().isEmpty()));
        }

        String describe(String name) {
            return name.isEmpty() ? "the unnamed box" : noun + " '" + name + "'";
        }
    }

    private LostCounts() {}

    static List<String> refusals(Campaign next, EarlierVersions earlier) {
        List<String> refusals = new ArrayList<>();
        uncountedStock(next, earlier, refusals);
        for (Owner owner : Owner.values()) {
            Map<String, Set<String>> now = owner.prizeIds(next);
            earlier.all().forEach(version -> renames(owner, now, next, version.campaign(), earlier, refusals));
        }
        Map<String, Pity> unmatched = new HashMap<>();
        next.allPity().forEach(rule -> unmatched.put(rule.name(), rule));
        for (Pity before : earlier.all().stream()
                .flatMap(version -> version.campaign().allPity().stream())
                .toList()) {
            Pity rule = unmatched.remove(before.name());
            if (rule != null) {
                changedRule(before, rule, refusals);
            }
        }
        return refusals;
    }

    private static void changedRule(Pity before, Pity rule, List<String> refusals) {
        if (rule.countsWithinCall() && !before.countsWithinCall()) {
            refusals.add(
                    "makes pity rule '" + rule.name() + "' count within a call, which would take every"
                            + " player's count. Keep the rule as it is, or add a rule with another name over prizes with new ids");
        }
        boolean gainsOnce = rule.isOnce() && !before.isOnce();
        if (gainsOnce || (rule.featuredFrom() != null && before.featuredFrom() == null)) {
            refusals.add("adds " + (gainsOnce ? "once" : "featuredFrom") + " to pity rule '" + rule.name()
                    + "', which has not kept who has had a first win. Keep the rule as it is, and add one above it"
                    + " with another name, which may cover the same prizes");
        }
    }

    /**
     * Wins are counted only under a version that gives the prize a stock. Adding up the records instead would miss those
     * of nodes that have not yet seen the new version.
     */
    private static void uncountedStock(Campaign next, EarlierVersions earlier, List<String> refusals) {
        Map<Integer, Set<String>> stockedIn = new HashMap<>();
        for (Prize prize : next.prizes()) {
            Campaign last = earlier.lastWith(EarlierVersions.listed(prize.id())).orElse(null);
            if (last == null || !prize.stocked()) {
                continue;
            }
            Set<String> counted = stockedIn.computeIfAbsent(last.version(), number -> stockedIds(last));
            if (!counted.contains(prize.id())
                    || (prize.stockPerDay() != null && last.day().isEmpty())) {
                refusals.add("gives prize '" + prize.id() + "' a stock that could not count its wins under version "
                        + last.version() + ". To give " + Objects.requireNonNullElse(prize.stock(), prize.stockPerDay())
                        + " more, give the prize a new id");
            }
        }
    }

    static Set<String> stockedIds(Campaign version) {
        return version.prizes().stream().filter(Prize::stocked).map(Prize::id).collect(Collectors.toSet());
    }

    /** A name is changed if a prize leaves a name that keeps none of its prizes, for one that keeps none of its own. */
    private static void renames(
            Owner owner,
            Map<String, Set<String>> now,
            Campaign next,
            Campaign last,
            EarlierVersions earlier,
            List<String> refusals) {
        Map<String, Set<String>> before = owner.prizeIds(last);
        Campaign previous = earlier.previous().orElseThrow();
        // A prize that comes back after a gap may join a count that has been running without it.
        Set<String> running =
                previous.equals(last) ? Set.of() : owner.prizeIds(previous).keySet();
        Set<String> goOn = before.keySet().stream()
                .filter(name -> !Collections.disjoint(before.get(name), now.getOrDefault(name, Set.of())))
                .collect(Collectors.toSet());
        before.forEach((from, was) -> now.forEach((to, ids) -> {
            if (!goOn.contains(from)
                    && (owner == Owner.BOX || !WheelCounts.startsAfresh(last, from, next, to))
                    && !goOn.contains(to)
                    && !running.contains(to)
                    && owner.stores(last, from)) {
                ids.stream()
                        .filter(id -> was.contains(id)
                                && earlier.lastWith(owner.tag.apply(id)).equals(Optional.of(last)))
                        .findFirst()
                        .ifPresent(
                                id -> refusals.add(
                                        "moves prize '" + id + "' from " + owner.describe(from) + " to "
                                                + (to.isEmpty() ? owner.describe(to) : "'" + to + "'")
                                                + ", which would " + owner.harm + ". To keep the counts, "
                                                + (from.isEmpty() ? "leave it unnamed" : "keep the name '" + from + "'")
                                                + ". To start afresh, give its prizes new ids as well; their rewards can stay the same"));
            }
        }));
    }
}

package dev.luckyreward.internal.checks;

import static dev.luckyreward.internal.checks.Mistakes.named;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.TierTree;
import dev.luckyreward.internal.settings.Settings;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks each pity rule, and how those of one wheel lie within each other. */
record PityChecks(Campaign campaign, Mistakes mistakes) {
    private static final BigDecimal CERTAIN = BigDecimal.valueOf(10_000);

    void check() {
        Set<String> names = new HashSet<>();
        check(campaign.pity(), campaign.wheels(), "a wheel prize", names);
        for (Wheel wheel : campaign.wheels()) {
            List<Pity> rules = campaign.pity(wheel);
            List<Pity> own = rules.subList(0, rules.size() - campaign.pity().size());
            if (!own.isEmpty()) {
                String what = "the number of pity rules that " + named(wheel) + " draws under";
                mistakes.range(wheel, "pity", what, rules.size(), 0, Settings.MAX_PITY_RULES);
                own.forEach(rule -> mistakes.range(
                        rule,
                        "named",
                        "the length of the name of " + named(rule),
                        rule.name().codePoints().count(),
                        1,
                        StoredText.MAX_NAME));
                check(own, List.of(wheel), "a prize of " + named(wheel), names);
            }
            nesting(wheel, rules.stream().limit(Settings.MAX_PITY_RULES).toList());
        }
    }

    /** The rules of the campaign or of one wheel. The names are those of all rules so far. */
    private void check(List<Pity> rules, List<Wheel> wheels, String aPrize, Set<String> names) {
        Set<String> onWheels = wheels.stream()
                .flatMap(wheel -> wheel.prizes().stream())
                .map(Prize::id)
                .collect(Collectors.toSet());
        Set<String> higher = new HashSet<>();
        for (Pity pity : rules.stream().limit(Settings.MAX_PITY_RULES).toList()) {
            String rule = named(pity);
            String key = pity.tier() == null ? "prizes" : "tier";
            Set<String> covered = new LinkedHashSet<>(pity.prizeIds());
            for (String name : pity.resetBy()) {
                if (!higher.contains(name)) {
                    mistakes.add(
                            pity,
                            "resetBy",
                            rule + " is reset by '" + name + "', which is not the name of a rule above it");
                }
            }
            higher.add(pity.name());
            if (!names.add(pity.name())) {
                String remedy = "Players' counts go by name, so give each rule its own with named";
                mistakes.add(pity, "named", rule + " has the same name as a rule above it. " + remedy);
            }
            if (covered.isEmpty()) {
                String cause = pity.tier() == null ? "" : ": no wheel has one in tier '" + pity.tier() + "'";
                mistakes.add(pity, key, rule + " covers no prize" + cause);
            } else if (covered.size() < pity.prizeIds().size()) {
                mistakes.add(pity, key, rule + " names a prize twice");
            }
            for (String id : covered) {
                if (!onWheels.contains(id)) {
                    mistakes.add(pity, key, "pity names '" + id + "', not " + aPrize);
                }
            }
            for (String id : pity.featured()) {
                if (!covered.contains(id)) {
                    mistakes.add(pity, "featured", rule + " features '" + id + "', which is not one of its prizes");
                }
            }
            needsFeatured(pity, "featuredAfter", pity.featuredAfter() != 1);
            needsFeatured(pity, "featuredFrom", pity.featuredFrom() != null);
            needsFeatured(pity, "playerChooses", pity.isChosenByPlayer());
            if (!pity.featured().isEmpty() && pity.featuredAfter() == 0 && pity.featuredFrom() == null) {
                mistakes.add(
                        pity,
                        "featuredAfter",
                        rule + " never makes a featured prize certain: featuredAfter is 0, and it has no featuredFrom");
            }
            if (pity.isOnce() && !pity.featured().isEmpty() && pity.featuredFrom() == null) {
                mistakes.add(
                        pity,
                        "once",
                        rule
                                + " ends at its first win, so no featured prize could follow a loss. To guarantee one once, use featuredFrom, or a rule over just those prizes");
            }
            ramp(pity, rule);
            wheels.forEach(wheel -> onWheel(pity, rule, covered, wheel));
        }
    }

    private void needsFeatured(Pity pity, String key, boolean isUsed) {
        if (isUsed && pity.featured().isEmpty()) {
            mistakes.add(pity, key, named(pity) + " has " + key + ", but no featured prizes");
        }
    }

    /** A rule that shares a prize of the wheel with a lower one must lie within it. */
    private void nesting(Wheel wheel, List<Pity> rules) {
        Set<String> here = wheel.prizes().stream().map(Prize::id).collect(Collectors.toSet());
        // Going up from the lowest rule, each prize's entry is the last rule that had it.
        Map<String, Pity> below = new HashMap<>();
        for (int i = rules.size() - 1; i >= 0; i--) {
            Pity pity = rules.get(i);
            List<String> ids = pity.prizeIds().stream().filter(here::contains).toList();
            for (Pity lower : ids.stream()
                    .map(below::get)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList()) {
                if (pity.named(lower.name()).equals(lower)) {
                    mistakes.add(
                            pity,
                            "named",
                            "prize '" + ids.get(0) + "' is under both " + named(pity) + " and " + named(lower)
                                    + ", which say the same");
                }
                Set<String> within = Set.copyOf(lower.prizeIds());
                ids.stream()
                        .filter(id -> !within.contains(id))
                        .findFirst()
                        .ifPresent(id -> mistakes.add(
                                pity,
                                pity.tier() == null ? "prizes" : "tier",
                                named(pity) + " shares prizes with the lower " + named(lower)
                                        + ", which does not cover '" + id
                                        + "'. A rule must lie wholly within a lower one, or share no prize with it"));
            }
            ids.forEach(id -> below.put(id, pity));
        }
    }

    private void ramp(Pity pity, String rule) {
        int lastSpin = pity.countsWithinCall() ? Draws.MAX_IN_ONE_CALL : Settings.MAX_PITY_SPIN;
        Integer guaranteedAt = pity.guaranteedAt();
        if (guaranteedAt != null && guaranteedAt > lastSpin && pity.countsWithinCall()) {
            String what = "within a call, the guaranteed spin of " + rule;
            mistakes.range(pity, "guaranteedAt", what, guaranteedAt, 1, lastSpin);
        }
        int previous = Integer.MIN_VALUE;
        for (Pity.Slope slope : pity.ramp()) {
            BigDecimal step = slope.basisPoints();
            // A later slope of 0 ends the ramp.
            int leastSign = previous == Integer.MIN_VALUE ? 1 : 0;
            mistakes.range(pity, "rampFrom", "rampFrom in " + rule, slope.fromSpin(), 1, lastSpin);
            if (slope.fromSpin() <= previous) {
                mistakes.add(pity, "rampFrom", rule + " must give its slopes in the order of their spins");
            }
            if (step.signum() < leastSign || step.compareTo(CERTAIN) > 0 || step.scale() > 2) {
                String bounds = " must be from 0.01 to 10000, with two decimals at most, not ";
                mistakes.add(pity, "rampFrom", "the basis points in " + rule + bounds + step.toPlainString());
            }
            if (guaranteedAt != null && slope.fromSpin() > guaranteedAt) {
                mistakes.add(pity, "rampFrom", rule + " starts its ramp after its guarantee");
            }
            previous = slope.fromSpin();
        }
    }

    private void onWheel(Pity pity, String rule, Set<String> covered, Wheel wheel) {
        List<String> here =
                wheel.prizes().stream().map(Prize::id).filter(covered::contains).toList();
        if (here.isEmpty()) {
            return;
        }
        if (pity.tier() != null) {
            Set<String> inTier = new TierTree(wheel).prizeIds().getOrDefault(pity.tier(), Set.of());
            String remedy = " on another wheel, so it must be in that tier on " + named(wheel) + " too";
            here.stream()
                    .filter(id -> !inTier.contains(id))
                    .forEach(id -> mistakes.add(pity, "tier", "prize '" + id + "' is under " + rule + remedy));
        }
        if (wheel.isBox()) {
            mistakes.add(pity, "prizes", rule + " covers prizes of " + named(wheel) + ", but a box cannot have pity");
        }
        Set<String> featured = Set.copyOf(pity.featured());
        if (!featured.isEmpty()
                && covered.containsAll(featured)
                && here.stream().noneMatch(featured::contains)) {
            mistakes.add(pity, "featured", rule + " has no featured prize on " + named(wheel));
        }
    }
}

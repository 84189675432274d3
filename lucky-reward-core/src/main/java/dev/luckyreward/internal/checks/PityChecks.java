package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.TierTree;
import dev.luckyreward.internal.settings.Settings;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks each pity rule, and that no prize is under two. */
record PityChecks(Campaign campaign, Mistakes mistakes) {
    private static final BigDecimal CERTAIN = BigDecimal.valueOf(10_000);

    void check() {
        Set<String> onWheels = campaign.wheels().stream()
                .flatMap(wheel -> wheel.prizes().stream())
                .map(Prize::id)
                .collect(Collectors.toSet());
        Set<String> higher = new HashSet<>();
        Map<String, Pity> ruleByPrize = new HashMap<>();
        for (Pity pity : campaign.pity().stream().limit(Settings.MAX_PITY_RULES).toList()) {
            Mistakes ofRule = mistakes.of(pity);
            String rule = named(pity);
            String key = pity.tier() == null ? "prizes" : "tier";
            Set<String> covered = Set.copyOf(pity.prizeIds());
            pity.resetBy()
                    .forEach(name -> ofRule.require(
                            higher.contains(name),
                            "resetBy",
                            () -> rule + " is reset by '" + name + "', which is not the name of a rule above it"));
            ofRule.require(
                    higher.add(pity.name()),
                    "named",
                    () -> rule
                            + " has the same name as a rule above it. Players' counts go by name, so give each rule its own with named");
            ofRule.require(
                    !covered.isEmpty(),
                    key,
                    () -> rule + " covers no prize"
                            + (pity.tier() == null ? "" : ": no wheel has one in tier '" + pity.tier() + "'"));
            ofRule.require(covered.size() == pity.prizeIds().size(), "prizes", () -> rule + " names a prize twice");
            for (String id : new LinkedHashSet<>(pity.prizeIds())) {
                ofRule.require(onWheels.contains(id), "prizes", () -> "pity names '" + id + "', not a wheel prize");
                Pity other = ruleByPrize.putIfAbsent(id, pity);
                ofRule.require(
                        other == null,
                        key,
                        () -> "prize '" + id + "' is under both " + named(Objects.requireNonNull(other)) + " and "
                                + rule + "; rules must not overlap");
            }
            pity.featured()
                    .forEach(id -> ofRule.require(
                            covered.contains(id),
                            "featured",
                            () -> rule + " features '" + id + "', which is not one of its prizes"));
            ramp(pity, ofRule);
            campaign.wheels().forEach(wheel -> onWheel(pity, covered, wheel, ofRule));
        }
    }

    private static void ramp(Pity pity, Mistakes ofRule) {
        String rule = named(pity);
        int lastSpin = pity.countsWithinCall() ? Draws.MAX_IN_ONE_CALL : Settings.MAX_PITY_SPIN;
        Integer guaranteedAt = pity.guaranteedAt();
        if (guaranteedAt != null && pity.countsWithinCall()) {
            ofRule.range(
                    "guaranteedAt",
                    "within a call, the guaranteed spin of " + rule,
                    Math.max(1, guaranteedAt),
                    1,
                    lastSpin);
        }
        int previous = Integer.MIN_VALUE;
        for (Pity.Slope slope : pity.ramp()) {
            BigDecimal step = slope.basisPoints();
            // A later slope of 0 ends the ramp.
            int leastSign = previous == Integer.MIN_VALUE ? 1 : 0;
            ofRule.range("rampFrom", "rampFrom in " + rule, slope.fromSpin(), 1, lastSpin);
            ofRule.require(
                    slope.fromSpin() > previous,
                    "rampFrom",
                    () -> rule + " must give its slopes in the order of their spins");
            ofRule.require(
                    step.signum() >= leastSign && step.compareTo(CERTAIN) <= 0 && step.scale() <= 2,
                    "rampFrom",
                    () -> "the basis points in " + rule + " must be from 0.01 to 10000, with two decimals at most, not "
                            + step.toPlainString());
            ofRule.require(
                    guaranteedAt == null || slope.fromSpin() <= guaranteedAt,
                    "rampFrom",
                    () -> rule + " starts its ramp after its guarantee");
            previous = slope.fromSpin();
        }
    }

    private static void onWheel(Pity pity, Set<String> covered, Wheel wheel, Mistakes ofRule) {
        Set<String> here =
                wheel.prizes().stream().map(Prize::id).filter(covered::contains).collect(Collectors.toSet());
        if (pity.tier() != null) {
            TierTree tree = TierTree.of(wheel);
            for (Prize prize : wheel.prizes()) {
                ofRule.require(
                        !covered.contains(prize.id())
                                || tree.path(prize).stream()
                                        .anyMatch(tier -> tier.id().equals(pity.tier())),
                        "tier",
                        () -> Mistakes.named(prize) + " is under " + named(pity)
                                + " on another wheel, so it must be in that tier on " + Mistakes.named(wheel) + " too");
            }
        }
        if (!here.isEmpty()) {
            ofRule.require(
                    !wheel.isBox(),
                    "prizes",
                    () -> named(pity) + " covers prizes of " + Mistakes.named(wheel) + ", but a box cannot have pity");
            ofRule.require(
                    pity.featured().isEmpty()
                            || !covered.containsAll(pity.featured())
                            || pity.featured().stream().anyMatch(here::contains),
                    "featured",
                    () -> named(pity) + " has no featured prize on " + Mistakes.named(wheel));
        }
    }

    private static String named(Pity pity) {
        return Settings.PITY.nameOf(pity);
    }
}

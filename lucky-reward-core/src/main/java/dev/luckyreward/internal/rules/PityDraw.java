package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares one draw out among a wheel's pity rules. Each rule that lies within no other claims its chance. Then each of the
 * others, from the lowest up, takes its prizes out of those claims and makes one of its own, if that gives them more.
 * Claims are met in the order of their rules, and the prizes under no rule get the rest.
 */
final class PityDraw {
    private final PityRules rules;
    private final Counters counts;
    private final Set<String> passedOver;

    /** For each rule, the prizes that it claims a chance for. They are in no other claim. */
    private final PrizeGroup[] claimed;

    /** For each rule, the chance that it claims, out of {@link #total} times the scale. */
    private final BigInteger[] widths;

    private BigInteger total;

    PityDraw(PityRules rules, Counters counts, Set<String> passedOver) {
        this.rules = rules;
        this.counts = counts;
        this.passedOver = passedOver;
        this.claimed = new PrizeGroup[rules.all.size()];
        this.widths = new BigInteger[claimed.length];
        for (int i = 0; i < claimed.length; i++) {
            claimed[i] = without(rules.all.get(i).group, passedOver);
        }
        this.total = passedOver.isEmpty()
                ? rules.total
                : PrizeGroup.commonTotal(Stream.concat(rules.all.stream().map(rule -> rule.group), Stream.of(claimed))
                        .toList());
    }

    /** Gives the base chances back if no rule changes them. */
    Chances chances(Chances base) {
        PrizeGroup[] winnable = claimed.clone();
        boolean changed = false;
        for (int i = 0; i < claimed.length; i++) {
            PityRule rule = rules.all.get(i);
            if (rule.hasEnded(counts)
                    || !rule.equals(lowestOver(rule.group.prizes().get(0)))) {
                claim(i, PrizeGroup.EMPTY, BigInteger.ZERO);
            } else if (rule.isActive(counts, passedOver)) {
                claim(i, favoured(rule, winnable[i]), width(winnable[i], rule.raise(counts)));
                changed = true;
            } else {
                // A rule with nothing left to win stays at its base chance, which then goes to fallbacks.
                claim(i, rule.group, width(rule.group, 0));
            }
        }
        PrizeGroup unclaimed = unclaimed();
        BigInteger rest = meetClaims();
        for (int i = claimed.length - 1; i >= 0; i--) {
            if (claimed[i].prizes().isEmpty() && rules.all.get(i).isActive(counts, passedOver)) {
                changed |= claimWithinLower(i, winnable[i]);
                rest = meetClaims();
            }
        }
        Split split = new Split();
        for (int i = 0; i < claimed.length; i++) {
            split.add(widths[i], claimed[i].chances());
        }
        if (rest.signum() > 0) {
            split.add(rest, rules.tiers.together(rules.underNoRule, unclaimed));
        }
        return changed ? split : base;
    }

    /** Returns false if the rule's prizes are as well off without it. */
    private boolean claimWithinLower(int index, PrizeGroup winnable) {
        PityRule rule = rules.all.get(index);
        Set<String> ids = ids(winnable.prizes().stream());
        Chance[] shares = new Chance[claimed.length];
        PrizeGroup[] others = new PrizeGroup[claimed.length];
        for (int i = 0; i < claimed.length; i++) {
            others[i] = without(claimed[i], ids);
            shares[i] = claimed[i].shareOf(others[i]);
            multiplyAll(shares[i].denominator());
        }
        BigInteger[] left = new BigInteger[claimed.length];
        BigInteger has = BigInteger.ZERO;
        for (int i = 0; i < claimed.length; i++) {
            left[i] = widths[i].divide(shares[i].denominator()).multiply(shares[i].numerator());
            has = has.add(widths[i]).subtract(left[i]);
        }
        long raise = rule.raise(counts);
        BigInteger wants = raise > 0 ? width(winnable, raise).max(has) : has;
        if (wants.equals(has) && rule.owed(counts, passedOver).prizes().isEmpty()) {
            return false;
        }
        // A prize is in no claim if a lower rule owes a featured one instead. That holds too, where both rules can.
        Set<String> possible = ids(Stream.of(claimed).flatMap(claim -> claim.prizes().stream()));
        PrizeGroup favoured = favoured(rule, winnable);
        PrizeGroup both = favoured.only(prize -> possible.contains(prize.id()), rules.tiers);
        for (int i = 0; i < claimed.length; i++) {
            claim(i, others[i], left[i]);
        }
        claim(index, both.prizes().isEmpty() ? favoured : both, wants);
        return true;
    }

    /** Cuts each claim to what those above it leave, and returns what they all leave. */
    private BigInteger meetClaims() {
        BigInteger rest = total.multiply(BigInteger.valueOf(rules.scale));
        for (int i = 0; i < widths.length; i++) {
            widths[i] = widths[i].min(rest);
            rest = rest.subtract(widths[i]);
        }
        return rest;
    }

    /** The prizes that count as under no rule for now: their rules have ended, or have passed them over. */
    private PrizeGroup unclaimed() {
        List<Prize> prizes = new ArrayList<>(0);
        for (PityRule rule : rules.all) {
            if (rule.hasEnded(counts)) {
                rule.group.prizes().stream()
                        .filter(prize -> rule.equals(rules.over(prize).get(0)) && lowestOver(prize) == null)
                        .forEach(prizes::add);
            } else if (!passedOver.isEmpty() && rule.isActive(counts, passedOver)) {
                rule.limited.stream()
                        .filter(prize -> passedOver.contains(prize.id()) && rule.equals(lowestOver(prize)))
                        .forEach(prizes::add);
            }
        }
        return prizes.isEmpty() ? PrizeGroup.EMPTY : rules.tiers.group(prizes);
    }

    /** The lowest rule over a prize that has not ended. */
    private @Nullable PityRule lowestOver(Prize prize) {
        PityRule lowest = null;
        for (PityRule rule : rules.over(prize)) {
            lowest = rule.hasEnded(counts) ? lowest : rule;
        }
        return lowest;
    }

    private PrizeGroup favoured(PityRule rule, PrizeGroup winnable) {
        PrizeGroup owed = rule.owed(counts, passedOver);
        return owed.prizes().isEmpty() ? winnable : owed;
    }

    private BigInteger width(PrizeGroup group, long raise) {
        BigInteger base = group.weightOutOf(total).multiply(BigInteger.valueOf(rules.scale));
        return raise == 0 ? base : base.add(total.multiply(BigInteger.valueOf(raise)));
    }

    private void claim(int index, PrizeGroup group, BigInteger width) {
        claimed[index] = group;
        widths[index] = width;
    }

    /** Changes no chance, but lets each width be divided by the factor. */
    private void multiplyAll(BigInteger factor) {
        total = total.multiply(factor);
        for (int i = 0; i < widths.length && !factor.equals(BigInteger.ONE); i++) {
            widths[i] = widths[i].multiply(factor);
        }
    }

    private PrizeGroup without(PrizeGroup group, Set<String> prizeIds) {
        return group.without(prizeIds, rules.tiers);
    }

    private static Set<String> ids(Stream<Prize> prizes) {
        return prizes.map(Prize::id).collect(Collectors.toSet());
    }
}

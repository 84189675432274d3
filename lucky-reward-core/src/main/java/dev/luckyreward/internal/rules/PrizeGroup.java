package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Some of a wheel's prizes, such as those under one pity rule.
 *
 * @param chances how they share what the group gets: in proportion to their base chances
 * @param weight over {@code outOf}, the group's base chance. Without tiers these are the sums of the prizes' weights,
 *     not reduced, since stored rolls depend on them
 */
record PrizeGroup(List<Prize> prizes, Chances chances, BigInteger weight, BigInteger outOf) {
    static final PrizeGroup EMPTY = new PrizeGroup(List.of(), new Split(), BigInteger.ZERO, BigInteger.ONE);

    PrizeGroup without(Set<String> prizeIds, TierTree tiers) {
        return prizeIds.isEmpty() ? this : only(prize -> !prizeIds.contains(prize.id()), tiers);
    }

    PrizeGroup only(Predicate<Prize> kept, TierTree tiers) {
        return prizes.stream().allMatch(kept)
                ? this
                : tiers.group(prizes.stream().filter(kept).toList());
    }

    /** The chance that a draw from this group gives a prize of that part of it. */
    Chance shareOf(PrizeGroup part) {
        if (weight.signum() > 0) {
            return new Chance(part.weight.multiply(outOf), part.outOf.multiply(weight));
        }
        Map<String, Chance> byId = new HashMap<>();
        chances.forEach((prize, chance) -> byId.merge(prize.id(), chance, Chance::plus));
        return part.prizes.stream()
                .map(prize -> byId.remove(prize.id()))
                .filter(Objects::nonNull)
                .reduce(Chance.NEVER, Chance::plus);
    }

    /** The least total of which each group's base chance is a whole number of parts. */
    static BigInteger commonTotal(List<PrizeGroup> groups) {
        BigInteger total = groups.isEmpty() ? BigInteger.ONE : groups.get(0).outOf;
        for (PrizeGroup group : groups) {
            if (!total.equals(group.outOf)) {
                total = total.divide(total.gcd(group.outOf)).multiply(group.outOf);
            }
        }
        return total;
    }

    /** This group with its weight multiplied, in lowest terms. */
    PrizeGroup times(long factor) {
        Chance product = new Chance(weight.multiply(BigInteger.valueOf(factor)), outOf);
        return new PrizeGroup(prizes, chances, product.numerator(), product.denominator());
    }

    /** The base chance, out of a {@link #commonTotal}. */
    BigInteger weightOutOf(BigInteger total) {
        return total.equals(outOf) ? weight : total.divide(outOf).multiply(weight);
    }
}

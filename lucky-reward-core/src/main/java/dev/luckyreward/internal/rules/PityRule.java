package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;

/** A pity rule as it applies to one wheel. Chances are whole parts of the wheel's scale, so all arithmetic is exact. */
final class PityRule {
    /** The scale while every step is whole basis points. Stored rolls depend on it. */
    static final long BASIS_POINTS = 10_000;

    static final long MILLIONTHS = 1_000_000;

    /** By this spin, the latest ramp with the finest step has reached certainty. */
    private static final long LAST_SPIN = 2 * MILLIONTHS;

    final Pity pity;
    final Counter misses;
    final Counter featuredNext;
    final PrizeGroup group;
    final PrizeGroup featured;
    final List<Prize> limited;
    private final Set<String> featuredIds;
    private final TierTree tiers;
    private final long scale;
    private final long[] steps;

    PityRule(Pity pity, List<Prize> covered, TierTree tiers, long scale) {
        this.pity = pity;
        this.misses =
                new Counter(pity.countsWithinCall() ? Counter.Kind.MISSES_IN_CALL : Counter.Kind.MISSES, pity.name());
        this.featuredNext = new Counter(Counter.Kind.FEATURED_NEXT, pity.name());
        this.featuredIds = Set.copyOf(pity.featured());
        this.group = tiers.group(covered);
        this.featured = tiers.group(covered.stream().filter(this::features).toList());
        this.limited = covered.stream().filter(Prize::limited).toList();
        this.tiers = tiers;
        this.scale = scale;
        this.steps = pity.ramp().stream()
                .mapToLong(slope -> slope.basisPoints()
                        .multiply(BigDecimal.valueOf(scale / BASIS_POINTS))
                        .longValueExact())
                .toArray();
    }

    /** This rule, for a player who cannot win some of its prizes. */
    PityRule without(Set<String> prizeIds) {
        return prizeIds.isEmpty() || limited.stream().noneMatch(prize -> prizeIds.contains(prize.id()))
                ? this
                : new PityRule(
                        pity,
                        group.prizes().stream()
                                .filter(prize -> !prizeIds.contains(prize.id()))
                                .toList(),
                        tiers,
                        scale);
    }

    boolean features(Prize prize) {
        return featuredIds.contains(prize.id());
    }

    boolean owesFeatured(Counters counts) {
        return !featured.prizes().isEmpty() && counts.get(featuredNext) > 0;
    }

    /** Whether it changes the base odds of the next draw. */
    boolean isActive(Counters counts) {
        return !group.prizes().isEmpty() && (raise(counts.get(misses) + 1) > 0 || owesFeatured(counts));
    }

    /** The group's chance on a spin, out of a {@link PrizeGroup#commonTotal} times the scale. It can be over certainty. */
    BigInteger width(long spin, BigInteger total) {
        return baseWidth(total).add(total.multiply(BigInteger.valueOf(raise(spin))));
    }

    /** The same with nothing added. */
    BigInteger baseWidth(BigInteger total) {
        return group.weightOutOf(total).multiply(BigInteger.valueOf(scale));
    }

    /** The first spin that is certain to win, if there is one. */
    OptionalLong certainSpin() {
        long neededRaise =
                scale - baseWidth(group.outOf()).divide(group.outOf()).longValue();
        return group.prizes().isEmpty() ? OptionalLong.empty() : firstSpin(spin -> raise(spin) >= neededRaise);
    }

    /** The count from which further misses change nothing. */
    long highestCountThatMatters() {
        long lastRaise = raise(LAST_SPIN);
        return firstSpin(spin -> raise(spin) == lastRaise).orElseThrow() - 1;
    }

    /** One over the mean number of spins between two wins, if no higher rule takes from it or restarts its count. */
    double highestRate() {
        double base = Split.ratio(group.weight(), group.outOf());
        long lastChange = highestCountThatMatters() + 1;
        double meanSpins = 0;
        double stillMissing = 1;
        for (long spin = 1; stillMissing > 1e-15; spin++) {
            double chance = Math.min(1, base + (double) raise(spin) / (double) scale);
            if (spin == lastChange) {
                return 1 / (meanSpins + stillMissing / chance);
            }
            meanSpins += stillMissing;
            stillMissing *= 1 - chance;
        }
        return 1 / meanSpins;
    }

    /** What the rule adds to its group's chance on a spin, in parts of the scale. */
    private long raise(long spin) {
        Integer guaranteedAt = pity.guaranteedAt();
        if (guaranteedAt != null && spin >= guaranteedAt) {
            return scale;
        }
        long raise = 0;
        long lastSpin = Math.min(spin, LAST_SPIN);
        for (int i = steps.length - 1; i >= 0; i--) {
            int from = pity.ramp().get(i).fromSpin();
            if (lastSpin >= from) {
                raise += (lastSpin - from + 1) * steps[i];
                lastSpin = from - 1L;
            }
        }
        return Math.min(raise, scale);
    }

    private static OptionalLong firstSpin(LongPredicate holdsFromThenOn) {
        long low = 1;
        long high = LAST_SPIN;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (holdsFromThenOn.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return holdsFromThenOn.test(low) ? OptionalLong.of(low) : OptionalLong.empty();
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.rules.Counter.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A pity rule as it applies to one wheel. Chances are whole parts of the wheel's scale, so all arithmetic is exact. */
public final class PityRule {
    /** The scale while every step is whole basis points. Stored rolls depend on it. */
    static final long BASIS_POINTS = 10_000;

    static final long MILLIONTHS = 1_000_000;

    /** By this spin, the latest ramp with the finest step has reached certainty. */
    private static final long LAST_SPIN = 2 * MILLIONTHS;

    final Pity pity;
    final Counter misses;
    final PrizeGroup group;
    final List<Prize> limited;
    private final Counter ended;
    private final Counter featuredMisses;
    private final Counter spinsUnfeatured;
    private final Counter featuredWon;
    private final Counter chosen;
    private final Set<String> featuredIds;
    private final PrizeGroup featured;

    /** Each prize that a player can choose, by its {@link #choiceCode}. */
    private final Map<Long, PrizeGroup> choices = new HashMap<>(0);

    private final TierTree tiers;
    private final long scale;
    private final long[] steps;

    /** The count from which further misses change nothing. */
    private final long lastMiss;

    PityRule(Pity pity, List<Prize> covered, TierTree tiers, long scale) {
        this.pity = pity;
        this.misses = new Counter(pity.countsWithinCall() ? Kind.MISSES_IN_CALL : Kind.MISSES, pity.name());
        this.ended = new Counter(Kind.RULE_ENDED, pity.name());
        this.featuredMisses = new Counter(Kind.FEATURED_NEXT, pity.name());
        this.spinsUnfeatured = new Counter(Kind.SPINS_UNFEATURED, pity.name());
        this.featuredWon = new Counter(Kind.FEATURED_WON, pity.name());
        this.chosen = new Counter(Kind.CHOSEN, pity.name());
        this.featuredIds = Set.copyOf(pity.featured());
        this.group = tiers.group(covered);
        this.featured = group.only(this::lists, tiers);
        if (pity.isChosenByPlayer()) {
            featured.prizes().forEach(prize -> choices.put(choiceCode(prize.id()), tiers.group(List.of(prize))));
        }
        this.limited = covered.stream().filter(Prize::limited).toList();
        this.tiers = tiers;
        this.scale = scale;
        this.steps = pity.ramp().stream()
                .mapToLong(slope -> slope.basisPoints()
                        .multiply(BigDecimal.valueOf(scale / BASIS_POINTS))
                        .longValueExact())
                .toArray();
        long lastRaise = raise(LAST_SPIN);
        this.lastMiss = firstSpin(spin -> raise(spin) == lastRaise).orElseThrow() - 1;
    }

    /** What stands for a chosen prize among a player's counts. It is stored, and so is fixed for good. */
    public static long choiceCode(String prizeId) {
        return 1 + Long.parseLong(StoredText.sha256(prizeId).substring(0, 13), 16);
    }

    /** The counts that it keeps, starting with its misses. */
    public List<Counter> counters() {
        List<Counter> counters = new ArrayList<>(List.of(misses));
        if (!featuredIds.isEmpty()) {
            counters.add(featuredMisses);
        }
        if (pity.featuredFrom() != null) {
            counters.addAll(List.of(spinsUnfeatured, featuredWon));
        }
        if (pity.isChosenByPlayer()) {
            counters.add(chosen);
        }
        if (pity.isOnce()) {
            counters.add(ended);
        }
        return counters;
    }

    /** Whether the prize is featured, or can be chosen to be. */
    boolean lists(Prize prize) {
        return featuredIds.contains(prize.id());
    }

    boolean hasEnded(Counters counts) {
        return pity.isOnce() && counts.get(ended) > 0;
    }

    /** Whether it asks for other than the base odds, for a player who cannot win these prizes. */
    boolean isActive(Counters counts, Set<String> passedOver) {
        return !hasEnded(counts)
                && (raise(counts) > 0 || !owed(counts, passedOver).prizes().isEmpty())
                && (passedOver.isEmpty()
                        || group.prizes().stream().anyMatch(prize -> !passedOver.contains(prize.id())));
    }

    /** What it adds to its group's chance on the next spin, in parts of the scale. */
    long raise(Counters counts) {
        return raise(counts.get(misses) + 1);
    }

    /** The featured prizes, if the group's next win must be one of them. */
    PrizeGroup owed(Counters counts, Set<String> passedOver) {
        Long fromSpin = featuredFromSpin(counts);
        return isOwedForMisses(counts) || (fromSpin != null && fromSpin == 1)
                ? featured(counts).without(passedOver, tiers)
                : PrizeGroup.EMPTY;
    }

    private boolean isOwedForMisses(Counters counts) {
        return !featuredIds.isEmpty() && pity.featuredAfter() > 0 && counts.get(featuredMisses) >= pity.featuredAfter();
    }

    /** From which spin on a win is featured, where the next is 1; null if that never comes. */
    private @Nullable Long featuredFromSpin(Counters counts) {
        Integer from = pity.featuredFrom();
        return from == null || counts.get(featuredWon) > 0 ? null : Math.max(1, from - counts.get(spinsUnfeatured));
    }

    private PrizeGroup featured(Counters counts) {
        return pity.isChosenByPlayer() ? choices.getOrDefault(counts.get(chosen), PrizeGroup.EMPTY) : featured;
    }

    /**
     * Changes its counts to what follows a draw.
     *
     * @param won whether the prize is one of its own
     * @param reset whether a higher rule's win restarts its count
     */
    void advance(Counters counts, Prize given, boolean won, boolean reset) {
        if (hasEnded(counts)) {
            return;
        }
        counts.set(misses, won || reset ? 0 : counts.get(misses) + 1);
        if (won && pity.isOnce()) {
            counts.set(ended, 1);
        }
        List<Prize> wanted = featured(counts).prizes();
        if (wanted.isEmpty()) {
            return;
        }
        boolean isFeatured = pity.isChosenByPlayer() ? wanted.get(0).id().equals(given.id()) : won && lists(given);
        if (isFeatured) {
            counts.set(featuredMisses, 0);
        } else if (won && !isOwedForMisses(counts)) {
            counts.increment(featuredMisses);
        }
        if (featuredFromSpin(counts) != null) {
            counts.set(spinsUnfeatured, isFeatured ? 0 : counts.get(spinsUnfeatured) + 1);
            counts.set(featuredWon, isFeatured ? 1 : 0);
        }
    }

    /**
     * Makes the prize the player's choice, if it is on this rule's list. The counts towards an earlier choice start afresh,
     * unless a version has taken that one off the list.
     */
    void choose(Counters counts, String prizeId) {
        if (!featuredIds.contains(prizeId) || !choices.containsKey(choiceCode(prizeId))) {
            return;
        }
        long code = choiceCode(prizeId);
        long before = counts.get(chosen);
        if (before != code && featuredIds.stream().anyMatch(id -> choiceCode(id) == before)) {
            counts.set(featuredMisses, 0);
            counts.set(spinsUnfeatured, 0);
        }
        counts.set(chosen, code);
    }

    /** What a player can choose from who has these unique prizes, which can never come again. */
    List<String> choices(Set<String> owned) {
        return featured.prizes().stream()
                .map(Prize::id)
                .filter(id -> pity.isChosenByPlayer() && !owned.contains(id))
                .distinct()
                .toList();
    }

    /** For a forecast: takes out of the counts what can change no chance, so that states repeat. */
    public void simplify(Counters counts) {
        counts.set(misses, Math.min(lastMiss, counts.get(misses)));
        Long fromSpin = featuredFromSpin(counts);
        if (fromSpin != null && fromSpin == 1) {
            counts.set(spinsUnfeatured, Objects.requireNonNull(pity.featuredFrom()) - 1L);
        }
        // Wins that are not featured do not matter if too few can come before one is owed anyway.
        if (!featuredIds.isEmpty()
                && (pity.featuredAfter() == 0
                        || (fromSpin != null && counts.get(featuredMisses) + fromSpin - 1 <= pity.featuredAfter()))) {
            counts.set(featuredMisses, 0);
        }
    }

    /** For a forecast: skips what a player gets only once. */
    public void skipFirstWins(Counters counts) {
        counts.set(ended, pity.isOnce() ? 1 : 0);
        counts.set(featuredWon, pity.featuredFrom() != null ? 1 : 0);
    }

    /** Where a player stands who cannot win these prizes. */
    Odds.PityCount standing(Counters counts, Set<String> unavailable) {
        PrizeGroup winnable = group.without(unavailable, tiers);
        long base = winnable.weight()
                .multiply(BigInteger.valueOf(scale))
                .divide(winnable.outOf())
                .longValue();
        OptionalLong certain =
                winnable.prizes().isEmpty() ? OptionalLong.empty() : firstSpin(spin -> base + raise(spin) >= scale);
        return new Odds.PityCount(
                pity.name(),
                counts.get(misses),
                certain.isPresent() ? Math.max(1, certain.getAsLong() - counts.get(misses)) : null,
                pity.countsWithinCall(),
                !owed(counts, unavailable).prizes().isEmpty());
    }

    /** The same towards a featured prize. */
    Odds.FeaturedCount featuredStanding(Counters counts, Set<String> unavailable, Set<String> owned) {
        PrizeGroup wanted = featured(counts);
        boolean winnable = !wanted.without(unavailable, tiers).prizes().isEmpty();
        return new Odds.FeaturedCount(
                pity.name(),
                choices(owned),
                pity.isChosenByPlayer() && !wanted.prizes().isEmpty()
                        ? wanted.prizes().get(0).id()
                        : null,
                counts.get(featuredMisses),
                winnable && pity.featuredAfter() > 0
                        ? Math.max(1, pity.featuredAfter() + 1 - counts.get(featuredMisses))
                        : null,
                winnable ? featuredFromSpin(counts) : null);
    }

    public Pity pity() {
        return pity;
    }

    /** One over the mean number of spins between two wins, if no higher rule takes from it or restarts its count. */
    public double highestRate() {
        double base = Split.ratio(group.weight(), group.outOf());
        long lastChange = lastMiss + 1;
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

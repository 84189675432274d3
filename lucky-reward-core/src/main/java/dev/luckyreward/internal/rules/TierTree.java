package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where each prize lies among a wheel's tiers, and the exact chances that follow, with no pity. */
public final class TierTree {
    /** How many tiers can lie one inside the other. */
    public static final int MAX_DEPTH = 10;

    private final Wheel wheel;
    private final Map<String, Tier> byId = new HashMap<>();

    /** The total weight of what lies directly in each tier, and under null that of the top level. */
    private final Map<@Nullable String, Long> weightIn = new HashMap<>();

    public TierTree(Wheel wheel) {
        this(wheel, wheel.prizes());
    }

    /** With these prizes sharing the tiers' chances, in place of the wheel's own. */
    TierTree(Wheel wheel, List<Prize> prizes) {
        this.wheel = wheel;
        for (Tier tier : wheel.tiers()) {
            byId.put(tier.id(), tier);
            weightIn.merge(tier.parent(), tier.weight(), Long::sum);
        }
        prizes.forEach(prize -> weightIn.merge(prize.tier(), prize.weight(), Long::sum));
    }

    /** The tier with this id and those that hold it, from the top down. A loop is cut one past {@link #MAX_DEPTH}. */
    public List<Tier> path(@Nullable String tierId) {
        List<Tier> path = new ArrayList<>();
        for (Tier tier = byId.get(tierId); tier != null && path.size() <= MAX_DEPTH; tier = byId.get(tier.parent())) {
            path.add(0, tier);
        }
        return path;
    }

    /** For each tier, in the wheel's order, the ids of the prizes that lie in it at any depth. */
    public Map<String, Set<String>> prizeIds() {
        Map<String, Set<String>> ids = new LinkedHashMap<>();
        wheel.tiers().forEach(tier -> ids.put(tier.id(), new LinkedHashSet<>()));
        for (Prize prize : wheel.prizes()) {
            path(prize.tier())
                    .forEach(tier -> Objects.requireNonNull(ids.get(tier.id())).add(prize.id()));
        }
        return ids;
    }

    /** These prizes of the wheel, as a group that can be drawn from by itself. */
    PrizeGroup group(List<Prize> prizes) {
        return groupIn(null, 0, prizes);
    }

    /** The chances within two groups together, of which at least one has a base chance. */
    Chances together(PrizeGroup first, PrizeGroup second) {
        if (first.weight().signum() == 0 || second.weight().signum() == 0) {
            return first.weight().signum() == 0 ? second.chances() : first.chances();
        }
        if (byId.isEmpty()) {
            // One roll picks among both, as stored rolls expect.
            return new WeightedPrizes((WeightedPrizes) first.chances(), (WeightedPrizes) second.chances());
        }
        BigInteger total = PrizeGroup.commonTotal(List.of(first, second));
        Split both = new Split();
        both.add(first.weightOutOf(total), first.chances());
        both.add(second.weightOutOf(total), second.chances());
        return both;
    }

    /**
     * Prizes that lie in one tier at any depth, with their part of that tier's chance.
     *
     * @param tierId null for the whole wheel
     */
    private PrizeGroup groupIn(@Nullable String tierId, int depth, List<Prize> prizes) {
        List<Prize> direct = new ArrayList<>();
        Map<Tier, List<Prize>> byInnerTier = new LinkedHashMap<>();
        for (Prize prize : prizes) {
            if (Objects.equals(prize.tier(), tierId)) {
                direct.add(prize);
            } else {
                byInnerTier
                        .computeIfAbsent(path(prize.tier()).get(depth), tier -> new ArrayList<>())
                        .add(prize);
            }
        }
        WeightedPrizes line = new WeightedPrizes(direct);
        BigInteger siblings = BigInteger.valueOf(Math.max(1, weightIn.getOrDefault(tierId, 0L)));
        if (byInnerTier.isEmpty()) {
            return new PrizeGroup(prizes, line, BigInteger.valueOf(line.weight()), siblings);
        }
        // A tier that is in the group as a whole keeps its own weight, so only tiers that it cuts make numbers grow.
        List<PrizeGroup> inner = new ArrayList<>();
        byInnerTier.forEach((tier, members) ->
                inner.add(groupIn(tier.id(), depth + 1, members).times(tier.weight())));
        BigInteger total = PrizeGroup.commonTotal(inner);
        Split split = new Split();
        split.add(total.multiply(BigInteger.valueOf(line.weight())), line);
        inner.forEach(group -> split.add(group.weightOutOf(total), group.chances()));
        BigInteger weight = split.width();
        if (weight.signum() == 0) {
            // Only pity reaches these prizes and tiers, and it treats them alike.
            split.add(BigInteger.valueOf(line.size()), line);
            inner.forEach(group -> split.add(BigInteger.ONE, group.chances()));
        }
        return new PrizeGroup(prizes, split, weight, siblings.multiply(total));
    }

    /** For each tier that holds a prize, at any depth, the sum of a figure over those prizes. */
    public <T> Map<String, T> sums(Function<Prize, T> figure, BinaryOperator<T> plus) {
        Map<String, T> sums = new HashMap<>();
        // A tier's own prizes are added first, which keeps the fractions short.
        Map<String, T> direct = new LinkedHashMap<>();
        for (Prize prize : wheel.prizes()) {
            if (prize.tier() != null) {
                direct.merge(prize.tier(), figure.apply(prize), plus);
            }
        }
        direct.forEach((tierId, sum) -> path(tierId).forEach(tier -> sums.merge(tier.id(), sum, plus)));
        return sums;
    }
}

package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Tier}. It has a chance or the rest only until it is put on a wheel. */
record TierSettings(
        String id,
        long weight,
        @Nullable String parent,
        @Nullable String fallback,
        @Nullable Chance chance,
        boolean takesRest)
        implements Tier {
    TierSettings {
        Objects.requireNonNull(id, "id");
    }

    @Override
    public Tier in(String parentId) {
        return new TierSettings(id, weight, parentId, fallback, chance, takesRest);
    }

    @Override
    public Tier fallback(String prizeId) {
        return new TierSettings(id, weight, parent, prizeId, chance, takesRest);
    }

    /** The tiers, with each chance and rest turned into the least whole weight that gives it exactly. */
    static List<Tier> weighted(List<Tier> tiers, List<Prize> prizes) {
        Map<Tier, Tier> weighted = new HashMap<>();
        tiers.stream()
                .map(TierSettings.class::cast)
                .collect(Collectors.groupingBy(tier -> Objects.toString(tier.parent, "")))
                .forEach((parent, siblings) -> {
                    if (siblings.stream().anyMatch(TierSettings::isShare)) {
                        require(
                                siblings.stream().allMatch(TierSettings::isShare)
                                        && prizes.stream().noneMatch(prize -> parent.equals(prize.tier())),
                                siblings,
                                "chances cannot lie beside a tier or a prize that has a weight");
                        weigh(siblings, weighted);
                    }
                });
        return tiers.stream().map(tier -> weighted.getOrDefault(tier, tier)).toList();
    }

    private static void weigh(List<TierSettings> siblings, Map<Tier, Tier> weighted) {
        BigInteger whole = siblings.stream()
                .map(tier -> tier.share().denominator().abs())
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b.divide(a.gcd(b))));
        require(whole.bitLength() < Long.SIZE, siblings, "their chances have too many digits");
        Chance sum = siblings.stream().map(TierSettings::share).reduce(Chance.NEVER, Chance::plus);
        BigInteger left = whole.subtract(rolls(sum, whole));
        long rests = siblings.stream().filter(TierSettings::takesRest).count();
        BigDecimal percent = new BigDecimal(sum.numerator())
                .movePointRight(2)
                .divide(new BigDecimal(sum.denominator()), MathContext.DECIMAL64);
        require(rests <= 1, siblings, "only one can take the rest");
        require(
                rests == 0 ? left.signum() == 0 : left.signum() >= 0,
                siblings,
                "their chances add up to " + percent.stripTrailingZeros().toPlainString() + "%"
                        + (rests == 0 ? ", not 100%" : ", which leaves no rest"));
        for (TierSettings tier : siblings) {
            long weight = (tier.takesRest ? left : rolls(tier.share(), whole)).longValue();
            weighted.put(tier, new TierSettings(tier.id, weight, tier.parent, tier.fallback, null, false));
        }
    }

    private static BigInteger rolls(Chance chance, BigInteger whole) {
        return whole.multiply(chance.numerator()).divide(chance.denominator());
    }

    private boolean isShare() {
        return chance != null || takesRest;
    }

    private Chance share() {
        return Objects.requireNonNullElse(chance, Chance.NEVER);
    }

    private static void require(boolean holds, List<TierSettings> siblings, String otherwise) {
        if (!holds) {
            throw new InvalidCampaignException(
                    "Tiers " + siblings.stream().limit(10).map(Tier::id).toList(), List.of(otherwise));
        }
    }
}

package dev.luckyreward.internal.settings;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a wheel's weights back as the percentages that they may have been written as. A file's are stored in lowest terms,
 * so 3% and 5% become 3 and 1, which cannot be compared.
 */
final class Percentages {
    static final Percentages NONE = new Percentages(List.of(), List.of());
    private static final long WHOLE = 1_000_000_000_000L;

    /** For each tier, or for none, what the weights in it add up to. */
    private final Map<Optional<String>, Long> totals = new HashMap<>();

    Percentages(List<Prize> prizes, List<Tier> tiers) {
        Stream.concat(prizes.stream(), tiers.stream())
                .collect(Collectors.groupingBy(Percentages::tierOf))
                .forEach((tier, rows) -> {
                    long total = rows.stream().mapToLong(Percentages::weightOf).sum();
                    BigInteger common = rows.stream()
                            .map(row -> BigInteger.valueOf(weightOf(row)))
                            .reduce(BigInteger.ZERO, BigInteger::gcd);
                    if (common.equals(BigInteger.ONE) && WHOLE % total == 0) {
                        totals.put(tier, total);
                    }
                });
    }

    /** Empty unless the prize or tier and those beside it could have come from percentages. */
    Optional<String> of(Object row) {
        return Optional.ofNullable(totals.get(tierOf(row)))
                .map(total -> BigDecimal.valueOf(100 * weightOf(row)).divide(BigDecimal.valueOf(total)))
                .map(percent -> percent.toPlainString() + "%");
    }

    private static Optional<String> tierOf(Object row) {
        return Optional.ofNullable(row instanceof Tier tier ? tier.parent() : ((Prize) row).tier());
    }

    private static long weightOf(Object row) {
        return row instanceof Tier tier ? tier.weight() : ((Prize) row).weight();
    }
}

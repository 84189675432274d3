package dev.luckyreward.gameserver;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static java.util.stream.Collectors.toMap;

import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Ranks a wheel's prizes, so that a client celebrates the best win. It goes by weights, since near a guarantee the best
 * prize is also the likeliest. Prizes of one tier, or with one {@code rarity} to display, rank alike unless featured.
 */
final class Rarity {
    private final Wheel wheel;
    private final Map<String, Tier> tiers;
    private final Set<String> featured = new HashSet<>();
    private final Map<String, Double> groupWeights;

    Rarity(Wheel wheel, List<Pity> rules) {
        this.wheel = wheel;
        this.tiers = wheel.tiers().stream().collect(toMap(Tier::id, tier -> tier));
        rules.forEach(rule -> featured.addAll(rule.featured()));
        this.groupWeights = tiers.isEmpty()
                ? wheel.prizes().stream()
                        .collect(groupingBy(
                                this::group,
                                summingDouble(prize ->
                                        (double) prize.weight() * Objects.requireNonNullElse(prize.copies(), 1L))))
                : wheel.tiers().stream().filter(tier -> tier.parent() == null).collect(toMap(Tier::id, tier ->
                        (double) tier.weight()));
    }

    /** The chance, without pity, of a prize at least as good. A featured prize counts as half of that. */
    double of(Prize prize) {
        double own = groupWeights.getOrDefault(group(prize), 0.0);
        boolean consolation = prize.reward().kind() == Reward.Kind.NOTHING
                || (own == 0
                        && wheel.prizes().stream().anyMatch(it -> prize.id().equals(it.fallback())));
        if (consolation) {
            return 1;
        }
        double asRare = groupWeights.values().stream()
                .mapToDouble(weight -> weight <= own ? weight : 0)
                .sum();
        double all =
                groupWeights.values().stream().mapToDouble(weight -> weight).sum();
        return asRare / all / (featured.contains(prize.id()) ? 2 : 1);
    }

    private String group(Prize prize) {
        String tier = prize.tier();
        return tier == null ? prize.display().getOrDefault("rarity", prize.id()) : top(tier);
    }

    private String top(String tierId) {
        String parent = Objects.requireNonNull(tiers.get(tierId)).parent();
        return parent == null ? tierId : top(parent);
    }
}

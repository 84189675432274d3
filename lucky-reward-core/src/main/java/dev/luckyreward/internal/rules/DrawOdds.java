package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Lists the chances of one draw as a host sees them: by prize and by tier, after fallbacks. */
public final class DrawOdds {
    private DrawOdds() {}

    /** The base chances: those of a first draw with no pity, no limit reached, and any box full. The version is 0. */
    public static Odds base(Wheel wheel) {
        return of(0, new DrawTable(wheel, List.of()), new Counters(), prize -> Availability.AVAILABLE);
    }

    static Odds of(int version, DrawTable table, Counters counts, Function<Prize, Availability> limits) {
        Map<String, Availability> unavailable = new HashMap<>();
        for (Prize prize : table.prizes()) {
            Availability found = prize.limited() ? limits.apply(prize) : Availability.AVAILABLE;
            if (found != Availability.AVAILABLE) {
                unavailable.put(prize.id(), found);
            }
        }
        Function<Prize, Availability> availability =
                prize -> unavailable.getOrDefault(prize.id(), Availability.AVAILABLE);
        Map<String, Chance> byPrize = new HashMap<>();
        table.chances(counts, table.passedOver(counts, availability))
                .forEach((drawn, chance) -> byPrize.merge(
                        table.given(drawn, availability.apply(drawn)).id(), chance, Chance::plus));
        Function<Prize, Chance> chance = prize -> byPrize.getOrDefault(prize.id(), Chance.NEVER);

        Set<String> owned = table.unique().owned(counts);
        Box box = table.box();
        ToLongFunction<Prize> copiesLeft = box == null ? null : box.copiesLeft(counts);
        List<Odds.Line> prizes = table.prizes().stream()
                .map(prize -> new Odds.Line(
                        prize,
                        chance.apply(prize),
                        owned.contains(prize.id())
                                ? Availability.OWNED
                                : Cap.converts(prize, counts) ? Availability.CONVERTED : availability.apply(prize),
                        copiesLeft == null ? null : copiesLeft.applyAsLong(prize)))
                .toList();
        Map<String, Chance> byTier = table.tiers().sums(chance, Chance::plus);
        List<Odds.TierLine> tiers = table.wheel().tiers().stream()
                .map(tier -> new Odds.TierLine(tier, byTier.getOrDefault(tier.id(), Chance.NEVER)))
                .toList();
        Map<String, PityRule> left = new HashMap<>();
        DrawTable remaining = table.left(counts);
        Set<String> lost = new HashSet<>(unavailable.keySet());
        if (!remaining.equals(table)) {
            table.prizes().stream()
                    .map(Prize::id)
                    .filter(id -> remaining.prize(id).isEmpty())
                    .forEach(lost::add);
        }
        remaining.rules().forEach(rule -> left.put(rule.pity.name(), rule));
        List<Odds.PityCount> pity = new ArrayList<>();
        List<Odds.FeaturedCount> featured = new ArrayList<>();
        for (PityRule rule : table.rules()) {
            if (!rule.hasEnded(counts)) {
                pity.add(left.getOrDefault(rule.pity.name(), rule).standing(counts, lost));
                if (!rule.pity.featured().isEmpty()) {
                    featured.add(rule.featuredStanding(counts, lost, owned));
                }
            }
        }
        long misses = pity.isEmpty() ? 0 : pity.get(0).misses();
        long spins = WheelCounts.readsSpins(table.wheel()) ? counts.get(Counter.spinsOn(table.wheel())) : 0;
        return new Odds(version, table.wheel().name(), spins, misses, pity, featured, prizes, tiers);
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The pity rules of one wheel. Two of them either share no prize, or the higher lies within the lower. */
final class PityRules {
    /** Highest first. */
    final List<PityRule> all = new ArrayList<>();

    final TierTree tiers;
    final PrizeGroup underNoRule;
    final long scale;

    /** The {@link PrizeGroup#commonTotal} of the rules' groups. */
    final BigInteger total;

    private final boolean anyLimited;
    private final Map<String, List<PityRule>> byPrize = new HashMap<>();

    /** Rules that cover none of the prizes are left out, so their counts stand still. */
    PityRules(List<Pity> pity, List<Prize> prizes, TierTree tiers) {
        boolean fine = pity.stream()
                .flatMap(rule -> rule.ramp().stream())
                .anyMatch(slope -> slope.basisPoints().scale() > 0);
        this.scale = fine ? PityRule.MILLIONTHS : PityRule.BASIS_POINTS;
        this.tiers = tiers;
        for (Pity each : pity) {
            Set<String> ids = Set.copyOf(each.prizeIds());
            List<Prize> covered =
                    prizes.stream().filter(prize -> ids.contains(prize.id())).toList();
            if (!covered.isEmpty()) {
                PityRule rule = new PityRule(each, covered, tiers, scale);
                all.add(rule);
                covered.stream()
                        .map(Prize::id)
                        .distinct()
                        .forEach(id -> byPrize.computeIfAbsent(id, first -> new ArrayList<>(1))
                                .add(rule));
            }
        }
        this.total = PrizeGroup.commonTotal(all.stream().map(rule -> rule.group).toList());
        this.anyLimited = all.stream().anyMatch(rule -> !rule.limited.isEmpty());
        this.underNoRule = tiers.group(
                prizes.stream().filter(prize -> over(prize).isEmpty()).toList());
    }

    /** The rules that cover a prize, highest first. */
    List<PityRule> over(Prize prize) {
        return byPrize.getOrDefault(prize.id(), List.of());
    }

    List<String> passedOver(Counters counts, Function<Prize, Availability> limits) {
        if (!anyLimited) {
            return List.of();
        }
        Set<String> passedOver = new LinkedHashSet<>();
        for (PityRule rule : all) {
            if (!rule.limited.isEmpty() && rule.isActive(counts, Set.of())) {
                rule.limited.stream()
                        .filter(prize -> limits.apply(prize) != Availability.AVAILABLE)
                        .forEach(prize -> passedOver.add(prize.id()));
            }
        }
        return List.copyOf(passedOver);
    }

    Chances chances(Counters counts, List<String> passedOver, Chances base) {
        for (PityRule rule : all) {
            if (rule.isActive(counts, Set.of())) {
                return new PityDraw(this, counts, Set.copyOf(passedOver)).chances(base);
            }
        }
        return base;
    }

    void advance(Counters counts, Prize given) {
        List<PityRule> winners = over(given);
        // A higher rule may end with this win, so it is advanced after those that it restarts.
        for (int i = all.size() - 1; i >= 0; i--) {
            PityRule rule = all.get(i);
            boolean reset = false;
            for (PityRule winner : winners) {
                reset |= rule.pity.resetBy().contains(winner.pity.name()) && !winner.hasEnded(counts);
            }
            rule.advance(counts, given, winners.contains(rule), reset);
        }
    }

    /** The rules that rank too low to change the chance of these prizes, as long as no limit is reached. */
    List<PityRule> below(List<Prize> prizes) {
        int last = -1;
        for (Prize prize : prizes) {
            if (over(prize).stream().allMatch(rule -> rule.pity.isOnce())) {
                return List.of();
            }
            last = Math.max(last, lowestRank(prize));
        }
        for (int rank = 0; rank <= last; rank++) {
            last = Math.max(last, lowestRank(rank));
        }
        return all.subList(last + 1, all.size());
    }

    /** The rank of the lowest rule that covers the prizes of the rule at this one. */
    int lowestRank(int rank) {
        return lowestRank(all.get(rank).group.prizes().get(0));
    }

    private int lowestRank(Prize prize) {
        return all.indexOf(over(prize).get(over(prize).size() - 1));
    }

    /** A value that two prizes share if every rule treats them alike. */
    Object role(Prize prize) {
        List<Object> role = new ArrayList<>();
        for (PityRule rule : over(prize)) {
            boolean listed = rule.lists(prize);
            role.add(rule);
            role.add(listed && rule.pity.isChosenByPlayer() ? prize.id() : listed);
        }
        return role;
    }
}

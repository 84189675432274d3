package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The model's chances for one draw, in plain fractions, from the design's own words. */
record ModelOdds(Campaign version, Wheel wheel, ModelPlayer player, Predicate<Prize> winnable) {
    /** The rules that cover a prize of the wheel, highest first. */
    List<Pity> rules() {
        return Stream.concat(
                        wheel.pity().stream().map(own -> own.named(wheel.name() + "/" + own.name())),
                        version.pity().stream())
                .filter(rule -> !members(rule).isEmpty())
                .toList();
    }

    /** The chance that the rolls pick each prize. */
    Map<String, Chance> picks() {
        Map<String, Chance> picks = new HashMap<>();
        if (wheel.isBox()) {
            share(
                    Chance.of(1, 1),
                    wheel.prizes(),
                    prize -> Chance.of(prize.weight() * player.box(wheel).copies(prize), 1),
                    picks);
            return picks;
        }
        List<Prize> rest = new ArrayList<>(wheel.prizes());
        Chance left = Chance.of(1, 1);
        for (Pity rule : rules()) {
            Chance raise = raise(rule, player.misses(rule) + 1);
            List<Prize> canWin = members(rule).stream().filter(winnable).toList();
            List<Prize> featured = canWin.stream()
                    .filter(prize -> player.featuredNext.contains(rule.name())
                            && rule.featured().contains(prize.id()))
                    .toList();
            boolean helps = !canWin.isEmpty() && (!raise.equals(Chance.NEVER) || !featured.isEmpty());
            List<Prize> group = helps ? canWin : members(rule);
            Chance own = sum(group, this::base).plus(helps ? raise : Chance.NEVER);
            Chance got = minus(left, own).numerator().signum() < 0 ? left : own;
            List<Prize> among = featured.isEmpty() ? group : featured;
            boolean weightless = sum(among, this::base).equals(Chance.NEVER);
            share(got, among, prize -> weightless ? Chance.of(1, 1) : base(prize), picks);
            left = minus(left, got);
            rest.removeAll(group);
        }
        share(left, rest, this::base, picks);
        return picks;
    }

    /** A prize's chance with no pity: its part of its tier, times that tier's part of the next, up to the wheel. */
    private Chance base(Prize prize) {
        Chance chance = Chance.of(prize.weight(), weightIn(prize.tier()));
        for (Tier tier : tiersAround(prize)) {
            chance = chance.times(Chance.of(tier.weight(), weightIn(tier.parent())));
        }
        return chance;
    }

    private long weightIn(String tierId) {
        return wheel.prizes().stream()
                        .filter(prize -> Objects.equals(prize.tier(), tierId))
                        .mapToLong(Prize::weight)
                        .sum()
                + wheel.tiers().stream()
                        .filter(tier -> Objects.equals(tier.parent(), tierId))
                        .mapToLong(Tier::weight)
                        .sum();
    }

    private List<Tier> tiersAround(Prize prize) {
        List<Tier> tiers = new ArrayList<>();
        for (String id = prize.tier();
                id != null;
                id = tiers.get(tiers.size() - 1).parent()) {
            String wanted = id;
            wheel.tiers().stream().filter(tier -> tier.id().equals(wanted)).forEach(tiers::add);
        }
        return tiers;
    }

    private List<Prize> members(Pity rule) {
        return wheel.prizes().stream().filter(prize -> covers(rule, prize)).toList();
    }

    boolean covers(Pity rule, Prize prize) {
        return rule.tier() == null
                ? rule.prizeIds().contains(prize.id())
                : tiersAround(prize).stream().anyMatch(tier -> tier.id().equals(rule.tier()));
    }

    private static Chance raise(Pity rule, long spin) {
        if (rule.guaranteedAt() != null && spin >= rule.guaranteedAt()) {
            return Chance.of(1, 1);
        }
        long millionths = 0;
        long step = 0;
        for (long each = 1; each <= spin; each++) {
            for (Pity.Slope slope : rule.ramp()) {
                step = slope.fromSpin() == each
                        ? slope.basisPoints().movePointRight(2).longValueExact()
                        : step;
            }
            millionths += step;
        }
        return Chance.of(millionths, 1_000_000);
    }

    private static void share(
            Chance whole, List<Prize> prizes, Function<Prize, Chance> part, Map<String, Chance> picks) {
        Chance total = sum(prizes, part);
        prizes.stream()
                .filter(prize -> !part.apply(prize).equals(Chance.NEVER) && !whole.equals(Chance.NEVER))
                .forEach(prize -> picks.merge(
                        prize.id(),
                        whole.times(part.apply(prize)).times(new Chance(total.denominator(), total.numerator())),
                        Chance::plus));
    }

    private static Chance sum(List<Prize> prizes, Function<Prize, Chance> part) {
        return prizes.stream().map(part).reduce(Chance.NEVER, Chance::plus);
    }

    private static Chance minus(Chance a, Chance b) {
        return a.plus(new Chance(b.numerator().negate(), b.denominator()));
    }
}

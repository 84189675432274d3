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
        Map<String, Chance> byId = new HashMap<>();
        byPrize().forEach((prize, chance) -> byId.merge(prize.id(), chance, Chance::plus));
        return byId;
    }

    /** A fallback that stands in for a tier's unique prizes is here twice. */
    private Map<Prize, Chance> byPrize() {
        Map<Prize, Chance> picks = new HashMap<>();
        if (wheel.isBox()) {
            share(
                    Chance.of(1, 1),
                    wheel.prizes(),
                    prize -> Chance.of(prize.weight() * player.box(wheel).copies(prize), 1),
                    picks);
            return picks;
        }
        List<Pity> rules = running();
        List<Prize> rest = new ArrayList<>(wheel.prizes());
        // Whose prize each one is, among those that can come.
        Map<Prize, Pity> holders = new HashMap<>();
        List<Pity> inner = new ArrayList<>();
        for (Pity rule : rules) {
            if (rules.subList(rules.indexOf(rule) + 1, rules.size()).stream()
                    .anyMatch(lower -> members(lower).containsAll(members(rule)))) {
                inner.add(0, rule);
                continue;
            }
            boolean helps = !canWin(rule).isEmpty()
                    && (!raise(rule).equals(Chance.NEVER) || !owed(rule).isEmpty());
            List<Prize> group = helps ? canWin(rule) : members(rule);
            List<Prize> among = owed(rule).isEmpty() ? group : owed(rule);
            give(sum(group, this::base).plus(helps ? raise(rule) : Chance.NEVER), among, picks);
            among.forEach(prize -> holders.put(prize, rule));
            rest.removeAll(group);
        }
        Chance left = fit(holders, picks);
        for (Pity rule : inner) {
            Chance without = sum(canWin(rule), prize -> picks.getOrDefault(prize, Chance.NEVER));
            Chance own = sum(canWin(rule), this::base).plus(raise(rule));
            boolean givesMore = !canWin(rule).isEmpty() && !raise(rule).equals(Chance.NEVER) && isLess(without, own);
            if (givesMore || !owed(rule).isEmpty()) {
                List<Prize> among = new ArrayList<>(owed(rule).isEmpty() ? canWin(rule) : owed(rule));
                if (among.stream().anyMatch(holders::containsKey)) {
                    among.retainAll(holders.keySet());
                }
                canWin(rule).forEach(prize -> picks.remove(prize));
                canWin(rule).forEach(holders::remove);
                give(givesMore ? own : without, among, picks);
                among.forEach(prize -> holders.put(prize, rule));
                left = fit(holders, picks);
            }
        }
        share(left, rest, this::base, picks);
        return picks;
    }

    /** Those of its rules that have not ended for the player. */
    List<Pity> running() {
        return rules().stream().filter(rule -> !player.featured(rule).ended()).toList();
    }

    /** Shrinks each rule's prizes to what the rules above it leave, and gives what is left after the last. */
    private Chance fit(Map<Prize, Pity> holders, Map<Prize, Chance> picks) {
        Chance left = Chance.of(1, 1);
        for (Pity rule : running()) {
            List<Prize> held = wheel.prizes().stream()
                    .filter(prize -> rule.equals(holders.get(prize)))
                    .toList();
            Chance own = sum(held, prize -> picks.getOrDefault(prize, Chance.NEVER));
            Chance got = isLess(left, own) ? left : own;
            held.forEach(prize -> picks.remove(prize));
            give(got, held, picks);
            left = minus(left, got);
        }
        return left;
    }

    private void give(Chance whole, List<Prize> among, Map<Prize, Chance> picks) {
        boolean weightless = sum(among, this::base).equals(Chance.NEVER);
        share(whole, among, prize -> weightless ? Chance.of(1, 1) : base(prize), picks);
    }

    private List<Prize> canWin(Pity rule) {
        return members(rule).stream().filter(winnable).toList();
    }

    private List<Prize> owed(Pity rule) {
        ModelFeatured standing = player.featured(rule);
        return canWin(rule).stream()
                .filter(prize -> standing.owes(rule) && standing.featured(rule).contains(prize.id()))
                .toList();
    }

    private Chance raise(Pity rule) {
        return raise(rule, player.misses(rule) + 1);
    }

    private static boolean isLess(Chance a, Chance b) {
        return minus(a, b).numerator().signum() < 0;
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
            Chance whole, List<Prize> prizes, Function<Prize, Chance> part, Map<Prize, Chance> picks) {
        Chance total = sum(prizes, part);
        prizes.stream()
                .filter(prize -> !part.apply(prize).equals(Chance.NEVER) && !whole.equals(Chance.NEVER))
                .forEach(prize -> picks.merge(
                        prize,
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

package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The model's chances for one draw, in plain fractions, from the design's own words. */
record ModelOdds(Campaign version, Wheel wheel, ModelPlayer player, Predicate<Prize> winnable) {
    /** The rules that cover a prize of the wheel, highest first. */
    List<Pity> rules() {
        return version.pity().stream().filter(rule -> !members(rule).isEmpty()).toList();
    }

    /** The chance that the rolls pick each prize. */
    Map<String, Chance> picks() {
        Map<String, Chance> picks = new HashMap<>();
        if (wheel.isBox()) {
            share(Chance.of(1, 1), wheel.prizes(), prize -> prize.weight() * player.copiesLeft(wheel, prize), picks);
            return picks;
        }
        long total = wheel.prizes().stream().mapToLong(Prize::weight).sum();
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
            Chance own = Chance.of(group.stream().mapToLong(Prize::weight).sum(), total)
                    .plus(helps ? raise : Chance.NEVER);
            Chance got = minus(left, own).numerator().signum() < 0 ? left : own;
            List<Prize> among = featured.isEmpty() ? group : featured;
            boolean weightless = among.stream().allMatch(prize -> prize.weight() == 0);
            share(got, among, prize -> weightless ? 1 : prize.weight(), picks);
            left = minus(left, got);
            rest.removeAll(group);
        }
        share(left, rest, Prize::weight, picks);
        return picks;
    }

    private List<Prize> members(Pity rule) {
        return wheel.prizes().stream()
                .filter(prize -> rule.prizeIds().contains(prize.id()))
                .toList();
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
            Chance whole, List<Prize> prizes, ToLongFunction<Prize> weight, Map<String, Chance> picks) {
        long total = prizes.stream().mapToLong(weight).sum();
        prizes.stream()
                .filter(prize -> weight.applyAsLong(prize) > 0 && !whole.equals(Chance.NEVER))
                .forEach(prize -> picks.put(prize.id(), whole.times(Chance.of(weight.applyAsLong(prize), total))));
    }

    private static Chance minus(Chance a, Chance b) {
        return a.plus(new Chance(b.numerator().negate(), b.denominator()));
    }
}

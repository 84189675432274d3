package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Averages over a very long run of spins. A win of the pity group starts the count anew, so one count tells all. */
public final class LongRun {
    private LongRun() {}

    /** The long-run rate of every wheel prize, with all of them available. */
    public static Map<String, Double> rates(DrawTable wheel) {
        double share = pitiedShare(wheel, 1, 0);
        Map<String, Double> rates = new HashMap<>();
        for (WeightedPrizes group : List.of(wheel.pitied(), wheel.others())) {
            for (int i = 0; i < group.prizes().size(); i++) {
                Prize prize = group.prizes().get(i);
                rates.put(
                        prize.id(),
                        (wheel.isPitied(prize) ? share : 1 - share)
                                * group.share(i).asDouble());
            }
        }
        return rates;
    }

    /** The most spins that a spin can return on average, with all or none of the limited prizes under pity gone. */
    public static double worstSpinsReturned(DrawTable wheel) {
        List<String> limited = wheel.pityPrizeIds().stream()
                .filter(id -> wheel.prize(id).limited())
                .toList();
        return Math.max(worstWhileWinnable(wheel), worstWhileWinnable(wheel.without(limited)));
    }

    private static double worstWhileWinnable(DrawTable wheel) {
        ToDoubleFunction<Prize> spins =
                prize -> best(wheel, prize, p -> p.reward().amountOf(Reward.Kind.SPINS));
        ToDoubleFunction<Prize> mayReset = prize -> best(wheel, prize, p -> wheel.isPitied(p) ? 1 : 0);
        double least = pitiedShare(wheel, 1, mean(wheel.others(), mayReset));
        return Math.max(blend(wheel, least, spins), blend(wheel, pitiedShare(wheel, 1, 0), spins));
    }

    /** The greater value of a prize and its fallback. */
    private static double best(DrawTable wheel, Prize prize, ToDoubleFunction<Prize> value) {
        Prize instead = prize.limited() ? wheel.given(prize, Availability.SOLD_OUT) : prize;
        return Math.max(value.applyAsDouble(prize), value.applyAsDouble(instead));
    }

    /**
     * The share of all draws that land in the pity group.
     *
     * @param resetInside the chance that a draw in the group resets the count
     * @param resetOutside the chance that another draw does, by falling back into the group
     */
    private static double pitiedShare(DrawTable wheel, double resetInside, double resetOutside) {
        if (wheel.pityPrizeIds().isEmpty()) {
            return 0;
        }
        if (resetInside == 0) {
            return 1;
        }
        double spins = 0;
        double landed = 0;
        double stillMissing = 1;
        long misses = 0;
        for (double chance; (chance = wheel.pitiedChance(misses)) < 1; misses++) {
            spins += stillMissing;
            landed += stillMissing * chance;
            stillMissing *= 1 - chance * resetInside - (1 - chance) * resetOutside;
        }
        double certainSpins = stillMissing / resetInside;
        return (landed + certainSpins) / (spins + certainSpins);
    }

    private static double blend(DrawTable wheel, double pitiedShare, ToDoubleFunction<Prize> value) {
        return pitiedShare * mean(wheel.pitied(), value) + (1 - pitiedShare) * mean(wheel.others(), value);
    }

    private static double mean(WeightedPrizes group, ToDoubleFunction<Prize> value) {
        double sum = 0;
        for (int i = 0; i < group.prizes().size(); i++) {
            sum += (group.start(i + 1) - group.start(i))
                    * value.applyAsDouble(group.prizes().get(i));
        }
        return group.prizes().isEmpty() ? 0 : sum / group.size();
    }
}

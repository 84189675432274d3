package dev.luckyreward.campaign;

import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.LongRun;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a campaign will do, worked out with no store. Every figure counts pity and assumes that no prize is sold out or
 * capped. All are computed, not sampled, except {@link #spinsToTarget()}.
 */
public final class Forecast {
    private final Campaign campaign;
    private final Map<String, Double> rates;

    private Forecast(Campaign campaign) {
        this.campaign = campaign;
        this.rates = LongRun.rates(Draws.of(campaign).wheel());
    }

    /** The forecast for one version of a campaign. */
    public static Forecast of(Campaign campaign) {
        return new Forecast(campaign);
    }

    /**
     * The share of wheel spins, from 0 to 1, that win this prize in the long run.
     *
     * @throws IllegalArgumentException if the wheel has no such prize
     */
    public double longRunRate(String prizeId) {
        Double rate = rates.get(prizeId);
        if (rate == null) {
            throw new IllegalArgumentException("No prize '" + prizeId + "' on the wheel");
        }
        return rate;
    }

    /** The mean number of spins from one win of this prize to the next; infinite if it is never drawn. */
    public double meanSpinsToWin(String prizeId) {
        return 1 / longRunRate(prizeId);
    }

    /** The mean amount of each asset that a wheel spin pays. The chest's table and the target are not counted. */
    public SortedMap<String, Double> costPerSpin() {
        SortedMap<String, Double> costs = new TreeMap<>();
        for (Prize prize : campaign.wheel().prizes()) {
            if (prize.reward().kind() == Reward.Kind.ASSET) {
                costs.merge(
                        prize.reward().asset(),
                        longRunRate(prize.id()) * prize.reward().amount(),
                        Double::sum);
            }
        }
        return Collections.unmodifiableSortedMap(costs);
    }

    /**
     * Simulates, from a fixed seed, how many spins a new player needs after the chest to reach the target.
     *
     * @throws IllegalStateException if the campaign has no target
     */
    public SpinsToTarget spinsToTarget() {
        Target target = campaign.target()
                .orElseThrow(() -> new IllegalStateException("Campaign '" + campaign.id() + "' has no target"));
        return SpinsToTarget.simulate(campaign, target.amount());
    }

    /** The odds, limits and pity rule as Markdown, for a store listing. */
    public String disclosure() {
        return Disclosure.render(campaign, this);
    }
}

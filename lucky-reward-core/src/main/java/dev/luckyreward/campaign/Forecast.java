package dev.luckyreward.campaign;

import dev.luckyreward.internal.checks.CampaignWarnings;
import dev.luckyreward.internal.forecast.Disclosure;
import dev.luckyreward.internal.forecast.GoalPrices;
import dev.luckyreward.internal.forecast.LongRunRates;
import dev.luckyreward.internal.forecast.SpinsToGoal;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.TierTree;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a campaign will do, worked out with no store by the code that draws. Every figure counts pity and boxes, and
 * assumes that nothing is sold out. It is exact where the draw's states are few enough to walk. Otherwise it is
 * simulated from a fixed seed, says so, and gives its error. A figure that is out of reach either way is refused.
 *
 * <p>Long-run figures are for one wheel, and hold until a cap is reached. In the long run a player has every unique
 * prize, and every prize that converts does so. A wheel that runs out is counted from full to empty. The spins to a goal follow a new player
 * through stages and caps, as if all spins fell in one day and one cycle.
 */
public final class Forecast {
    private final Draws draws;
    private final DrawTable table;
    private final int callSize;
    private final String chosen;
    private @Nullable LongRunRates longRun;

    private Forecast(Draws draws, DrawTable table, int callSize, String chosen) {
        this.draws = draws;
        this.table = table;
        this.callSize = callSize;
        this.chosen = chosen;
    }

    /** The forecast for single spins on the campaign's first stage or, if it has none, its first wheel. */
    public static Forecast of(Campaign campaign) {
        Draws draws = Draws.of(campaign);
        return new Forecast(
                draws,
                draws.stage(new Counters(), 0).orElse(draws.wheels().iterator().next()),
                1,
                "");
    }

    /**
     * This forecast, for another wheel. The spins to a goal stay on that wheel, unless it is a stage.
     *
     * @throws IllegalArgumentException if the campaign has no such wheel
     */
    public Forecast wheel(String name) {
        return new Forecast(
                draws,
                draws.wheels().stream()
                        .filter(wheel -> wheel.wheel().name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("The campaign has no wheel '" + name + "'")),
                callSize,
                chosen);
    }

    /** This forecast, for a player who makes this many spins in each call. It matters to pity that counts within a call. */
    public Forecast inCallsOf(int spins) {
        if (spins < 1 || spins > Draws.MAX_IN_ONE_CALL) {
            throw new IllegalArgumentException(
                    "A call makes from 1 to " + Draws.MAX_IN_ONE_CALL + " spins, not " + spins);
        }
        return new Forecast(draws, table, spins, chosen);
    }

    /**
     * This forecast, for a player who has chosen this featured prize. Otherwise the player has chosen none, except that
     * {@link #spinsToWin} chooses the prize that it is asked about.
     *
     * @throws IllegalArgumentException if the wheel offers no such choice
     */
    public Forecast choosing(String prizeId) {
        if (!table.choices(new Counters()).contains(prizeId)) {
            throw new IllegalArgumentException("Prize '" + prizeId + "' cannot be chosen on the wheel");
        }
        return new Forecast(draws, table, callSize, prizeId);
    }

    /**
     * The share of the wheel's spins, from 0 to 1, that win this prize in the long run.
     *
     * @throws IllegalArgumentException if the wheel has no such prize
     */
    public double longRunRate(String prizeId) {
        return longRun().rate(onWheel(prizeId));
    }

    /**
     * The share of the wheel's spins, from 0 to 1, that win a prize of this tier in the long run.
     *
     * @throws IllegalArgumentException if the wheel has no such tier
     */
    public double longRunTierRate(String tierId) {
        Set<String> prizeIds = table.tiers().prizeIds().get(tierId);
        if (prizeIds == null) {
            throw new IllegalArgumentException("No tier '" + tierId + "' on the wheel");
        }
        return prizeIds.stream().mapToDouble(longRun()::rate).sum();
    }

    /** The standard error of {@link #longRunRate}, which is 0 unless the rate had to be simulated. */
    public double longRunError(String prizeId) {
        return longRun().error(onWheel(prizeId));
    }

    /**
     * The mean number of spins from one win of this prize to the next; infinite if it is never drawn.
     *
     * @throws IllegalStateException if its rate had to be simulated, and the error is over a quarter of the rate
     */
    public double meanSpinsToWin(String prizeId) {
        if (4 * longRunError(prizeId) > longRunRate(prizeId)) {
            throw new IllegalStateException("Prize '" + prizeId + "' is too rare to forecast from "
                    + longRun().simulatedSpins() + " simulated spins. Use longRunRate with longRunError");
        }
        return 1 / longRunRate(prizeId);
    }

    /** The mean amount of each asset that a spin pays in the long run, with repeating milestones but no chest or target. */
    public SortedMap<String, Double> costPerSpin() {
        SortedMap<String, Double> costs = new TreeMap<>();
        table.wheel()
                .prizes()
                .forEach(prize -> addCosts(
                        costs,
                        Objects.requireNonNullElse(prize.convertTo(), prize.reward()),
                        longRun().rate(prize.id())));
        draws.campaign().milestones(table.wheel()).stream()
                .filter(Milestone::repeats)
                .forEach(milestone -> addCosts(costs, milestone.reward(), 1.0 / (double) milestone.spin()));
        return Collections.unmodifiableSortedMap(costs);
    }

    /**
     * How many spins a new player needs to win this prize for the first time. A player who reaches the target first
     * cannot spin on, and counts as never winning it.
     *
     * @throws IllegalArgumentException if the campaign has no such prize
     */
    public SpinsNeeded spinsToWin(String prizeId) {
        if (draws.campaign().prizes().stream().noneMatch(prize -> prize.id().equals(prizeId))) {
            throw new IllegalArgumentException("No prize '" + prizeId + "' in the campaign");
        }
        return SpinsToGoal.of(draws, chosenWheel(), callSize, chosen.isEmpty() ? prizeId : chosen, Set.of(prizeId), 1);
    }

    /**
     * Like {@link #spinsToWin}, for any prize of this tier.
     *
     * @throws IllegalArgumentException if the campaign has no such tier with a prize in it
     */
    public SpinsNeeded spinsToWinTier(String tierId) {
        Set<String> prizeIds = Stream.concat(draws.campaign().wheels().stream(), draws.campaign().chest().stream())
                .flatMap(wheel -> new TierTree(wheel).prizeIds().getOrDefault(tierId, Set.of()).stream())
                .collect(Collectors.toSet());
        if (prizeIds.isEmpty()) {
            throw new IllegalArgumentException("No prize of the campaign is in a tier '" + tierId + "'");
        }
        return SpinsToGoal.of(draws, chosenWheel(), callSize, chosen, prizeIds, 1);
    }

    /**
     * How many spins a new player needs to win all of the wheel's {@linkplain Prize#unique() unique} prizes.
     *
     * @throws IllegalArgumentException if it has none
     */
    public SpinsNeeded spinsToCollect() {
        return spinsToCollect(prize -> true, "the wheel");
    }

    /** Like {@link #spinsToCollect()}, for those in this tier. */
    public SpinsNeeded spinsToCollectTier(String tierId) {
        Set<String> inTier = table.tiers().prizeIds().getOrDefault(tierId, Set.of());
        return spinsToCollect(inTier::contains, "tier '" + tierId + "'");
    }

    private SpinsNeeded spinsToCollect(Predicate<String> wanted, String where) {
        Set<String> prizeIds = table.prizes().stream()
                .filter(Prize::isUnique)
                .map(Prize::id)
                .filter(wanted)
                .collect(Collectors.toSet());
        if (prizeIds.isEmpty()) {
            throw new IllegalArgumentException("No unique prize is in " + where);
        }
        return SpinsToGoal.of(draws, chosenWheel(), callSize, chosen, prizeIds, prizeIds.size());
    }

    /**
     * How many spins a new player needs to reach the target.
     *
     * @throws IllegalStateException if the campaign has no target
     */
    public SpinsNeeded spinsToTarget() {
        if (draws.campaign().target().isEmpty()) {
            throw new IllegalStateException("Campaign '" + draws.campaign().id() + "' has no target");
        }
        return SpinsToGoal.of(draws, chosenWheel(), callSize, chosen, Set.of(), 1);
    }

    /**
     * What a new player pays on average to reach a goal, such as {@link #spinsToWin}, in each asset that the wheel takes. It is
     * infinite if some never get there. Every spin is bought, in {@linkplain #inCallsOf whole calls}.
     *
     * @throws IllegalStateException if the goal has no mean that is known, or can take over two billion spins
     */
    public SortedMap<String, Double> meanPrice(SpinsNeeded goal) {
        return byAsset(price -> new GoalPrices(table.wheel(), callSize).mean(price, goal));
    }

    /** Like {@link #meanPrice}, for up to ten million spins, such as a goal's percentile or worst case. */
    public SortedMap<String, Long> price(int spins) {
        return byAsset(price -> new GoalPrices(table.wheel(), callSize).ofSpins(price, spins));
    }

    /** What the campaign allows but looks like a slip, such as a chest that alone reaches the target. */
    public List<String> warnings() {
        return CampaignWarnings.of(draws.campaign(), List.of(), draws.campaign().effectiveAt());
    }

    /** The {@linkplain #disclosure(Locale) disclosure} in English. */
    public String disclosure() {
        return disclosure(Locale.ENGLISH);
    }

    /**
     * Every wheel with its odds, what selects it, its limits and its pity, as Markdown for a store listing. Korean,
     * Japanese and Chinese are shipped, and any other language is English unless the host has a resource such as
     * {@code lucky-reward-disclosure_fr.properties}. A prize is named by a display field such as {@code name_ko}.
     *
     * @throws IllegalStateException if the host's resource has an unknown key, or other arguments than the English
     */
    public String disclosure(Locale locale) {
        return Disclosure.of(draws, locale);
    }

    private synchronized LongRunRates longRun() {
        if (longRun == null) {
            longRun = LongRunRates.of(draws, table, callSize, Set.of(), chosen);
        }
        if (longRun.rough()) {
            throw new IllegalStateException("The wheel runs out too seldom in " + longRun.simulatedSpins()
                    + " simulated spins to have long-run figures");
        }
        return longRun;
    }

    private <T> SortedMap<String, T> byAsset(Function<Price, T> figure) {
        SortedMap<String, T> figures = new TreeMap<>();
        table.wheel().prices().forEach(price -> figures.put(price.asset(), figure.apply(price)));
        return Collections.unmodifiableSortedMap(figures);
    }

    private String chosenWheel() {
        return table.wheel().stageStart().isPresent() ? "" : table.wheel().name();
    }

    private String onWheel(String prizeId) {
        return table.prize(prizeId)
                .orElseThrow(() -> new IllegalArgumentException("No prize '" + prizeId + "' on the wheel"))
                .id();
    }

    private static void addCosts(Map<String, Double> costs, Reward reward, double rate) {
        reward.parts().stream()
                .filter(part -> part.kind() == Reward.Kind.ASSET)
                .forEach(part -> costs.merge(part.asset(), rate * (double) (part.min() + part.max()) / 2, Double::sum));
    }
}

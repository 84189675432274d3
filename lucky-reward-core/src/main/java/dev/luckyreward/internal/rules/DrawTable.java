package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The draw, for one wheel or chest of one version. {@link #chances} gives the exact chance of each prize for a player's
 * counts, and {@link #advance} the counts that follow a win. Spins, odds, verification and forecasts all go through
 * these two, so what is shown cannot differ from what is drawn.
 */
public final class DrawTable {
    private final Wheel wheel;
    private final List<Prize> prizes;
    private final Map<String, Prize> byId = new HashMap<>();
    private final TierTree tiers;
    private final UniquePrizes unique;
    private final PityRules rules;
    private final Chances base;
    private final @Nullable Box box;
    private final List<Counter> counters = new ArrayList<>();
    private final boolean hasStock;

    /** Rules that cover none of the wheel's prizes do not apply to it, and their counts stand still. */
    public DrawTable(Wheel wheel, List<Pity> pity) {
        this(wheel, wheel.prizes(), pity);
    }

    DrawTable(Wheel wheel, List<Prize> prizes, List<Pity> pity) {
        this(wheel, prizes, pity, true);
    }

    /** @param isWhole false for the prizes that are {@linkplain #left left} for one player */
    DrawTable(Wheel wheel, List<Prize> prizes, List<Pity> pity, boolean isWhole) {
        this.wheel = wheel;
        this.prizes = prizes;
        prizes.forEach(prize -> byId.put(prize.id(), prize));
        this.tiers = new TierTree(wheel, prizes);
        this.unique = new UniquePrizes(wheel, isWhole ? prizes : List.of(), pity, tiers);
        counters.addAll(unique.counters());
        this.rules = new PityRules(pity, prizes, tiers);
        rules.all.forEach(rule -> counters.addAll(rule.counters()));
        this.base = tiers.group(prizes).chances();
        this.box = wheel.isBox() ? new Box(wheel, prizes) : null;
        if (box != null) {
            counters.addAll(box.counters());
        }
        this.hasStock = prizes.stream().anyMatch(Prize::stocked);
    }

    /**
     * The prizes that pity must leave out of this draw, because the player cannot win them.
     *
     * @param limits asked only about limited prizes under a rule that is active
     */
    public List<String> passedOver(Counters counts, Function<Prize, Availability> limits) {
        return left(counts).rules.passedOver(counts, limits);
    }

    /** The chance that the rolls pick each prize. A limit may then turn that prize into its fallback. */
    public Chances chances(Counters counts, List<String> passedOver) {
        if (!unique.isEmpty()) {
            return left(counts).chances(counts, passedOver);
        }
        if (box != null) {
            ToLongFunction<Prize> copiesLeft = box.copiesLeft(counts);
            WeightedPrizes left = new WeightedPrizes(prizes, prize -> prize.weight() * copiesLeft.applyAsLong(prize));
            return left.weight() == 0 ? new Split() : left;
        }
        return rules.chances(counts, passedOver, base);
    }

    /** Changes the counts to what follows a draw that gave this prize. */
    public void advance(Counters counts, Prize given) {
        rules.advance(counts, given);
        if (box != null) {
            box.take(given, counts);
        }
        if (Cap.anyCounts(given)) {
            Cap.ALL.stream().filter(cap -> cap.counts(given)).forEach(cap -> counts.increment(cap.counter(given)));
        }
    }

    /** The ids of the prizes that a player with these counts can choose as featured. */
    public List<String> choices(Counters counts) {
        Set<String> owned = unique().owned(counts);
        return rules.all.stream()
                .flatMap(rule -> rule.choices(owned).stream())
                .distinct()
                .toList();
    }

    /** Makes the prize the player's featured one, under each rule that offers it. */
    public void choose(Counters counts, String prizeId) {
        rules.all.forEach(rule -> rule.choose(counts, prizeId));
    }

    /** A value that two prizes share if {@link #advance} does the same for both, so a forecast need try only one. */
    public Object effect(Prize given) {
        return box != null || Cap.anyCounts(given) ? given.id() : role(given);
    }

    /** A value that two prizes share if every pity rule treats them alike. */
    public Object role(Prize prize) {
        return rules.role(prize);
    }

    /**
     * A value that two prizes with no limit share if they can be {@linkplain #with merged}: as one prize with the weight of
     * both, or in a box the copies of both, they leave every other chance as it is.
     */
    public Object kind(Prize prize) {
        if (prize.weight() == 0 || prize.id().equals(wheel.refillsWhenWon())) {
            return prize.id();
        }
        return box != null ? prize.weight() : Arrays.asList(prize.tier(), rules.role(prize));
    }

    /** This table, with prizes of one {@link #kind} merged under the id of one of them. */
    public DrawTable with(List<Prize> merged) {
        return new DrawTable(wheel, merged, pity());
    }

    /** Each prize's share of the draws from this box over many refills. */
    public Map<String, Double> longRunRatesOfBox() {
        return Objects.requireNonNull(box).longRunRates();
    }

    /** The prize that a player gets when the rolls pick this one. */
    public Prize given(Prize drawn, Availability availability) {
        return availability == Availability.AVAILABLE || !drawn.limited()
                ? drawn
                : Objects.requireNonNull(byId.get(drawn.fallback()));
    }

    /** The counts that {@link #chances} reads. */
    public List<Counter> counters() {
        return counters;
    }

    public Wheel wheel() {
        return wheel;
    }

    /** The wheel's prizes, unless a forecast has merged some. Each tier keeps its total weight either way. */
    public List<Prize> prizes() {
        return prizes;
    }

    public UniquePrizes unique() {
        return unique;
    }

    /** This table without the unique prizes that the player has. */
    DrawTable left(Counters counts) {
        return unique.isEmpty() ? this : unique.table(counts);
    }

    public TierTree tiers() {
        return tiers;
    }

    public Optional<Prize> prize(String prizeId) {
        return Optional.ofNullable(byId.get(prizeId));
    }

    public boolean hasStock() {
        return hasStock;
    }

    public List<Pity> pity() {
        return rules.all.stream().map(rule -> rule.pity).toList();
    }

    /** Whether a lower rule covers this one's prizes too. */
    public boolean liesWithinLower(Pity pity) {
        int rank = pity().indexOf(pity);
        return rules.lowestRank(rank) > rank;
    }

    /** The pity counts that have no bearing on the chance of these prizes, as long as no limit is reached. */
    public List<Counter> countersApartFrom(Set<String> prizeIds) {
        return rules
                .below(prizes.stream()
                        .filter(prize -> prizeIds.contains(prize.id()))
                        .toList())
                .stream()
                .flatMap(rule -> rule.counters().stream())
                .toList();
    }

    public boolean isUnderPity(Prize prize) {
        return !rules.over(prize).isEmpty();
    }

    /** How many more spins the wheel is sure to serve, which is limited only by unique prizes, or in a box that does not refill itself. */
    public long spinsLeft(Counters counts) {
        return box == null || box.refillsItself
                ? unique.spinsLeft(counts)
                : prizes.stream().mapToLong(box.copiesLeft(counts)).sum();
    }

    /** The pity rules that cover any of its prizes, highest first. */
    public List<PityRule> rules() {
        return rules.all;
    }

    @Nullable
    Box box() {
        return box;
    }

    /** The chances with no pity and a box's weights not multiplied by copies. */
    Chances base() {
        return base;
    }
}

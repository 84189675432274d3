package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.math.BigInteger;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private final long scale;
    private final List<PityRule> rules = new ArrayList<>();
    private final Map<String, PityRule> ruleByPrize = new HashMap<>();
    private final TierTree tiers;
    private final UniquePrizes unique;
    private final PrizeGroup underNoRule;
    private final BigInteger commonTotal;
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
        boolean fine = pity.stream()
                .flatMap(rule -> rule.ramp().stream())
                .anyMatch(slope -> slope.basisPoints().scale() > 0);
        this.scale = fine ? PityRule.MILLIONTHS : PityRule.BASIS_POINTS;
        for (Pity each : pity) {
            Set<String> ids = Set.copyOf(each.prizeIds());
            List<Prize> covered =
                    prizes.stream().filter(prize -> ids.contains(prize.id())).toList();
            if (!covered.isEmpty()) {
                PityRule rule = new PityRule(each, covered, tiers, scale);
                rules.add(rule);
                covered.forEach(prize -> ruleByPrize.put(prize.id(), rule));
                counters.add(rule.misses);
                if (!each.featured().isEmpty()) {
                    counters.add(rule.featuredNext);
                }
            }
        }
        this.underNoRule = tiers.group(prizes.stream()
                .filter(prize -> !ruleByPrize.containsKey(prize.id()))
                .toList());
        this.commonTotal = commonTotal(rules);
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
        List<String> passedOver = new ArrayList<>(0);
        for (PityRule rule : left(counts).rules) {
            if (!rule.limited.isEmpty() && rule.isActive(counts)) {
                rule.limited.stream()
                        .filter(prize -> limits.apply(prize) != Availability.AVAILABLE)
                        .forEach(prize -> passedOver.add(prize.id()));
            }
        }
        return passedOver;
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
        for (PityRule rule : rules) {
            if (rule.isActive(counts)) {
                return underPity(counts, Set.copyOf(passedOver));
            }
        }
        return base;
    }

    private Chances underPity(Counters counts, Set<String> passedOver) {
        List<PityRule> winnable = passedOver.isEmpty()
                ? rules
                : rules.stream().map(rule -> rule.without(passedOver)).toList();
        BigInteger total = passedOver.isEmpty()
                ? commonTotal
                : commonTotal(Stream.concat(rules.stream(), winnable.stream()).toList());
        BigInteger rest = total.multiply(BigInteger.valueOf(scale));
        Split split = new Split();
        List<Prize> uncovered = new ArrayList<>();
        boolean anyActive = false;
        for (int i = 0; i < rules.size(); i++) {
            // A rule with nothing left to win stays at its base chance, which then goes to fallbacks.
            boolean active = winnable.get(i).isActive(counts);
            PityRule rule = active ? winnable.get(i) : rules.get(i);
            BigInteger width =
                    rest.min(active ? rule.width(counts.get(rule.misses) + 1, total) : rule.baseWidth(total));
            split.add(width, (active && rule.owesFeatured(counts) ? rule.featured : rule.group).chances());
            if (!rule.equals(rules.get(i))) {
                rules.get(i).limited.stream()
                        .filter(prize -> passedOver.contains(prize.id()))
                        .forEach(uncovered::add);
            }
            rest = rest.subtract(width);
            anyActive |= active;
        }
        split.add(
                rest,
                uncovered.isEmpty() ? underNoRule.chances() : tiers.together(underNoRule, tiers.group(uncovered)));
        return anyActive ? split : base;
    }

    private static BigInteger commonTotal(List<PityRule> rules) {
        return PrizeGroup.commonTotal(rules.stream().map(rule -> rule.group).toList());
    }

    /** Changes the counts to what follows a draw that gave this prize. */
    public void advance(Counters counts, Prize given) {
        PityRule winner = ruleByPrize.get(given.id());
        for (PityRule rule : rules) {
            boolean restarts = winner != null
                    && (rule.equals(winner) || rule.pity.resetBy().contains(winner.pity.name()));
            counts.set(rule.misses, restarts ? 0 : counts.get(rule.misses) + 1);
        }
        if (winner != null && !winner.featured.prizes().isEmpty()) {
            counts.set(winner.featuredNext, winner.features(given) ? 0 : 1);
        }
        if (box != null) {
            box.take(given, counts);
        }
        if (Cap.anyCounts(given)) {
            Cap.ALL.stream().filter(cap -> cap.counts(given)).forEach(cap -> counts.increment(cap.counter(given)));
        }
    }

    /** A value that two prizes share if {@link #advance} does the same for both, so a forecast need try only one. */
    public Object effect(Prize given) {
        PityRule rule = ruleByPrize.get(given.id());
        return box != null || Cap.anyCounts(given)
                ? given.id()
                : rule == null ? List.of() : List.of(rule, rule.features(given));
    }

    /**
     * A value that two prizes with no limit share if they can be {@linkplain #with merged}: as one prize with the weight of
     * both, or in a box the copies of both, they leave every other chance as it is.
     */
    public Object kind(Prize prize) {
        if (prize.weight() == 0 || prize.id().equals(wheel.refillsWhenWon())) {
            return prize.id();
        }
        PityRule rule = ruleByPrize.get(prize.id());
        return box != null ? prize.weight() : Arrays.asList(prize.tier(), rule, rule != null && rule.features(prize));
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

    /** For each pity count, the value from which further misses change no chance. */
    public Map<Counter, Long> highestCountsThatMatter() {
        return rules.stream().collect(Collectors.toMap(rule -> rule.misses, PityRule::highestCountThatMatters));
    }

    /** The share of spins that win a rule's group if every miss counts. Whatever else restarts the count makes wins rarer. */
    public double highestRate(Pity pity) {
        return rules.get(pity().indexOf(pity)).highestRate();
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
        return rules.stream().map(rule -> rule.pity).toList();
    }

    public boolean isUnderPity(Prize prize) {
        return ruleByPrize.containsKey(prize.id());
    }

    /** How many more spins the wheel can serve, which is limited only by unique prizes, or in a box that does not refill itself. */
    public long spinsLeft(Counters counts) {
        return box == null || box.refillsItself()
                ? unique.spinsLeft(counts)
                : prizes.stream().mapToLong(box.copiesLeft(counts)).sum();
    }

    List<PityRule> rules() {
        return rules;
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

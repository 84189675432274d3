package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.internal.forecast.MergedPrizes.Ownership;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.PityRule;
import dev.luckyreward.internal.rules.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spins that a new player needs to win some prizes, or to reach the target. It starts with the chest if there
 * is one, and follows stages, boxes and caps. All of it falls in one day and one cycle, and nothing is sold out.
 */
public final class SpinsToGoal {
    private static final int MIN_PLAYERS = 30;
    private static final int MAX_PLAYERS = 100_000;
    private static final int NEVER = -1;
    private static final int OUT_OF_BUDGET = -2;

    private record Position(Counters counts, long myAmount, boolean atChest) {}

    /** Where a player stays who has reached the target, and so cannot spin on for a prize. */
    private final Position complete = new Position(new Counters(), -1, false);

    private final Draws draws;
    private final DrawStates states;
    private final String wheel;
    private final Set<String> goalPrizeIds;
    private final int goalWins;
    private final @Nullable Target target;
    /** From this {@code myAmount} on, more progress changes nothing. */
    private final long lastAmount;

    private final Counters firstCounts = new Counters();
    private final int firstSpin;
    private long spinsSimulated;

    private SpinsToGoal(
            Draws whole, String wheel, int callSize, String chosen, Set<String> goalPrizeIds, int goalWins) {
        Campaign campaign = whole.campaign();
        this.wheel = wheel;
        this.goalPrizeIds = goalPrizeIds;
        this.goalWins = goalWins;
        this.target = campaign.target().orElse(null);
        this.lastAmount = target != null ? target.amount() : wheel.isEmpty() ? whole.lastStageByAmount() : 0;
        this.firstSpin = campaign.hasChest() ? 0 : 1;
        Set<String> limited = new HashSet<>(capsThatMatter(whole));
        List<DrawTable> played = played(whole);
        // A unique prize that two of the player's tables share must go by its own id on both.
        Set<String> seen = new HashSet<>();
        Stream.concat(played.stream(), firstSpin == 0 ? Stream.of(whole.chest()) : Stream.empty())
                .distinct()
                .flatMap(table -> table.prizes().stream())
                .filter(prize -> prize.isUnique() && !seen.add(prize.id()))
                .forEach(prize -> limited.add(prize.id()));
        // Following a unique prize can make a lower rule matter, and that rule more unique prizes.
        Set<String> followed = new HashSet<>();
        Set<String> relevant = new HashSet<>(goalPrizeIds);
        List<Counter> ignored;
        do {
            ignored = played.size() == 1 && lastAmount == 0 && limited.isEmpty()
                    ? played.get(0).countersApartFrom(relevant)
                    : List.of();
            for (DrawTable table : played) {
                followed.addAll(uniqueThatMatter(table, ignored, limited));
            }
        } while (relevant.addAll(followed));
        MergedPrizes merged = new MergedPrizes(
                limited, this::worth, prize -> followed.contains(prize.id()) ? Ownership.FOLLOWED : Ownership.IGNORED);
        this.draws = Draws.of(campaign, each -> merged.of(new DrawTable(each, campaign.pity(each))));
        draws.wheels().forEach(table -> table.choose(firstCounts, chosen));
        this.states = new DrawStates(
                draws, played(draws), callSize, wheel.isEmpty() ? draws.lastStageBySpins() : 0, Set.of());
        states.ignored.addAll(ignored);
    }

    private List<DrawTable> played(Draws version) {
        return version.wheels().stream()
                .filter(table -> wheel.isEmpty()
                        ? table.wheel().stageStart().isPresent()
                        : table.wheel().name().equals(wheel))
                .toList();
    }

    /**
     * Walks the states if they are few enough, and otherwise simulates players from a fixed seed.
     *
     * @param wheel the wheel that the host names, or empty for the player's stage
     * @param chosen the featured prize that the player chooses wherever it is offered, or empty
     * @param goalPrizeIds empty if the goal is the target
     * @param goalWins how many of them must be won; more than 1 only if they are unique
     */
    public static SpinsNeeded of(
            Draws draws, String wheel, int callSize, String chosen, Set<String> goalPrizeIds, int goalWins) {
        SpinsToGoal goal = new SpinsToGoal(draws, wheel, callSize, chosen, goalPrizeIds, goalWins);
        return goal.walk().orElseGet(() -> goal.simulate(Integer.MAX_VALUE));
    }

    /** The capped prizes for which getting the fallback instead can change the answer. */
    private Set<String> capsThatMatter(Draws whole) {
        return Stream.concat(whole.wheels().stream(), whole.campaign().chest().map(chest -> whole.chest()).stream())
                .flatMap(table -> table.prizes().stream().filter(Prize::capped).filter(prize -> {
                    Prize fallback = table.given(prize, Availability.CAPPED);
                    return table.isUnderPity(prize)
                            || table.isUnderPity(fallback)
                            || !worth(prize).equals(worth(fallback));
                }))
                .map(Prize::id)
                .collect(Collectors.toSet());
    }

    /** The unique prizes whose leaving can change the answer: all but those of a tier that is alike throughout. */
    private List<String> uniqueThatMatter(DrawTable table, List<Counter> ignored, Set<String> limited) {
        if (table.unique().isEmpty()) {
            return List.of();
        }
        List<Pity> rules = table.rules().stream()
                .filter(rule -> Collections.disjoint(rule.counters(), ignored))
                .map(PityRule::pity)
                .toList();
        DrawTable ruled = new DrawTable(table.wheel(), rules);
        Function<Prize, Object> kind =
                prize -> limited.contains(prize.id()) ? prize : List.of(ruled.role(prize), worth(prize));
        Map<@Nullable String, Set<Object>> kindsByTier = new HashMap<>();
        Function<@Nullable String, Set<Object>> kindsIn =
                tier -> kindsByTier.computeIfAbsent(tier, id -> new HashSet<>());
        table.wheel().tiers().forEach(inner -> kindsIn.apply(inner.parent()).add(inner));
        for (Prize prize : table.prizes()) {
            Prize fallback = prize.isUnique() ? table.unique().fallback(prize) : null;
            kindsIn.apply(prize.tier())
                    .addAll(List.of(kind.apply(prize), kind.apply(fallback == null ? prize : fallback)));
        }
        return table.prizes().stream()
                .filter(Prize::isUnique)
                .filter(prize -> kindsIn.apply(prize.tier()).size() > 1
                        || table.unique().canRunOut()
                        || (goalWins > 1 && isGoal(prize)))
                .map(Prize::id)
                .toList();
    }

    private Object worth(Prize prize) {
        return isGoal(prize) ? "goal" : progress(prize);
    }

    private boolean isGoal(Prize prize) {
        return goalPrizeIds.contains(prize.id());
    }

    private boolean reachesGoal(Prize given, Counters before) {
        return isGoal(given) && (goalWins == 1 || goalsWon(before) + 1 == goalWins);
    }

    private long goalsWon(Counters counts) {
        return counts.names().stream()
                .filter(count -> count.kind() == Counter.Kind.WINS && goalPrizeIds.contains(count.of()))
                .mapToLong(counts::get)
                .sum();
    }

    private Reward progress(Prize prize) {
        return lastAmount > 0 ? Progress.partOf(prize.reward()) : Reward.nothing();
    }

    private DrawTable table(Counters counts, long myAmount, boolean atChest) {
        return atChest ? draws.chest() : draws.wheel(wheel, counts, myAmount);
    }

    private Optional<SpinsNeeded> walk() {
        Position first = new Position(firstCounts, 0, firstSpin == 0);
        MarkovChain<Position> chain = new MarkovChain<>(states, first, Position::counts);
        boolean explored = chain.explore(at -> {
            if (!at.equals(complete)) {
                DrawTable table = table(at.counts(), at.myAmount(), at.atChest());
                Function<Prize, Counters> after = states.after(table, !at.atChest(), at.counts());
                states.forEachPrize(table, at.counts(), (given, chance) -> {
                    if (reachesGoal(given, at.counts())) {
                        chain.add(null, chance);
                    } else if (chain.mayGrow()) {
                        addEdges(chain, after.apply(given), at.myAmount(), progress(given), chance);
                    }
                });
            }
        });
        return explored ? new FirstPassage(chain).spinsNeeded(states.period, firstSpin) : Optional.empty();
    }

    /** Adds an edge for each amount of a range. Those that reach the last amount that matters share one. */
    private void addEdges(MarkovChain<Position> chain, Counters next, long myAmount, Reward range, double chance) {
        double each = chance / (double) (range.max() - range.min() + 1);
        for (long amount = range.min(), alike; amount <= range.max() && chain.mayGrow(); amount += alike) {
            Progress after = new Progress(myAmount, target).after(range.withAmount(amount));
            alike = after.myAmount() < lastAmount ? 1 : range.max() - amount + 1;
            Position to =
                    after.isComplete() ? complete : new Position(next, Math.min(after.myAmount(), lastAmount), false);
            chain.add(after.isComplete() && goalPrizeIds.isEmpty() ? null : to, each * (double) alike);
        }
    }

    /** If players cannot be followed to the end, it starts again and follows many for fewer spins. */
    private SpinsNeeded simulate(int lastSpin) {
        SplittableRandom random = new SplittableRandom(0);
        List<Integer> arrivals = new ArrayList<>();
        long enough = states.work + DrawStates.BUDGET;
        spinsSimulated = 0;
        int players = 0;
        for (; players < MIN_PLAYERS || (players < MAX_PLAYERS && states.work < enough); players++) {
            int spins = play(random, lastSpin, enough + DrawStates.BUDGET);
            if (spins == OUT_OF_BUDGET) {
                return simulate((int) Math.min(spinsSimulated / 1_000, lastSpin / 2));
            }
            if (spins != NEVER) {
                arrivals.add(spins);
            }
        }
        arrivals.sort(null);
        return new SimulatedSpins(arrivals, players, lastSpin);
    }

    /** The spins that one player needs, or why there is no such number. */
    private int play(SplittableRandom random, int lastSpin, long maxWork) {
        Counters counts = firstCounts.copy();
        long myAmount = 0;
        for (int spin = firstSpin; spin <= lastSpin; spin++, spinsSimulated++) {
            DrawTable table = table(counts, myAmount, spin == 0);
            if (table.spinsLeft(counts) == 0 || states.work > maxWork) {
                return states.work > maxWork ? OUT_OF_BUDGET : NEVER;
            }
            Prize given = states.sample(table, counts, random);
            Progress after = new Progress(myAmount, target).after(Draws.settle(progress(given), random::nextLong));
            boolean reached = reachesGoal(given, counts);
            if (reached || after.isComplete()) {
                return reached || goalPrizeIds.isEmpty() ? spin : NEVER;
            }
            myAmount = Math.min(after.myAmount(), lastAmount);
            states.advance(table, spin > 0, counts, given);
        }
        return NEVER;
    }
}

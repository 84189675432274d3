package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.internal.forecast.DrawStates.State;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A new player's way to a goal, which is a prize or the target. It starts with the chest if there is one, and follows
 * stages, boxes and caps. All of it falls in one day and one cycle, and nothing is sold out. Reaching the
 * target ends it, so a prize that has not come by then never does.
 */
public final class Journey {

    private static final int MAX_TRIALS = 100_000;
    private static final int MAX_SPINS = 100_000;
    private static final int MIN_TRIALS = 30;

    /** Where the player is. {@code myAmount} is followed only as far as it matters. */
    private record Place(Known state, long myAmount, boolean atChest) {}

    /** A state that has been met, with what follows it on each table. It equals only itself, which is quick to test. */
    private static final class Known {
        final State state;
        final Map<DrawTable, List<Branch>> branches = new HashMap<>(1);

        Known(State state) {
            this.state = state;
        }
    }

    /** Prizes that lead to the same state with the same progress. The state is null if they are the goal. */
    private record Branch(@Nullable Known next, Reward progress, double chance) {}

    /** Where a player stays who has reached the target without the prize. */
    private final Place over = new Place(new Known(DrawStates.first()), 0, false);

    private final Draws draws;
    private final String wheel;
    private final DrawStates states;
    /** Null if the goal is the target. */
    private final @Nullable String goalPrizeId;

    private final long target;
    private final long lastAmountThatMatters;
    private final Map<State, Known> known = new HashMap<>();

    private Journey(Draws draws, String wheel, int callSize, @Nullable String goalPrizeId, long target) {
        this.draws = draws;
        this.wheel = wheel;
        this.states = new DrawStates(draws, new DrawStates.Assumptions(callSize, true, Set.of()));
        this.goalPrizeId = goalPrizeId;
        this.target = target;
        this.lastAmountThatMatters = target < Long.MAX_VALUE ? target : wheel.isEmpty() ? draws.lastStageByAmount() : 0;
    }

    public static SpinsNeeded toPrize(Draws draws, String wheel, int callSize, String prizeId) {
        long target = draws.campaign().target().map(Target::amount).orElse(Long.MAX_VALUE);
        return new Journey(draws, wheel, callSize, prizeId, target).spinsNeeded();
    }

    public static SpinsNeeded toTarget(Draws draws, String wheel, int callSize, long target) {
        return new Journey(draws, wheel, callSize, null, target).spinsNeeded();
    }

    private SpinsNeeded spinsNeeded() {
        boolean hasChest = draws.campaign().hasChest();
        Optional<SpinsNeeded> exact = Chain.explore(new Place(new Known(DrawStates.first()), 0, hasChest), this::expand)
                .flatMap(chain -> new FirstArrival(chain, states.period()).spinsNeeded(hasChest));
        known.clear();
        return exact.orElseGet(this::simulate);
    }

    private boolean expand(Place place, Chain<Place> edges) {
        if (place.equals(over)) {
            return true;
        }
        DrawTable table = table(place.state().state, place.myAmount(), place.atChest());
        for (Branch branch : place.state().branches.computeIfAbsent(table, absent -> branches(table, place))) {
            Known next = branch.next();
            long least = branch.progress().min();
            long most = branch.progress().max();
            double each = branch.chance() / (double) (most - least + 1);
            long step = least;
            for (;
                    next != null
                            && step <= most
                            && place.myAmount() + step < lastAmountThatMatters
                            && !edges.isTooLarge();
                    step++) {
                edges.add(new Place(next, place.myAmount() + step, false), each);
            }
            if (step <= most) {
                edges.add(next == null ? null : pastLastAmount(next), each * (double) (most - step + 1));
            }
        }
        return states.work() < DrawStates.BUDGET;
    }

    /** Where progress beyond the last amount that matters leads; null if that is the goal. */
    private @Nullable Place pastLastAmount(Known state) {
        if (lastAmountThatMatters != target) {
            return new Place(state, lastAmountThatMatters, false);
        }
        return goalPrizeId == null ? null : over;
    }

    private List<Branch> branches(DrawTable table, Place place) {
        State state = place.state().state;
        Map<Object, Branch> alike = new LinkedHashMap<>();
        states.forEachPrize(table, state, (prize, chance) -> {
            Reward progress = progress(prize);
            boolean goal = prize.id().equals(goalPrizeId);
            alike.compute(
                    goal ? "goal" : List.of(table.effect(prize), progress),
                    (key, earlier) -> earlier != null
                            ? new Branch(earlier.next(), earlier.progress(), earlier.chance() + chance)
                            : new Branch(
                                    goal
                                            ? null
                                            : known.computeIfAbsent(
                                                    states.after(table, !place.atChest(), state, prize), Known::new),
                                    progress,
                                    chance));
        });
        return List.copyOf(alike.values());
    }

    private Reward progress(Prize prize) {
        if (lastAmountThatMatters > 0) {
            for (Reward part : prize.reward().parts()) {
                if (part.kind() == Reward.Kind.PROGRESS) {
                    return part;
                }
            }
        }
        return Reward.nothing();
    }

    private DrawTable table(State state, long myAmount, boolean atChest) {
        return atChest ? draws.chest() : draws.wheel(wheel, state.counts(), myAmount);
    }

    private SpinsNeeded simulate() {
        SplittableRandom random = new SplittableRandom(0);
        long[] arrivals = new long[MAX_SPINS + 1];
        int trials = 0;
        long until = states.work() + DrawStates.BUDGET;
        for (; trials < MIN_TRIALS || (trials < MAX_TRIALS && states.work() < until); trials++) {
            int spins = play(random);
            if (spins >= 0) {
                arrivals[spins]++;
            }
        }
        return SpinsDistribution.sampled(arrivals, trials);
    }

    /** The spins that one player needs, or -1 for one who does not get there. */
    private int play(SplittableRandom random) {
        State state = DrawStates.first();
        long myAmount = 0;
        for (int spin = draws.campaign().hasChest() ? 0 : 1; spin <= MAX_SPINS; spin++) {
            DrawTable table = table(state, myAmount, spin == 0);
            Prize given = states.sample(table, state, random);
            if (given == null) {
                return -1;
            }
            Reward progress = progress(given);
            myAmount = Math.min(lastAmountThatMatters, myAmount + random.nextLong(progress.min(), progress.max() + 1));
            if (given.id().equals(goalPrizeId)) {
                return spin;
            }
            if (myAmount >= target) {
                return goalPrizeId == null ? spin : -1;
            }
            state = states.after(table, spin > 0, state, given);
        }
        return -1;
    }
}

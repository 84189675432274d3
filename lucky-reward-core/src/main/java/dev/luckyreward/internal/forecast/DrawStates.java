package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.rules.Cap;
import dev.luckyreward.internal.rules.Chances;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The states that the draw leads a player through, each with the chances of what follows. It knows no rule: it asks
 * {@link DrawTable} for both, and only drops the counts that can no longer change a chance, so that states repeat.
 */
final class DrawStates {
    /**
     * What is assumed about the player.
     *
     * @param callSize how many spins each call makes
     * @param countsCaps whether a prize gives its fallback once the player has reached its cap
     * @param soldOut the ids of the prizes that are taken to be sold out
     */
    record Assumptions(int callSize, boolean countsCaps, Set<String> soldOut) {}

    /** A player's counts, after this many spins of the present call. */
    record State(Counters counts, int spinsInCall) {}

    /** The work after which a walk is given up, and the work that a simulation then gets. Each is about a second. */
    static final long BUDGET = 30_000_000;

    /** The work of one step from a state, beside that of its counts. Looking at one prize is 1. */
    private static final int STEP_WORK = 10;

    private final Draws draws;
    private final Assumptions assumed;
    private final Map<Counter, Long> highestCounts = new HashMap<>();
    private final int callSize;
    private long work;

    DrawStates(Draws draws, Assumptions assumed) {
        this.draws = draws;
        this.assumed = assumed;
        draws.wheels().forEach(table -> highestCounts.putAll(table.highestCountsThatMatter()));
        highestCounts.put(Counter.SPINS_MADE, assumed.countsCaps() ? draws.lastStageBySpins() : 0);
        this.callSize = draws.campaign().pity().stream().anyMatch(Pity::countsWithinCall) ? assumed.callSize() : 1;
    }

    static State first() {
        return new State(new Counters(), 0);
    }

    /** After how many spins the chances can repeat at the soonest. */
    int period() {
        return callSize;
    }

    /** A measure of the work done so far, which unlike time is the same on every run. */
    long work() {
        return work;
    }

    /** Gives each prize that the next draw can give, with a chance. A fallback can come more than once. */
    void forEachPrize(DrawTable table, State state, ObjDoubleConsumer<Prize> action) {
        chances(table, state)
                .forEachLine(1, (line, share) -> line.forEachPrize((prize, rolls) -> {
                    action.accept(given(table, state, prize), share * (double) rolls / (double) line.size());
                    work++;
                }));
    }

    /** Draws once at random; null if the box is empty. */
    @Nullable
    Prize sample(DrawTable table, State state, RandomGenerator random) {
        Chances chances = chances(table, state);
        return table.spinsLeft(state.counts()) == 0 ? null : given(table, state, chances.pick(random::nextLong));
    }

    State after(DrawTable table, boolean isSpin, State state, Prize given) {
        work += STEP_WORK + table.counters().size();
        Counters counts = state.counts().copy();
        draws.advance(table, isSpin, counts, given);
        highestCounts.forEach((counter, highest) -> {
            if (counts.get(counter) > highest) {
                counts.set(counter, highest);
            }
        });
        if (given.capped() && !assumed.countsCaps()) {
            Cap.ALL.forEach(cap -> counts.set(cap.counter(given), 0));
        }
        int spinsInCall = isSpin ? (state.spinsInCall() + 1) % callSize : 0;
        if (spinsInCall == 0) {
            counts.clear(Counter.Kind.MISSES_IN_CALL);
        }
        return new State(counts, spinsInCall);
    }

    private Chances chances(DrawTable table, State state) {
        return table.chances(state.counts(), table.passedOver(state.counts(), prize -> availability(prize, state)));
    }

    private Prize given(DrawTable table, State state, Prize drawn) {
        return drawn.limited() ? table.given(drawn, availability(drawn, state)) : drawn;
    }

    private Availability availability(Prize prize, State state) {
        if (assumed.soldOut().contains(prize.id())) {
            return Availability.SOLD_OUT;
        }
        return assumed.countsCaps() && Cap.anyReached(prize, state.counts())
                ? Availability.CAPPED
                : Availability.AVAILABLE;
    }
}

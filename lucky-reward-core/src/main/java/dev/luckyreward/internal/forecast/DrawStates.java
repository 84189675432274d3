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
import dev.luckyreward.internal.rules.PityRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Takes a player's counts from draw to draw, and measures the work. It asks {@link DrawTable} for every rule. */
final class DrawStates {
    /** The work after which a walk is given up, and the work that a simulation then gets. Each is about a second. */
    static final long BUDGET = 60_000_000;

    /** The work of one draw, or of asking about a prize's caps. Each prize and count that is looked at adds 1. */
    private static final int DRAW_WORK = 10;

    /** After how many spins the chances can repeat at the soonest. */
    final int period;

    /** The work done so far, which unlike time is the same on every run. */
    long work;

    private @Nullable DrawTable lastLeft;
    /** Counts that make no difference to the question. They are kept at 0, so that there are fewer states. */
    final List<Counter> ignored = new ArrayList<>();

    private final Draws draws;
    private final Set<String> soldOut;
    private final boolean countsWithinCall;
    private final long lastStageStart;
    private final Map<String, PityRule> rules = new HashMap<>();

    /** From {@code lastStageStart} spins on, the player stays on one table. */
    DrawStates(Draws draws, Collection<DrawTable> tables, int callSize, long lastStageStart, Set<String> soldOut) {
        this.draws = draws;
        this.soldOut = soldOut;
        this.countsWithinCall =
                tables.stream().flatMap(table -> table.pity().stream()).anyMatch(Pity::countsWithinCall);
        this.period = countsWithinCall ? callSize : 1;
        this.lastStageStart = lastStageStart;
        tables.forEach(
                table -> table.rules().forEach(rule -> rules.put(rule.pity().name(), rule)));
    }

    /** Gives each prize that the next draw can give, with a chance. A fallback can come more than once. */
    void forEachPrize(DrawTable table, Counters counts, ObjDoubleConsumer<Prize> action) {
        chances(table, counts)
                .forEachApproximately(
                        1, (drawn, chance) -> action.accept(table.given(drawn, availability(drawn, counts)), chance));
    }

    Prize sample(DrawTable table, Counters counts, RandomGenerator random) {
        Prize drawn = chances(table, counts).pick(random::nextLong);
        return table.given(drawn, availability(drawn, counts));
    }

    /** Changes the counts as play does, and ends the call if this was its last draw. */
    void advance(DrawTable table, boolean isSpin, Counters counts, Prize given) {
        work += DRAW_WORK + table.counters().size();
        draws.advance(table, isSpin, counts, given);
        if (countsWithinCall && counts.get(Counter.SPINS_MADE) % period == 0) {
            work += counts.size();
            counts.end(Counter.Period.CALL);
        }
    }

    /** The counts after each win. One that has passed the last value to change a chance is cut back, so states repeat. */
    Function<Prize, Counters> after(DrawTable table, boolean isSpin, Counters before) {
        Map<Object, Counters> byEffect = new HashMap<>();
        return given -> byEffect.computeIfAbsent(table.effect(given), effect -> {
            Counters counts = before.copy();
            advance(table, isSpin, counts, given);
            rules.values().forEach(rule -> rule.simplify(counts));
            ignored.forEach(counter -> counts.set(counter, 0));
            counts.clear(Counter.Kind.WHEEL_SPINS);
            long spins = counts.get(Counter.SPINS_MADE);
            counts.set(Counter.SPINS_MADE, spins < lastStageStart + period ? spins : spins - period);
            work += counts.size() + rules.size();
            return counts;
        });
    }

    private Chances chances(DrawTable whole, Counters counts) {
        DrawTable table = whole;
        if (!whole.unique().isEmpty()) {
            table = whole.unique().table(counts);
            // A table is built anew after each unique prize.
            work += 2L * whole.unique().size()
                    + (table.equals(lastLeft)
                            ? 0
                            : DRAW_WORK * (20L + table.prizes().size()));
            lastLeft = table;
        }
        List<String> passedOver = table.passedOver(counts, prize -> availability(prize, counts));
        work += table.counters().size()
                + (passedOver.isEmpty() ? 0 : DRAW_WORK + 2L * table.prizes().size());
        return table.chances(counts, passedOver);
    }

    private Availability availability(Prize prize, Counters counts) {
        work += prize.capped() ? DRAW_WORK : 1;
        if (soldOut.contains(prize.id())) {
            return Availability.SOLD_OUT;
        }
        return Cap.anyReached(prize, counts) ? Availability.CAPPED : Availability.AVAILABLE;
    }
}

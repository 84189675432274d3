package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** Which copies are left on a wheel whose prizes leave it when they are won. */
final class Box {
    private final Wheel wheel;
    private final Map<String, Counter> wonByPrize = new LinkedHashMap<>();

    Box(Wheel wheel) {
        this.wheel = wheel;
        // No name can hold a tab.
        wheel.prizes()
                .forEach(prize -> wonByPrize.put(
                        prize.id(), new Counter(Counter.Kind.COPIES_WON, wheel.name() + "\t" + prize.id())));
    }

    Collection<Counter> counters() {
        return wonByPrize.values();
    }

    /** How many copies of each prize the next draw has to pick from. */
    ToLongFunction<Prize> copiesLeft(Counters counts) {
        Counters won = isDueRefill(counts) ? new Counters() : counts;
        return prize -> left(prize, won);
    }

    void take(Prize prize, Counters counts) {
        if (isDueRefill(counts)) {
            refill(counts);
        }
        counts.increment(won(prize));
        if (prize.id().equals(wheel.refillsWhenWon()) || isDueRefill(counts)) {
            refill(counts);
        }
    }

    void refill(Counters counts) {
        counters().forEach(counter -> counts.set(counter, 0));
    }

    boolean refillsItself() {
        return wheel.refillsWhenEmpty() || wheel.refillsWhenWon() != null;
    }

    /** This is also asked before a draw, because a version with fewer copies can empty a box. */
    private boolean isDueRefill(Counters counts) {
        return refillsItself() && wheel.prizes().stream().allMatch(prize -> left(prize, counts) == 0);
    }

    private long left(Prize prize, Counters counts) {
        return Math.max(0, Objects.requireNonNullElse(prize.copies(), 0L) - counts.get(won(prize)));
    }

    private Counter won(Prize prize) {
        return Objects.requireNonNull(wonByPrize.get(prize.id()));
    }
}

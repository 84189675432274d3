package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * One player's box, as their last draw from it left it.
 *
 * @param out the prizes taken out since it was last full
 * @param cycleId the cycle of that draw
 * @param promisedRefill whether the box refilled with the cycle at that time
 */
record ModelBox(List<String> out, long cycleId, boolean promisedRefill) {
    static final ModelBox FULL = new ModelBox(List.of(), 0, false);

    /** The same box under this version's wheel, in this cycle. */
    ModelBox in(Wheel wheel, long cycle) {
        boolean refilledByCycle = cycle != cycleId && (promisedRefill || wheel.refillsWithCycle());
        return refilledByCycle || (refillsItself(wheel) && copies(wheel) == 0) ? FULL : this;
    }

    ModelBox without(Prize prize, Wheel wheel, long cycle) {
        List<String> taken = Stream.concat(out.stream(), Stream.of(prize.id())).toList();
        ModelBox box = new ModelBox(taken, cycle, wheel.refillsWithCycle());
        return prize.id().equals(wheel.refillsWhenWon()) ? FULL : box.in(wheel, cycle);
    }

    long copies(Prize prize) {
        return Math.max(0, prize.copies() - Collections.frequency(out, prize.id()));
    }

    long copies(Wheel wheel) {
        return wheel.prizes().stream().mapToLong(this::copies).sum();
    }

    static boolean refillsItself(Wheel wheel) {
        return wheel.refillsWhenEmpty() || wheel.refillsWhenWon() != null;
    }
}

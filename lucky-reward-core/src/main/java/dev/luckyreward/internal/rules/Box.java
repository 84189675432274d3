package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Which copies are left on a wheel whose prizes leave it when they are won. */
final class Box {
    /** The player last drew from it while it refilled with the cycle, so it does, whatever versions follow. */
    private static final long REFILLS_WITH_CYCLE = 1;

    /** The player last drew from it in an earlier cycle, so it is full under a version that refills it with the cycle. */
    private static final long FROM_EARLIER_CYCLE = 2;

    private final Wheel wheel;
    private final List<Prize> prizes;
    final boolean refillsItself;
    private final Counter cycleMark;
    private final Map<String, Counter> wonByPrize = new LinkedHashMap<>();

    Box(Wheel wheel, List<Prize> prizes) {
        this.wheel = wheel;
        this.prizes = prizes;
        this.refillsItself = !DeadEnds.runsOut(wheel);
        this.cycleMark = new Counter(Counter.Kind.BOX_CYCLE, wheel.name());
        // No name can hold a tab.
        prizes.forEach(prize ->
                wonByPrize.put(prize.id(), new Counter(Counter.Kind.COPIES_WON, wheel.name() + "\t" + prize.id())));
    }

    Collection<Counter> counters() {
        return Stream.concat(wonByPrize.values().stream(), Stream.of(cycleMark)).toList();
    }

    /** It goes by the counts alone, so it also reaches a box that the version in effect leaves out. */
    static void endCycle(Counters counts) {
        List<Counter> copies = counts.names().stream()
                .filter(counter -> counter.kind() == Counter.Kind.COPIES_WON)
                .toList();
        Map<Counter, Long> marks = new HashMap<>();
        for (Counter won : copies) {
            Counter mark = cycleMarkOf(won);
            boolean refills = counts.get(mark) == REFILLS_WITH_CYCLE;
            counts.set(won, refills ? 0 : counts.get(won));
            marks.put(mark, refills ? 0 : FROM_EARLIER_CYCLE);
        }
        marks.forEach(counts::set);
    }

    static Counter cycleMarkOf(Counter copiesWon) {
        return new Counter(
                Counter.Kind.BOX_CYCLE,
                copiesWon.of().substring(0, copiesWon.of().indexOf('\t')));
    }

    /** How many copies of each prize the next draw has to pick from. */
    ToLongFunction<Prize> copiesLeft(Counters counts) {
        Counters won = isDueRefill(counts) ? new Counters() : counts;
        return prize -> left(prize, won);
    }

    /** Makes the counts say what a draw would find in the box, before one of them is changed. */
    void open(Counters counts) {
        if (isDueRefill(counts)) {
            refill(counts);
        }
        counts.set(cycleMark, wheel.refillsWithCycle() ? REFILLS_WITH_CYCLE : 0);
    }

    void take(Prize prize, Counters counts) {
        open(counts);
        counts.increment(won(prize));
        if (prize.id().equals(wheel.refillsWhenWon()) || isDueRefill(counts)) {
            refill(counts);
        }
    }

    /**
     * Each prize's share of the draws over many refills. Every copy is drawn between two refills, unless a prize's win
     * refills the box. A copy then comes before any of that prize's with the chance of its weight against theirs.
     */
    Map<String, Double> longRunRates() {
        Counters full = new Counters();
        String refiller = wheel.refillsWhenWon();
        double against =
                refiller == null ? 0 : (double) (wheel.prize(refiller).weight() * left(wheel.prize(refiller), full));
        Map<String, Double> draws = new HashMap<>();
        for (Prize prize : prizes) {
            double comesFirst = (double) prize.weight() / ((double) prize.weight() + against);
            draws.put(prize.id(), prize.id().equals(refiller) ? 1 : (double) left(prize, full) * comesFirst);
        }
        double all = draws.values().stream().mapToDouble(each -> each).sum();
        draws.replaceAll((id, each) -> each / all);
        return draws;
    }

    /**
     * Replaces the copies won by a few numbers, for a record. Each prize is one digit, in the base of its copies plus one,
     * so a box of 200 different prizes takes four. A count above the copies, which a later version lowered, stays by name.
     */
    void pack(Counters counts) {
        forEachDigit((won, packed, unit, copies) -> {
            if (counts.get(won) <= copies) {
                counts.set(packed, counts.get(packed) + counts.get(won) * unit);
                counts.set(won, 0);
            }
        });
    }

    void unpack(Counters counts) {
        forEachDigit((won, packed, unit, copies) ->
                counts.set(won, counts.get(won) + counts.get(packed) / unit % (copies + 1)));
        counts.clear(Counter.Kind.COPIES_PACKED);
    }

    private interface Digit {
        void accept(Counter won, Counter packed, long unit, long copies);
    }

    private void forEachDigit(Digit action) {
        int numbers = 0;
        Counter packed = null;
        long unit = 1;
        for (Prize prize : prizes) {
            long copies = Objects.requireNonNullElse(prize.copies(), 0L);
            if (packed == null || unit > Long.MAX_VALUE / (copies + 1)) {
                packed = new Counter(Counter.Kind.COPIES_PACKED, Integer.toString(numbers++));
                unit = 1;
            }
            action.accept(won(prize), packed, unit, copies);
            unit *= copies + 1;
        }
    }

    private void refill(Counters counts) {
        counters().forEach(counter -> counts.set(counter, 0));
    }

    /** This is also asked before a draw, because a version with fewer copies can empty a box. */
    private boolean isDueRefill(Counters counts) {
        return (wheel.refillsWithCycle() && counts.get(cycleMark) == FROM_EARLIER_CYCLE)
                || (refillsItself && prizes.stream().allMatch(prize -> left(prize, counts) == 0));
    }

    private long left(Prize prize, Counters counts) {
        return Math.max(0, Objects.requireNonNullElse(prize.copies(), 0L) - counts.get(won(prize)));
    }

    Counter won(Prize prize) {
        return Objects.requireNonNull(wonByPrize.get(prize.id()));
    }
}

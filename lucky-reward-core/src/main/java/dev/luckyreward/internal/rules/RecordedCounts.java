package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Prize;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts as a record has them: the highest pity rule's in a field of its own, a box's packed, and the others by name. */
record RecordedCounts(long misses, Map<String, Long> others, List<String> passedOver) {
    /** Where pity passed over more prizes than this, the counts hold them as bits. */
    private static final int MAX_NAMED = 8;

    static RecordedCounts of(Counters counts, List<Counter> read, DrawTable table, List<String> passedOver) {
        Counters kept = new Counters();
        read.forEach(counter -> kept.set(counter, counts.get(counter)));
        Box box = table.box();
        if (box != null) {
            box.pack(kept);
        }
        long misses = 0;
        if (!table.rules().isEmpty()) {
            misses = kept.get(table.rules().get(0).misses);
            kept.set(table.rules().get(0).misses, 0);
        }
        if (passedOver.size() <= MAX_NAMED) {
            return new RecordedCounts(misses, kept.stored(), passedOver);
        }
        Set<String> ids = Set.copyOf(passedOver);
        List<Prize> prizes = table.prizes();
        bits(table).write(kept, prizes.size(), i -> ids.contains(prizes.get(i).id()));
        return new RecordedCounts(misses, kept.stored(), List.of());
    }

    static List<String> passedOver(Draw draw, DrawTable table) {
        Counters counts = Counters.of(draw.counts());
        return !counts.has(Counter.Kind.PASSED_OVER)
                ? draw.passedOver()
                : bits(table).read(counts).get(0, table.prizes().size()).stream()
                        .mapToObj(i -> table.prizes().get(i).id())
                        .toList();
    }

    private static PrizeBits bits(DrawTable table) {
        return PrizeBits.of(Counter.Kind.PASSED_OVER, table.prizes().size());
    }

    /** It leaves out any count that only a newer release knows. */
    static Counters read(Draw draw, DrawTable table) {
        Counters counts = Counters.of(draw.counts());
        counts.clear(Counter.Kind.UNKNOWN);
        counts.clear(Counter.Kind.PASSED_OVER);
        Box box = table.box();
        if (box != null) {
            box.unpack(counts);
        }
        if (!table.rules().isEmpty()) {
            counts.set(table.rules().get(0).misses, draw.misses());
        }
        return counts;
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Draw;
import java.util.List;
import java.util.Map;

/** Counts as a record has them: the highest pity rule's in a field of its own, a box's packed, and the others by name. */
record RecordedCounts(long misses, Map<String, Long> others) {
    static RecordedCounts of(Counters counts, List<Counter> read, DrawTable table) {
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
        return new RecordedCounts(misses, kept.stored());
    }

    /** It leaves out any count that only a newer release knows. */
    static Counters read(Draw draw, DrawTable table) {
        Counters counts = Counters.of(draw.counts());
        counts.clear(Counter.Kind.UNKNOWN);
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

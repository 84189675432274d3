package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Draw;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts as a record has them, which is the highest pity rule's in a field of its own and the others by name. */
record RecordedCounts(long misses, Map<String, Long> others) {
    static RecordedCounts of(Counters counts, List<Counter> read) {
        long misses = 0;
        Map<String, Long> others = new HashMap<>(0);
        for (int i = 0; i < read.size(); i++) {
            long count = counts.get(read.get(i));
            if (i == 0 && startsWithMisses(read)) {
                misses = count;
            } else if (count != 0) {
                others.put(read.get(i).storedName(), count);
            }
        }
        return new RecordedCounts(misses, others);
    }

    static Counters read(Draw draw, DrawTable table) {
        Counters counts = Counters.of(draw.counts());
        if (startsWithMisses(table.counters())) {
            counts.set(table.counters().get(0), draw.misses());
        }
        return counts;
    }

    private static boolean startsWithMisses(List<Counter> read) {
        return !read.isEmpty()
                && (read.get(0).kind() == Counter.Kind.MISSES || read.get(0).kind() == Counter.Kind.MISSES_IN_CALL);
    }
}

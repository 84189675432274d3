package dev.luckyreward.laws;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** How often each thing happened in the stories. The laws would also hold if every version were refused. */
final class Tally {
    private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    void add(String what) {
        counts.merge(what, 1L, Long::sum);
    }

    void add(String what, boolean accepted) {
        add(what + (accepted ? " accepted" : " refused"));
    }

    long count(String what) {
        return counts.getOrDefault(what, 0L);
    }

    double shareAccepted(String what) {
        return (double) count(what + " accepted") / (count(what + " accepted") + count(what + " refused"));
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .map(count -> String.format(Locale.ROOT, "%-40s %,9d", count.getKey(), count.getValue()))
                .collect(Collectors.joining("\n"));
    }
}

package dev.luckyreward.simulation;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** What runs of the simulation did. Seeds that run side by side can share one. */
public record Tally(Map<String, Long> operations, Map<String, Long> outcomes, Map<String, Long> faults) {
    public Tally() {
        this(new ConcurrentSkipListMap<>(), new ConcurrentSkipListMap<>(), new ConcurrentSkipListMap<>());
    }

    void operation(Enum<?> operation, String outcome) {
        operations.merge(operation.name(), 1L, Long::sum);
        outcomes.merge(outcome, 1L, Long::sum);
    }

    void fault(String fault) {
        faults.merge(fault, 1L, Long::sum);
    }

    public long total() {
        return operations.values().stream().mapToLong(Long::longValue).sum();
    }

    String report() {
        return total() + " operations\n" + table("By operation", operations) + table("By outcome", outcomes)
                + table("By injected fault", faults);
    }

    private static String table(String title, Map<String, Long> counts) {
        StringBuilder table = new StringBuilder(title).append('\n');
        counts.forEach((name, count) -> table.append(String.format(Locale.ROOT, "  %-28s %,9d%n", name, count)));
        return table.toString();
    }
}

package dev.luckyreward.internal.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A working copy of what pity and caps count for a player. Counts go by name, so they outlive a version. */
public final class Counters {
    private static final String MISSES = "p:pity";
    /** How schema version 1 counted misses: by prize. */
    private static final String MISSES_BY_PRIZE = "m:";

    private static final String WINS = "w:";
    private static final String GRANTS = "g:";

    private final Map<String, Long> counts;

    Counters(Map<String, Long> stored) {
        this.counts = new HashMap<>(stored);
    }

    /** Turns counts by prize into the rule's count, which is the least of those of the prizes that it covered. */
    void upgrade(Supplier<List<String>> coveredPrizeIds) {
        if (counts.keySet().stream().anyMatch(name -> name.startsWith(MISSES_BY_PRIZE))) {
            coveredPrizeIds.get().stream()
                    .map(id -> counts.get(MISSES_BY_PRIZE + id))
                    .filter(Objects::nonNull)
                    .min(Long::compare)
                    .ifPresent(misses -> counts.put(MISSES, misses));
            counts.keySet().removeIf(name -> name.startsWith(MISSES_BY_PRIZE));
        }
    }

    Map<String, Long> counts() {
        return counts;
    }

    public long misses(DrawTable table) {
        return table.pityPrizeIds().isEmpty() ? 0 : counts.getOrDefault(MISSES, 0L);
    }

    void countSpin(DrawTable wheel, String givenPrizeId) {
        if (!wheel.pityPrizeIds().isEmpty()) {
            counts.put(MISSES, wheel.pityPrizeIds().contains(givenPrizeId) ? 0 : misses(wheel) + 1);
        }
    }

    long wins(String prizeId) {
        return counts.getOrDefault(WINS + prizeId, 0L);
    }

    void setWins(String prizeId, long wins) {
        counts.put(WINS + prizeId, wins);
    }

    long grants(String reason) {
        return counts.getOrDefault(GRANTS + reason, 0L);
    }

    void countGrant(String reason) {
        counts.merge(GRANTS + reason, 1L, Long::sum);
    }

    /** From the moment a cycle can no longer be played, grants count towards the next one. */
    void forgetGrants() {
        counts.keySet().removeIf(name -> name.startsWith(GRANTS));
    }
}

package dev.luckyreward;

import dev.luckyreward.campaign.PrizeTable;
import java.util.HashMap;
import java.util.Map;

/** A working copy of what pity and caps count for a player. Counts go by prize id, so they outlive a version. */
final class Counters {
    private static final String MISSES = "m:";
    private static final String WINS = "w:";
    private static final String GRANTS = "g:";

    private final Map<String, Long> counts;

    Counters(Map<String, Long> stored) {
        this.counts = new HashMap<>(stored);
    }

    Map<String, Long> counts() {
        return counts;
    }

    /** The spins since the last win of any prize in the table's pity group. A newcomer to the group has no say. */
    long misses(PrizeTable table) {
        long least = Long.MAX_VALUE;
        for (String prizeId : table.pityPrizeIds()) {
            least = Math.min(least, counts.getOrDefault(MISSES + prizeId, Long.MAX_VALUE));
        }
        return least == Long.MAX_VALUE ? 0 : least;
    }

    /** Counts a draw from the wheel. A win resets its prize's count even under a version without pity for it. */
    void countSpin(PrizeTable wheel, String givenPrizeId) {
        long misses = wheel.pityPrizeIds().contains(givenPrizeId) ? 0 : misses(wheel) + 1;
        wheel.pityPrizeIds().forEach(prizeId -> counts.put(MISSES + prizeId, misses));
        if (!counts.isEmpty()) {
            counts.replace(MISSES + givenPrizeId, 0L);
        }
    }

    long wins(String prizeId) {
        return counts.getOrDefault(WINS + prizeId, 0L);
    }

    void countWin(String prizeId) {
        counts.merge(WINS + prizeId, 1L, Long::sum);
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

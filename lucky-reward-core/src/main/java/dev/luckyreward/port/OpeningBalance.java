package dev.luckyreward.port;

import java.util.Map;

/**
 * What a player's purged steps add up to. An adapter stores it and gives it back equal.
 *
 * @param uid the player
 * @param sequence the last step that it covers; 0 if none was purged
 * @param figures sums and counts as of that step, by names that core makes
 */
public record OpeningBalance(long uid, long sequence, Map<String, Long> figures) {
    /** Copies the map. */
    public OpeningBalance {
        figures = Map.copyOf(figures);
    }

    /** That of a player whose history is whole. */
    public static OpeningBalance none(long uid) {
        return new OpeningBalance(uid, 0, Map.of());
    }
}

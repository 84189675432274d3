package dev.luckyreward;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was done to a campaign as a whole.
 *
 * @param kind what was done
 * @param version the version that was published or withdrawn; otherwise 0
 * @param at when, by the database's clock; null if an earlier release did it, and did not store the time
 * @param by who did it; empty if the host did not say
 */
public record HistoryEntry(Kind kind, int version, @Nullable Instant at, String by) {
    /** What was done. */
    public enum Kind {
        /** A version was stored. */
        PUBLISHED,
        /** A scheduled version was called off. */
        WITHDRAWN,
        /** Play was paused. */
        PAUSED,
        /** A pause was ended. */
        RESUMED
    }
}

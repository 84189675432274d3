package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stored version of a campaign.
 *
 * @param campaign its settings
 * @param status whether it draws
 * @param publishedAt when it was stored, by the database's clock; null if an earlier release stored it
 * @param publishedBy who stored it; empty if the host did not say
 * @param withdrawnAt when it was withdrawn; null if it was not, or an earlier release withdrew it
 * @param withdrawnBy who withdrew it; empty if no one did, or the host did not say
 * @param periods when it has drawn so far, oldest first: after it was published, within its dates, and not in a pause
 */
public record StoredVersion(
        Campaign campaign,
        Status status,
        @Nullable Instant publishedAt,
        String publishedBy,
        @Nullable Instant withdrawnAt,
        String withdrawnBy,
        List<Period> periods) {
    /**
     * A time in which a version drew. A node follows a change that was not scheduled within a second.
     *
     * @param from its start; null if an earlier release did not store it
     * @param until its end; null if it is ongoing, or an earlier release did not store it
     * @param ongoing whether it has yet to end
     */
    public record Period(@Nullable Instant from, @Nullable Instant until, boolean ongoing) {}

    /** Whether a version draws. */
    public enum Status {
        /** Its time has not come, and it can still be withdrawn. */
        SCHEDULED,
        /** It is the one that draws now. */
        IN_EFFECT,
        /** A higher version has taken effect. */
        REPLACED,
        /** It was called off before its time. */
        WITHDRAWN
    }
}

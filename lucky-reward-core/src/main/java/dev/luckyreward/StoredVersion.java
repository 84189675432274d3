package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;

/**
 * One stored version of a campaign.
 *
 * @param campaign its settings
 * @param status whether it draws
 */
public record StoredVersion(Campaign campaign, Status status) {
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

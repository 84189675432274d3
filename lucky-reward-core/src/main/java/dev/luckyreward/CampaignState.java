package dev.luckyreward;

/** Whether a campaign can be played. */
public enum CampaignState {
    /** Its start, or the effective time of its first version, lies ahead. */
    NOT_STARTED,
    /** It can be played. */
    OPEN,
    /** An operator has paused it. Time runs on, and grants still work. */
    PAUSED,
    /** Its end has passed. */
    ENDED
}

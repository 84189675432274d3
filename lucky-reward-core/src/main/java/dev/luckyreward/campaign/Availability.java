package dev.luckyreward.campaign;

/** Whether a player can receive a prize now, or gets its fallback. */
public enum Availability {
    /** No limit stands in the way. */
    AVAILABLE,
    /** The total stock, or the day's, is gone. */
    SOLD_OUT,
    /** The player has won it as often as its cap allows. */
    CAPPED
}

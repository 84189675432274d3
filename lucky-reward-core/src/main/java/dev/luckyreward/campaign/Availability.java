package dev.luckyreward.campaign;

/** Whether a player can receive a prize now, and why not. */
public enum Availability {
    /** No limit stands in the way. */
    AVAILABLE,
    /** The total stock, or the day's, is gone, so it gives its fallback. */
    SOLD_OUT,
    /** The player has won it as often as its cap allows, so it gives its fallback. */
    CAPPED,
    /** It is unique, and the player has won it or owns it. It is not drawn at all. */
    OWNED,
    /** It is drawn as usual, and gives its {@link Prize#convertTo()} in place of its own reward. */
    CONVERTED
}

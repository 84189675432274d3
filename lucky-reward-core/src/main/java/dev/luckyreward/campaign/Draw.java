package dev.luckyreward.campaign;

import java.util.List;

/** One draw, with all that is needed to repeat it. */
public interface Draw {
    /** The version of the campaign that drew. */
    int version();

    /** The player's spins since the last pity prize, before this one. */
    long misses();

    /** The prizes under pity that got no raised chance, because the player could not win them. */
    List<String> passedOver();

    /** The random numbers, in the order used. */
    List<Long> rolls();

    /** The prize that the rolls picked. */
    String drawnPrizeId();

    /** Whether that prize could be given. */
    Availability availability();

    /** The prize given: the drawn one or its fallback. */
    String prizeId();

    /** What was won, with a range settled to one amount. */
    Reward reward();
}

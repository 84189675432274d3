package dev.luckyreward.campaign;

import java.util.List;

/**
 * One draw, with all that {@link Campaign#verify} needs to repeat it.
 *
 * @param version the version of the campaign that drew
 * @param misses the player's spins since the last pity prize, before this one
 * @param passedOver the prizes under pity that got no raised chance, because the player could not win them
 * @param rolls the random numbers, in the order used
 * @param drawnPrizeId the prize that the rolls picked
 * @param availability whether that prize could be given
 * @param prizeId the prize given: the drawn one or its fallback
 * @param reward what was won, with a range settled to one amount
 */
public record Draw(
        int version,
        long misses,
        List<String> passedOver,
        List<Long> rolls,
        String drawnPrizeId,
        Availability availability,
        String prizeId,
        Reward reward) {

    /** Copies the list. */
    public Draw {
        passedOver = List.copyOf(passedOver);
        rolls = List.copyOf(rolls);
    }
}

package dev.luckyreward.campaign;

import java.util.List;

/**
 * The exact chance of every prize of a table on one draw. The chances add up to 1.
 *
 * @param version the version of the campaign that would draw
 * @param misses the player's spins since the last pity prize; 0 without pity
 * @param prizes every prize, in the order of the table
 */
public record Odds(int version, long misses, List<Line> prizes) {

    /**
     * One prize.
     *
     * @param prize the prize
     * @param chance the chance of receiving it, directly or as a fallback
     * @param availability whether a limit keeps it from this player now
     */
    public record Line(Prize prize, Chance chance, Availability availability) {}

    /** Copies the list. */
    public Odds {
        prizes = List.copyOf(prizes);
    }

    /**
     * The chance of one prize.
     *
     * @throws IllegalArgumentException if the table has no such prize
     */
    public Chance chance(String prizeId) {
        return prizes.stream()
                .filter(line -> line.prize().id().equals(prizeId))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No prize '" + prizeId + "' in this table"))
                .chance();
    }
}

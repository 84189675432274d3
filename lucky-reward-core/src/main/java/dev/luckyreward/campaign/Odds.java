package dev.luckyreward.campaign;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact chance of every prize of a table on one draw. The chances add up to 1, or are all 0 if nothing is left to draw.
 *
 * @param version the version of the campaign that would draw
 * @param wheel the name of the wheel; empty for the unnamed wheel and for a chest's table
 * @param wheelSpins the player's spins on this wheel, if it has milestones of its own or a price that goes by them;
 *     else 0
 * @param misses the count of the wheel's highest pity rule; 0 without pity
 * @param pity where the player stands under each pity rule of the wheel that has not ended, highest first
 * @param featured for each of those rules that has featured prizes, how far one is
 * @param prizes every prize, in the order of the table
 * @param tiers every tier, in the order of the table; empty if it has none
 */
public record Odds(
        int version,
        String wheel,
        long wheelSpins,
        long misses,
        List<PityCount> pity,
        List<FeaturedCount> featured,
        List<Line> prizes,
        List<TierLine> tiers) {

    /**
     * One prize.
     *
     * @param prize the prize, with its display fields
     * @param chance the chance of receiving it, directly or as a fallback
     * @param availability whether a limit keeps it from this player now, the player has it, or it would be converted
     * @param copiesLeft how many copies are in the player's box, or null if the wheel is not a box
     */
    public record Line(
            Prize prize,
            Chance chance,
            Availability availability,
            @Nullable Long copiesLeft) {}

    /**
     * One tier.
     *
     * @param tier the tier
     * @param chance the chance of receiving a prize that lies in it, at any depth. A fallback counts for its own tier
     */
    public record TierLine(Tier tier, Chance chance) {}

    /**
     * Where a player stands under one pity rule.
     *
     * @param rule the rule's name
     * @param misses the spins since the count last restarted
     * @param guaranteedWithin in how many spins a win is certain, unless a higher rule takes that spin; null if none is
     * @param withinCall whether the count starts anew in each call, so that the guarantee holds only for a call that makes
     *     {@code guaranteedWithin} spins at once, and smaller calls never bring it nearer
     * @param featuredNext whether the group's next win is a featured prize
     */
    public record PityCount(
            String rule, long misses, @Nullable Long guaranteedWithin, boolean withinCall, boolean featuredNext) {}

    /**
     * How far a player is from a pity rule's featured prize. Nothing is certain while none is chosen, or can be won.
     *
     * @param rule the rule's name
     * @param choices the ids of the prizes that the player can choose from; empty if the rule has no choice
     * @param chosen the one that the player chose, or null
     * @param misses the wins of the rule's group since the last that was featured, counted until one is owed
     * @param withinWins in how many wins of the group a featured prize is certain; null if it never is
     * @param fromSpin from which spin on a win of the group is featured, where the next spin is 1; null if from none
     */
    public record FeaturedCount(
            String rule,
            List<String> choices,
            @Nullable String chosen,
            long misses,
            @Nullable Long withinWins,
            @Nullable Long fromSpin) {}

    /** Copies the lists. */
    public Odds {
        pity = List.copyOf(pity);
        featured = List.copyOf(featured);
        prizes = List.copyOf(prizes);
        tiers = List.copyOf(tiers);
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

    /**
     * The chance of one tier.
     *
     * @throws IllegalArgumentException if the table has no such tier
     */
    public Chance tierChance(String tierId) {
        return tiers.stream()
                .filter(line -> line.tier().id().equals(tierId))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No tier '" + tierId + "' in this table"))
                .chance();
    }
}

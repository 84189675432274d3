package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds or raises the chance of a group of prizes for a player who keeps missing them. Spins are numbered from 1 since
 * the player last won one of the group. Start from {@link #of}; each setting returns a changed copy.
 *
 * <p>Rules rank in the order that they are given to the campaign. Each gets its own chance, or what the rules above it
 * leave if that is less. Prizes under no rule share the rest in proportion.
 *
 * <p>A rule may cover some or all of a lower rule's prizes. It then acts only where it gives them more than they would get
 * without it, and its win is a win under both.
 */
public sealed interface Pity permits PitySettings {
    /** The name of a rule that was given none. */
    String DEFAULT_NAME = "pity";

    /**
     * A part of a ramp, which lasts until the next one.
     *
     * @param fromSpin the first spin on which the chance rises by this step
     * @param basisPoints the rise on each spin, in hundredths of a percentage point
     */
    record Slope(int fromSpin, BigDecimal basisPoints) {
        /** Drops trailing zeros, so that equal steps make equal slopes. */
        public Slope {
            basisPoints = new BigDecimal(basisPoints.stripTrailingZeros().toPlainString());
        }
    }

    /** A rule for these prizes. With no guarantee and no ramp, it only keeps their chance from shrinking. */
    static Pity of(String prizeId, String... others) {
        return of(PitySettings.list(prizeId, others));
    }

    /** A rule for these prizes. */
    static Pity of(List<String> prizeIds) {
        return new PitySettings(
                DEFAULT_NAME, prizeIds, null, null, List.of(), List.of(), 1, null, false, List.of(), false, false);
    }

    /** A rule for every prize in this tier, or in a tier inside it, on each wheel that has the tier. */
    static Pity ofTier(String tierId) {
        return new PitySettings(
                DEFAULT_NAME, List.of(), tierId, null, List.of(), List.of(), 1, null, false, List.of(), false, false);
    }

    /** The tier that it covers, or null if it lists its prizes. */
    @Nullable
    String tier();

    /** This rule under a name. A player's count belongs to the name, whatever prizes it covers in each version. */
    Pity named(String name);

    /** The name that its count goes by. */
    String name();

    /** The prizes covered, which share the group's chance in proportion. Those of a tier are known once it is in a campaign. */
    List<String> prizeIds();

    /** This rule, with the given spin certain. */
    Pity guaranteedAt(int spin);

    /** The spin that is certain, or null. */
    @Nullable
    Integer guaranteedAt();

    /**
     * This rule, with the chance one step higher on the given spin, two on the next, and so on. Call it again with a later
     * spin to change the step from there.
     *
     * @param basisPoints the step, where 100 is one percentage point; it may have two decimals
     */
    Pity rampFrom(int spin, double basisPoints);

    /** The slopes of its ramp, earliest first. */
    List<Slope> ramp();

    /** This rule, with one of these prizes certain on the group's next win after a win that was none of them. */
    default Pity featured(String prizeId, String... others) {
        return featured(PitySettings.list(prizeId, others));
    }

    /** This rule, with these featured prizes. */
    Pity featured(List<String> prizeIds);

    /** The featured prizes. */
    List<String> featured();

    /** This rule, with a featured prize certain after so many wins of the group that are not. It starts at 1; 0 is never. */
    Pity featuredAfter(int wins);

    /** After how many wins that are not featured the next one is, or 0 if none makes it certain. */
    int featuredAfter();

    /** This rule, with the group's next win featured from this spin on, for a player who has yet to win a featured prize. */
    Pity featuredFrom(int spin);

    /** That spin, counted from the player's first under this rule, or null. */
    @Nullable
    Integer featuredFrom();

    /** This rule, with only that one of its featured prizes featured which the player chooses, and none until then. */
    Pity playerChooses();

    /** Whether the player chooses its featured prize. */
    boolean isChosenByPlayer();

    /** This rule, ending at the player's first win of its prizes. */
    Pity once();

    /** Whether it ends at the first win. */
    boolean isOnce();

    /** This rule, with its count also restarted by a win under one of these higher rules. */
    default Pity resetBy(String ruleName, String... others) {
        return resetBy(PitySettings.list(ruleName, others));
    }

    /** This rule, with its count also restarted by these higher rules. */
    Pity resetBy(List<String> ruleNames);

    /** The names of the higher rules that restart its count. */
    List<String> resetBy();

    /** This rule, counting from the start of each call, as for "at least one in every ten-pull". */
    Pity withinCall();

    /** Whether its count starts anew in each call. */
    boolean countsWithinCall();
}

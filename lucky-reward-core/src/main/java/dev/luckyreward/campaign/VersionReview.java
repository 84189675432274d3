package dev.luckyreward.campaign;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a version would change, for an operator to read before publishing it.
 *
 * @param revision the state of the campaign that was reviewed, which publishing can insist on
 * @param comparedWith the version that it would follow, or null if there is none
 * @param alreadyStored whether this very version is stored, so that publishing changes nothing
 * @param refusals why publishing would fail; empty if it would not
 * @param warnings what is allowed, but looks like a mistake, such as a chance, cost, price or length that doubles or halves
 * @param prizes every prize of either version, by wheel
 * @param tiers every tier of either version, by wheel
 * @param costs what a spin of each wheel, a chest, the target and one-time milestones pay in each asset
 * @param changedSettings a sentence for each setting that differs, with its values as a campaign file spells them.
 *     With no earlier version, one for each setting, such as the dates, the cycle and each prize that has a limit
 */
public record VersionReview(
        long revision,
        @Nullable Integer comparedWith,
        boolean alreadyStored,
        List<String> refusals,
        List<String> warnings,
        List<PrizeChange> prizes,
        List<TierChange> tiers,
        List<CostChange> costs,
        List<String> changedSettings) {
    /**
     * A prize's or a tier's chances in one version, from 0 to 1.
     *
     * @param base on a first draw, with no pity
     * @param longRun over many spins, with pity; for the chest's table, the base chance again
     */
    public record Rates(double base, double longRun) {}

    /**
     * One prize of one table.
     *
     * @param wheel the wheel's name; empty for the unnamed wheel and the chest
     * @param inChest whether it is in the chest's own table
     * @param prizeId the prize
     * @param before its chances in the earlier version, or null if it is new
     * @param after its chances in this version, or null if it is dropped
     */
    public record PrizeChange(
            String wheel,
            boolean inChest,
            String prizeId,
            @Nullable Rates before,
            @Nullable Rates after) {}

    /**
     * One tier of one table, with the chances of all the prizes in it together.
     *
     * @param wheel the wheel's name; empty for the unnamed wheel and the chest
     * @param inChest whether it is in the chest's own table
     * @param tierId the tier
     * @param before its chances in the earlier version, or null if it is new
     * @param after its chances in this version, or null if it is dropped
     */
    public record TierChange(
            String wheel,
            boolean inChest,
            String tierId,
            @Nullable Rates before,
            @Nullable Rates after) {}

    /**
     * The mean amount of one asset that something pays.
     *
     * @param wheel the wheel's name; empty for the unnamed wheel and for the campaign as a whole
     * @param per what pays it
     * @param asset the asset
     * @param before in the earlier version
     * @param after in this version
     */
    public record CostChange(String wheel, Per per, String asset, double before, double after) {
        /** What pays an amount. */
        public enum Per {
            /** One spin in the long run, with its share of repeating milestones. */
            SPIN,
            /** One chest. */
            CHEST,
            /** Reaching the target. */
            TARGET,
            /** All one-time milestones together. */
            MILESTONES,
            /** Each unique prize of the wheel once, and each that converts as often as it gives its own reward. */
            COLLECTION
        }
    }
}

package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Pity;
import java.util.List;

/**
 * What the model remembers of a player under one pity rule, besides the misses.
 *
 * @param losses wins of the group since the last featured one
 * @param spins spins towards a first featured prize
 * @param chosen empty until the player chooses
 */
record ModelFeatured(long losses, long spins, boolean hadFeatured, String chosen, boolean ended) {
    static final ModelFeatured NEW = new ModelFeatured(0, 0, false, "", false);

    List<String> featured(Pity rule) {
        return rule.featured().stream()
                .filter(id -> !rule.isChosenByPlayer() || id.equals(chosen))
                .toList();
    }

    boolean owes(Pity rule) {
        return owesForLosses(rule) || (rule.featuredFrom() != null && !hadFeatured && spins + 1 >= rule.featuredFrom());
    }

    private boolean owesForLosses(Pity rule) {
        return rule.featuredAfter() != 0 && losses >= rule.featuredAfter();
    }

    ModelFeatured after(Pity rule, String prizeId, boolean won) {
        boolean ends = won && rule.isOnce();
        if (featured(rule).isEmpty()) {
            return new ModelFeatured(losses, spins, hadFeatured, chosen, ends);
        }
        return featured(rule).contains(prizeId)
                ? new ModelFeatured(0, 0, true, chosen, ends)
                : new ModelFeatured(
                        losses + (won && !owesForLosses(rule) ? 1 : 0), spins + 1, hadFeatured, chosen, ends);
    }

    ModelFeatured choosing(Pity rule, String prizeId) {
        boolean afresh = !prizeId.equals(chosen) && rule.featured().contains(chosen);
        return new ModelFeatured(afresh ? 0 : losses, afresh ? 0 : spins, hadFeatured, prizeId, ended);
    }
}

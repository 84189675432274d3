package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import java.util.Iterator;

/** The tables of one version, prepared for drawing. The chest is the wheel if it has no table of its own. */
public record Draws(Campaign campaign, DrawTable wheel, DrawTable chest) {
    public static Draws of(Campaign campaign) {
        DrawTable wheel = new DrawTable(
                campaign.version(), campaign.wheel().prizes(), campaign.pity().orElse(null));
        return new Draws(
                campaign,
                wheel,
                campaign.hasChestTable()
                        ? new DrawTable(campaign.version(), campaign.chest().prizes(), null)
                        : wheel);
    }

    /** Whether this version, given the draw's rolls and recorded state, draws exactly the same again. */
    public boolean verify(Draw draw, boolean fromChest) {
        Iterator<Long> rolls = draw.rolls().iterator();
        // A roll that is missing or out of range comes back as another one, so the two draws differ.
        return (fromChest ? chest : wheel)
                .draw(
                        draw.misses(),
                        draw.passedOver(),
                        prize -> draw.availability(),
                        bound -> rolls.hasNext() ? Math.floorMod(rolls.next(), bound) : 0)
                .equals(draw);
    }
}

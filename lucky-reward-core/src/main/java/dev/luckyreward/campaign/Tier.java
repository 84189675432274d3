package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A part of a wheel, such as a rarity, whose chance is shared by the prizes and tiers in it. Tiers that lie side by side
 * have either weights, or chances that make a whole.
 */
public sealed interface Tier permits TierSettings {
    /** A tier that shares with its siblings by weight, as a prize does. */
    static Tier of(String id, long weight) {
        return new TierSettings(id, weight, null, null, null, false);
    }

    /** A tier with this part of the wheel, or of the tier that it is in. */
    static Tier of(String id, Chance chance) {
        return new TierSettings(id, 0, null, null, chance, false);
    }

    /** A tier with this percentage of the wheel, or of the tier that it is in. The decimal digits are taken exactly. */
    static Tier percent(String id, double percent) {
        BigDecimal part = BigDecimal.valueOf(percent).movePointLeft(2);
        return of(id, new Chance(part.unscaledValue(), BigInteger.TEN.pow(part.scale())));
    }

    /** A tier with whatever the chances of its siblings leave. */
    static Tier rest(String id) {
        return new TierSettings(id, 0, null, null, null, true);
    }

    /** This tier, inside another. */
    Tier in(String parentId);

    /** The id of the tier that it is in, or null. */
    @Nullable
    String parent();

    /**
     * This tier, giving that prize to a player who has all of its {@linkplain Prize#unique() unique} ones. It also serves
     * the tiers inside it, and a prize's own fallback comes first. With none, that player's spins are refused.
     */
    Tier fallback(String prizeId);

    /** The id of the prize that it gives when it has nothing left, or null. */
    @Nullable
    String fallback();

    /** The id, by which prizes and pity rules name it. */
    String id();

    /** Its share among its siblings. A tier that was given a chance or the rest has one in {@link Wheel#tiers()}. */
    long weight();
}

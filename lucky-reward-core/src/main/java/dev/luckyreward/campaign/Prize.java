package dev.luckyreward.campaign;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One segment of the wheel, or one entry of the chest. Start from {@link #of}; each setting returns a changed copy. */
public sealed interface Prize permits PrizeSettings {
    /** A prize with no limit. */
    static Prize of(String id, long weight, Reward reward) {
        return new PrizeSettings(
                id, weight, reward, null, null, false, null, null, null, null, false, null, null, null, null, Map.of());
    }

    /** This prize, in one of its wheel's {@linkplain Wheel#tiers() tiers}, whose chance it shares by its weight. */
    Prize tier(String tierId);

    /** The id of its tier, or null. */
    @Nullable
    String tier();

    /** This prize, won at most {@code total} times by all players together. Needs a fallback. */
    Prize stock(long total);

    /** How many all players together can ever win, or null for no limit. */
    @Nullable
    Long stock();

    /**
     * This prize, won at most {@code count} times between two daily resets. Needs a fallback. Once a new day has had a
     * win, a node whose clock is still in the old day finds the prize sold out.
     */
    Prize stockPerDay(long count);

    /** How many all players together can win in a day, or null for no limit. */
    @Nullable
    Long stockPerDay();

    /** This prize, with its daily stock released one at a time at equal intervals, the first at the reset. */
    Prize releasedEvenly();

    /** Whether its daily stock is released through the day, and not all at the reset. */
    boolean hasEvenRelease();

    /** This prize, won at most {@code wins} times by one player, over all cycles. Needs a fallback. */
    Prize capPerPlayer(long wins);

    /** How many one player can ever win, or null for no limit. */
    @Nullable
    Long capPerPlayer();

    /** This prize, won at most {@code wins} times by one player between two daily resets. Needs a fallback. */
    Prize capPerDay(long wins);

    /** How many one player can win in a day, or null for no limit. */
    @Nullable
    Long capPerDay();

    /** This prize, won at most {@code wins} times by one player in a cycle. Needs a fallback. */
    Prize capPerCycle(long wins);

    /** How many one player can win in a cycle, or null for no limit. */
    @Nullable
    Long capPerCycle();

    /** This prize, with this many copies in each player's box. Each copy has the prize's weight, and leaves when won. */
    Prize copies(long count);

    /** How many copies a full box holds, or null if the wheel is not a box. */
    @Nullable
    Long copies();

    /**
     * This prize, never given to a player who has won it or {@linkplain dev.luckyreward.SpinEngine#owning owns} it. The
     * rest of its tier shares its chance. With nothing left there, the {@linkplain Tier#fallback(String) fallback} does.
     */
    Prize unique();

    /** Whether a player can have it only once. */
    boolean isUnique();

    /** This prize, giving the assets of {@link #convertTo(Reward)} once a player has won it this often. It is still a win of this prize. */
    Prize convertAfter(long wins);

    /** How many of a player's wins give its own reward, or null if all do. */
    @Nullable
    Long convertAfter();

    /** This prize, with the assets that it gives after {@link #convertAfter(long)} wins. */
    Prize convertTo(Reward assets);

    /** What it gives after {@link #convertAfter()} wins, or null. */
    @Nullable
    Reward convertTo();

    /** This prize, with a field for clients to show, such as its name, icon or rarity. */
    Prize display(String field, String text);

    /** The fields for clients to show, in order of name. The library only stores them. */
    Map<String, String> display();

    /** This prize, replaced by an unlimited prize of the same table once a limit is reached. */
    Prize fallback(String prizeId);

    /** The id of the prize given instead once a limit is reached, or null. */
    @Nullable
    String fallback();

    /** The id, by which stock and caps follow the prize across versions. */
    String id();

    /** This prize, with another weight. */
    Prize weight(long weight);

    /** Its share of its tier, or else of its table; 0 for a prize that comes only as a fallback or through pity. */
    long weight();

    /** What it gives. */
    Reward reward();

    /** Whether wins count against a stock that all players share. */
    default boolean stocked() {
        return stock() != null || stockPerDay() != null;
    }

    /** Whether it has a cap of any kind. */
    default boolean capped() {
        return capPerPlayer() != null || capPerDay() != null || capPerCycle() != null;
    }

    /** Whether it has a stock or a cap. */
    default boolean limited() {
        return stocked() || capped();
    }
}

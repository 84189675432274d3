package dev.luckyreward.campaign;

import dev.luckyreward.internal.result.StoredDraw;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One draw, with all that is needed to repeat it. */
public interface Draw {
    /** For a store, which gives back a draw that equals the one it stored. The arguments are its accessors' values. */
    static Draw of(
            int version,
            String wheel,
            long misses,
            Map<String, Long> counts,
            List<String> passedOver,
            List<Long> rolls,
            String drawnPrizeId,
            Availability availability,
            String prizeId,
            Reward reward,
            @Nullable Reward milestoneReward) {
        return new StoredDraw(
                version,
                wheel,
                misses,
                counts,
                passedOver,
                rolls,
                drawnPrizeId,
                availability,
                prizeId,
                reward,
                milestoneReward);
    }

    /** The version of the campaign that drew. */
    int version();

    /** The name of the wheel; empty for the unnamed wheel and for a chest's table. */
    String wheel();

    /** The count of the wheel's highest pity rule before this draw: the spins since the player last won under it. */
    long misses();

    /** Every other count that the draw depended on and that was not 0, by a name that the library makes. */
    Map<String, Long> counts();

    /** The prizes under pity that got no raised chance, because the player could not win them. More than eight are not named, but packed into {@link #counts}. */
    List<String> passedOver();

    /** The random numbers, in the order used. */
    List<Long> rolls();

    /** The prize that the rolls picked. */
    String drawnPrizeId();

    /** Whether that prize could be given, or was converted. */
    Availability availability();

    /** The prize given: the drawn one or its fallback. */
    String prizeId();

    /** What was won, with a range settled to one amount. */
    Reward reward();

    /** What the milestones that this spin reached gave, or null if it reached none. */
    @Nullable
    Reward milestoneReward();
}

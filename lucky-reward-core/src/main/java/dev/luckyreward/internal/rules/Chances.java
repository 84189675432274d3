package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjDoubleConsumer;

/**
 * The exact chances of one draw, as a tree with a roll at each level. A {@link Split} picks one of its parts, which are
 * the groups of pity rules or tiers. At the bottom, {@link WeightedPrizes} picks a prize.
 */
public sealed interface Chances permits Split, WeightedPrizes {
    /** Picks a prize. The dice give a uniform number from 0 up to, but not including, their argument. */
    Prize pick(LongUnaryOperator dice);

    /** Gives each prize that {@link #pick} can pick, with its chance. */
    default void forEach(BiConsumer<Prize, Chance> action) {
        forEach(Chance.of(1, 1), action);
    }

    /** The same, for prizes that share only this much of the whole. */
    void forEach(Chance share, BiConsumer<Prize, Chance> action);

    /** The same in doubles, which is much quicker, for sums over many draws. No chance comes out above the share. */
    void forEachApproximately(double share, ObjDoubleConsumer<Prize> action);

    /** Rolls that make {@link #pick} pick this prize; empty if none do. */
    Optional<List<Long>> findRolls(String prizeId);

    /**
     * The same, for tests that script a win.
     *
     * @throws IllegalArgumentException if no rolls do
     */
    default List<Long> rollsFor(String prizeId) {
        return findRolls(prizeId)
                .orElseThrow(() -> new IllegalArgumentException("Prize '" + prizeId + "' has no chance on this draw"));
    }
}

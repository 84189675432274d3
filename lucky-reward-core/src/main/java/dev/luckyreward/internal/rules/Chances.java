package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;

/**
 * The exact chances of one draw. A first roll picks a tier by its width, and a second picks a prize in that tier by its
 * weight. With one tier there is no first roll, and an empty box has no tier.
 */
public record Chances(List<Tier> tiers) {
    /**
     * Prizes that share a part of the chance.
     *
     * @param width how many values of the first roll lead here
     * @param lines the prizes, on one or more lines that lie end to end
     */
    public record Tier(long width, List<WeightedPrizes> lines) {
        Tier(long width, WeightedPrizes prizes) {
            this(width, List.of(prizes));
        }

        /** How many values the second roll can have. */
        public long size() {
            long size = 0;
            for (WeightedPrizes line : lines) {
                size += line.size();
            }
            return size;
        }
    }

    /** How many values the first roll can have. */
    public long width() {
        long width = 0;
        for (Tier tier : tiers) {
            width += tier.width();
        }
        return width;
    }

    /** Picks a prize. The dice give a uniform number from 0 up to, but not including, their argument. */
    public Prize pick(LongUnaryOperator dice) {
        int index = 0;
        if (tiers.size() > 1) {
            for (long roll = dice.applyAsLong(width()); roll >= tiers.get(index).width(); index++) {
                roll -= tiers.get(index).width();
            }
        }
        Tier tier = tiers.get(index);
        long roll = dice.applyAsLong(tier.size());
        int line = 0;
        for (; roll >= tier.lines().get(line).size(); line++) {
            roll -= tier.lines().get(line).size();
        }
        return tier.lines().get(line).at(roll);
    }

    /** Gives each prize that {@link #pick} can pick, with its chance. */
    public void forEach(BiConsumer<Prize, Chance> action) {
        for (Tier tier : tiers) {
            Chance ofTier = Chance.of(tier.width(), width());
            long size = tier.size();
            for (WeightedPrizes line : tier.lines()) {
                for (int i = 0; i < line.prizes().size(); i++) {
                    if (line.rolls(i) > 0) {
                        action.accept(line.prizes().get(i), ofTier.times(Chance.of(line.rolls(i), size)));
                    }
                }
            }
        }
    }

    /**
     * The rolls that make {@link #pick} pick this prize, for tests that script a win.
     *
     * @throws IllegalArgumentException if none do
     */
    public List<Long> rollsFor(String prizeId) {
        long firstRoll = 0;
        for (Tier tier : tiers) {
            long lineStart = 0;
            for (WeightedPrizes line : tier.lines()) {
                for (int i = 0; i < line.prizes().size(); i++) {
                    if (line.prizes().get(i).id().equals(prizeId) && line.rolls(i) > 0) {
                        long roll = lineStart + line.start(i);
                        return tiers.size() > 1 ? List.of(firstRoll, roll) : List.of(roll);
                    }
                }
                lineStart += line.size();
            }
            firstRoll += tier.width();
        }
        throw new IllegalArgumentException("Prize '" + prizeId + "' has no chance on this draw");
    }
}

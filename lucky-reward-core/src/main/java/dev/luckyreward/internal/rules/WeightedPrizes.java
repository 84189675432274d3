package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ToLongFunction;

/** Prizes laid end to end, each as long as its weight. A roll is a point on that line. */
final class WeightedPrizes implements Chances {
    /** Only those that a roll can pick. */
    private final List<Prize> prizes;

    private final long[] ends;
    private final long weight;

    /** If no prize has weight, as in a group that only pity reaches, all are equally long. */
    WeightedPrizes(List<Prize> all) {
        this(all, Prize::weight);
    }

    WeightedPrizes(List<Prize> all, ToLongFunction<Prize> weightOf) {
        this.prizes = new ArrayList<>(all.size());
        this.ends = new long[all.size()];
        long end = 0;
        for (Prize prize : all) {
            long length = weightOf.applyAsLong(prize);
            if (length > 0) {
                end += length;
                ends[prizes.size()] = end;
                prizes.add(prize);
            }
        }
        this.weight = end;
        if (weight == 0) {
            prizes.addAll(all);
            Arrays.setAll(ends, index -> index + 1L);
        }
    }

    /** One line of the first prizes and then the second. Both must have weight. */
    WeightedPrizes(WeightedPrizes first, WeightedPrizes second) {
        this.prizes = new ArrayList<>(first.prizes);
        prizes.addAll(second.prizes);
        this.ends = Arrays.copyOf(first.ends, prizes.size());
        for (int i = 0; i < second.prizes.size(); i++) {
            ends[first.prizes.size() + i] = first.weight + second.ends[i];
        }
        this.weight = first.weight + second.weight;
    }

    long weight() {
        return weight;
    }

    /** How many different rolls there are. */
    long size() {
        return start(prizes.size());
    }

    @Override
    public Prize pick(LongUnaryOperator dice) {
        long roll = dice.applyAsLong(size());
        return prizes.get(Math.abs(Arrays.binarySearch(ends, 0, prizes.size(), roll) + 1));
    }

    @Override
    public void forEach(Chance share, BiConsumer<Prize, Chance> action) {
        for (int i = 0; i < prizes.size(); i++) {
            action.accept(prizes.get(i), share.times(Chance.of(ends[i] - start(i), size())));
        }
    }

    @Override
    public void forEachApproximately(double share, ObjDoubleConsumer<Prize> action) {
        for (int i = 0; i < prizes.size(); i++) {
            action.accept(prizes.get(i), share * ((double) (ends[i] - start(i)) / (double) size()));
        }
    }

    @Override
    public Optional<List<Long>> findRolls(String prizeId) {
        int index = prizes.stream().map(Prize::id).toList().indexOf(prizeId);
        return index < 0 ? Optional.empty() : Optional.of(List.of(start(index)));
    }

    /** The first roll that picks the prize at this index. */
    private long start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }
}

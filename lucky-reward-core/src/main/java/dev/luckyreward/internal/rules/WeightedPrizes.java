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
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Prizes laid end to end, each as long as its weight. A roll is a point on that line. */
final class WeightedPrizes implements Chances {
    private final List<Prize> prizes;
    private final long[] ends;
    private final long weight;

    /** If no prize has weight, as in a group that only pity reaches, all are equally long. */
    WeightedPrizes(List<Prize> prizes) {
        this(prizes, Prize::weight);
    }

    WeightedPrizes(List<Prize> prizes, ToLongFunction<Prize> weightOf) {
        this.prizes = prizes;
        this.ends = new long[prizes.size()];
        long end = 0;
        for (int i = 0; i < ends.length; i++) {
            end += weightOf.applyAsLong(prizes.get(i));
            ends[i] = end;
        }
        this.weight = end;
        if (weight == 0) {
            Arrays.setAll(ends, index -> index + 1L);
        }
    }

    private WeightedPrizes(List<Prize> prizes, long[] ends, long weight) {
        this.prizes = prizes;
        this.ends = ends;
        this.weight = weight;
    }

    /** One line of these prizes and then the others. Both must have weight. */
    WeightedPrizes followedBy(WeightedPrizes others) {
        List<Prize> both = new ArrayList<>(prizes);
        both.addAll(others.prizes);
        long[] bothEnds = Arrays.copyOf(ends, both.size());
        for (int i = 0; i < others.ends.length; i++) {
            bothEnds[ends.length + i] = weight + others.ends[i];
        }
        return new WeightedPrizes(both, bothEnds, weight + others.weight);
    }

    long weight() {
        return weight;
    }

    /** How many different rolls there are. */
    long size() {
        return start(ends.length);
    }

    /** Gives each prize that a roll can pick, with how many rolls do. */
    private void forEachPrize(ObjLongConsumer<Prize> action) {
        for (int i = 0; i < ends.length; i++) {
            if (ends[i] > start(i)) {
                action.accept(prizes.get(i), ends[i] - start(i));
            }
        }
    }

    @Override
    public void forEach(Chance share, BiConsumer<Prize, Chance> action) {
        forEachPrize((prize, rolls) -> action.accept(prize, share.times(Chance.of(rolls, size()))));
    }

    @Override
    public void forEachApproximately(double share, ObjDoubleConsumer<Prize> action) {
        forEachPrize((prize, rolls) -> action.accept(prize, share * ((double) rolls / (double) size())));
    }

    @Override
    public Optional<List<Long>> findRolls(String prizeId) {
        return IntStream.range(0, ends.length)
                .filter(i -> prizes.get(i).id().equals(prizeId) && ends[i] > start(i))
                .mapToObj(i -> List.of(start(i)))
                .findFirst();
    }

    @Override
    public Prize pick(LongUnaryOperator dice) {
        long roll = dice.applyAsLong(size());
        int low = 0;
        int high = ends.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (roll < ends[middle]) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return prizes.get(low);
    }

    /** The first roll that picks the prize at this index. */
    private long start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }
}

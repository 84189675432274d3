package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Prize;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Prizes laid end to end, each as long as its weight. A roll is a point on that line. */
public final class WeightedPrizes {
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

    public List<Prize> prizes() {
        return prizes;
    }

    long weight() {
        return weight;
    }

    /** How many different rolls there are. */
    public long size() {
        return start(ends.length);
    }

    /** The first roll that picks the prize at this index. */
    long start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }

    /** How many rolls pick the prize at this index. */
    public long rolls(int index) {
        return ends[index] - start(index);
    }

    Prize at(long roll) {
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
}

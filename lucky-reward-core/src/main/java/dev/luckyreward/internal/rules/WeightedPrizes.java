package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.util.List;

/** Prizes laid end to end, each as long as its weight. A roll is a point on that line. */
final class WeightedPrizes {
    private final List<Prize> prizes;
    private final long[] ends;
    private final boolean weightless;

    /** If no prize has weight, as in a group that only pity reaches, all weigh the same. */
    WeightedPrizes(List<Prize> prizes) {
        this.prizes = List.copyOf(prizes);
        this.ends = new long[prizes.size()];
        this.weightless = prizes.stream().allMatch(prize -> prize.weight() == 0);
        long end = 0;
        for (int i = 0; i < ends.length; i++) {
            end += weightless ? 1 : prizes.get(i).weight();
            ends[i] = end;
        }
    }

    List<Prize> prizes() {
        return prizes;
    }

    long weight() {
        return weightless ? 0 : size();
    }

    long size() {
        return start(ends.length);
    }

    /** The first roll that picks the prize at this index. */
    long start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }

    Chance share(int index) {
        return Chance.of(ends[index] - start(index), size());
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

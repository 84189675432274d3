package dev.luckyreward.internal.rules;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Some of a list of prizes, as one bit for each in a few counts. A record so names 64 of them with one number. */
record PrizeBits(List<Counter> words) {
    static PrizeBits of(Counter.Kind kind, int prizes) {
        return new PrizeBits(IntStream.range(0, (prizes + Long.SIZE - 1) / Long.SIZE)
                .mapToObj(word -> new Counter(kind, Integer.toString(word)))
                .toList());
    }

    BitSet read(Counters counts) {
        return BitSet.valueOf(words.stream().mapToLong(counts::get).toArray());
    }

    void write(Counters counts, int prizes, IntPredicate isSet) {
        long[] bits = new long[words.size()];
        for (int i = 0; i < prizes; i++) {
            bits[i / Long.SIZE] |= isSet.test(i) ? 1L << i : 0;
        }
        for (int word = 0; word < bits.length; word++) {
            counts.set(words.get(word), bits[word]);
        }
    }
}

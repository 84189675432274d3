package dev.luckyreward.campaign;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;

/** Draws once for every sequence of rolls that a table can ask for, knowing nothing of how it uses them. */
public final class EveryRoll {
    private EveryRoll() {}

    /** The exact chance of each result that came up. */
    public static <T> Map<T, Chance> chances(Function<LongUnaryOperator, T> draw) {
        record Path<T>(T result, long rollsAlike) {}
        Map<Path<T>, long[]> paths = new HashMap<>();
        long[] rolls = new long[8];
        long[] bounds = new long[8];
        int last;
        do {
            int[] used = {0};
            T result = draw.apply(bound -> {
                bounds[used[0]] = bound;
                return rolls[used[0]++];
            });
            long product = 1;
            for (int i = 0; i < used[0]; i++) {
                product = Math.multiplyExact(product, bounds[i]);
            }
            paths.computeIfAbsent(new Path<>(result, product), path -> new long[1])[0]++;
            for (last = used[0] - 1; last >= 0 && ++rolls[last] == bounds[last]; last--) {
                rolls[last] = 0;
            }
        } while (last >= 0);
        Map<T, Chance> chances = new HashMap<>();
        paths.forEach(
                (path, count) -> chances.merge(path.result(), Chance.of(count[0], path.rollsAlike()), Chance::plus));
        return chances;
    }

    /** The prizes that the odds give a chance. */
    public static Map<String, Chance> shown(Odds odds) {
        return odds.prizes().stream()
                .filter(line -> line.chance().numerator().signum() > 0)
                .collect(Collectors.toMap(line -> line.prize().id(), Odds.Line::chance));
    }
}

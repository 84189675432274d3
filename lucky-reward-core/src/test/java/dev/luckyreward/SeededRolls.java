package dev.luckyreward;

import dev.luckyreward.internal.rules.ReplayableRandom;
import java.util.Random;

/** Lets tests in other packages give an engine rolls that repeat. */
public final class SeededRolls {
    private SeededRolls() {}

    public static SpinEngine.Builder on(SpinEngine.Builder builder, long seed) {
        return on(builder, new Random(seed));
    }

    public static SpinEngine.Builder on(SpinEngine.Builder builder, Random random) {
        return builder.random(() -> new ReplayableRandom(random));
    }
}

package dev.luckyreward;

import java.util.Random;

/** Lets tests in other packages give an engine rolls that repeat. */
public final class SeededLuck {
    private SeededLuck() {}

    public static SpinEngine.Builder on(SpinEngine.Builder builder, long seed) {
        Random random = new Random(seed);
        return builder.luck(() -> new Luck(random));
    }
}

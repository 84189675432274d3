package dev.luckyreward.internal.file;

import java.util.List;

/** What a file says at one place. YAML, JSON and the rows of sheets all become these, so one reader serves them. */
sealed interface Value {
    Place at();

    /**
     * A single value, exactly as it is written.
     *
     * @param isNull whether it says that there is no value
     */
    record Text(Place at, String text, boolean isNull) implements Value {}

    /** A list. */
    record Items(Place at, List<Value> items) implements Value {}

    /** Keys with their values, in the order written, repeats included. */
    record Pairs(Place at, List<Pair> pairs) implements Value {}

    /** One key with its value. */
    record Pair(Text key, Value value) {}
}

package dev.luckyreward.internal.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a file says at one place. YAML, JSON and the rows of sheets all become these, so one reader serves them. */
sealed interface Value {
    Place at();

    static Text text(Place at, String text) {
        return new Text(at, text, false);
    }

    static Value pairs(Place at, Map<String, ? extends Value> values) {
        return new Pairs(
                at,
                values.entrySet().stream()
                        .map(each -> new Pair(text(each.getValue().at(), each.getKey()), each.getValue()))
                        .toList());
    }

    /** The single value that this has under the key, if it has one. */
    default Optional<Text> get(String key) {
        return pairs().stream()
                .filter(pair -> pair.key().text().equals(key))
                .findFirst()
                .map(pair -> pair.value() instanceof Text text && !text.isNull() ? text : null);
    }

    /** These keys and values, with the key set. A repeated key stays repeated, and anything but keys and values is kept. */
    default Value with(String key, Value value) {
        List<Pair> pairs = new ArrayList<>(pairs());
        int index = pairs.stream().map(pair -> pair.key().text()).toList().indexOf(key);
        if (index < 0) {
            pairs.add(new Pair(text(value.at(), key), value));
        } else {
            pairs.set(index, new Pair(pairs.get(index).key(), value));
        }
        return this instanceof Pairs ? new Pairs(at(), pairs) : this;
    }

    default List<Pair> pairs() {
        return List.of();
    }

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

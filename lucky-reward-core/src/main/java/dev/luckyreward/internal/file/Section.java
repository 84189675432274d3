package dev.luckyreward.internal.file;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one part of a file, such as a prize. A value that cannot be read is reported and then counts as absent, so
 * reading goes on and finds the other mistakes.
 */
final class Section {
    final FileMistakes mistakes;
    private final Place at;
    private final String title;
    private final Map<String, Value> values = new LinkedHashMap<>();
    private final Set<String> reported = new HashSet<>();

    /**
     * Reports each key that is repeated, or is not one of those known.
     *
     * @param title what the part is, such as "a prize"
     * @param known the keys that it may have, or null for any
     */
    Section(Value value, String title, @Nullable List<String> known, FileMistakes mistakes) {
        this.at = value.at();
        this.title = title;
        this.mistakes = mistakes;
        if (!(value instanceof Value.Pairs pairs)) {
            mistakes.add(
                    at,
                    title + " must be written as keys and values, such as {" + (known == null ? "name" : known.get(0))
                            + ": ...}");
            reported.addAll(known == null ? List.of() : known);
            return;
        }
        for (Value.Pair pair : pairs.pairs()) {
            String key = pair.key().text();
            Value earlier = values.get(key);
            if (earlier != null) {
                mistakes.add(
                        pair.key().at(),
                        FileMistakes.quote(key) + " is repeated; it is already on line "
                                + earlier.at().line() + ". Keep one of them");
            } else if (known == null || known.contains(key)) {
                if (pair.value() instanceof Value.Text text
                        && text.isNull()
                        && text.text().isEmpty()) {
                    // Taken as absent, a stock that was left blank would make its prize unlimited.
                    reported.add(key);
                    mistakes.add(
                            pair.key().at(),
                            FileMistakes.quote(key) + " has no value. Give it one, or remove it"
                                    + (known == null
                                            ? ". If it is the end of a value that has a comma, put quotes around that value"
                                            : ""));
                }
                values.put(key, pair.value());
            } else {
                Optional<String> meant = Spelling.nearest(key, known, key.length() < 4 ? 1 : 2);
                meant.ifPresent(reported::add);
                mistakes.add(
                        pair.key().at(),
                        FileMistakes.quote(key) + " is not a key of " + title + ". "
                                + meant.map(word -> "Did you mean '" + word + "'?")
                                        .orElse("Its keys are " + String.join(", ", known)));
            }
        }
    }

    Set<String> keys() {
        return values.keySet();
    }

    /** Where the key's value is, or else where the part begins. */
    Place at(String key) {
        Value value = values.get(key);
        return value == null ? at : value.at();
    }

    boolean has(String key) {
        return value(key).isPresent();
    }

    Optional<Value> value(String key) {
        return Optional.ofNullable(values.get(key))
                .filter(value -> !(value instanceof Value.Text text && text.isNull()));
    }

    /** Reports the key if it is missing, unless it was misspelt or left blank, and so is reported already. */
    Section require(String key) {
        // An id can be the word null.
        boolean isGiven = has(key) || (key.equals("id") && verbatim(key).isPresent());
        if (!isGiven && !reported.contains(key)) {
            mistake(key, title + " needs '" + key + "'");
        }
        return this;
    }

    /** Whether it has exactly one of the keys. If not, that is reported. */
    boolean requireOne(List<String> keys) {
        if (keys.size() == 1) {
            return require(keys.get(0)).keys().containsAll(keys);
        }
        boolean hasOne = keys.stream().filter(this::has).count() == 1;
        if (!hasOne && Collections.disjoint(keys, reported)) {
            mistake(keys.get(0), title + " needs either '" + String.join("' or '", keys) + "'");
        }
        return hasOne;
    }

    void mistake(String key, String message) {
        mistakes.add(at(key), message);
    }

    /** The value as it is written, so that an id such as {@code no}, {@code 007} or {@code null} stays that text. */
    Optional<String> verbatim(String key) {
        return values.get(key) instanceof Value.Text text
                        && text.isNull()
                        && !text.text().isEmpty()
                ? Optional.of(text.text())
                : text(key);
    }

    Optional<String> text(String key) {
        return value(key).flatMap(value -> text(key, value));
    }

    /** Text that is not empty. */
    Optional<String> name(String key) {
        text(key).filter(String::isEmpty).ifPresent(empty -> mistake(key, key + " must not be empty"));
        return text(key).filter(text -> !text.isEmpty());
    }

    <T> Optional<T> parsed(String key, Function<String, T> parser) {
        return text(key).flatMap(text -> parse(key, text, parser));
    }

    <T> Optional<T> parse(String key, String text, Function<String, T> parser) {
        return mistakes.parse(
                at(key), key, text, parser.compose(raw -> Scalars.ascii(raw).strip()));
    }

    boolean flag(String key) {
        return parsed(key, Scalars::flag).orElse(false);
    }

    /** The items of a list. A lone value is a list of one. */
    List<Value> items(String key) {
        return value(key)
                .map(value -> value instanceof Value.Items list ? list.items() : List.of(value))
                .orElse(List.of());
    }

    List<String> texts(String key) {
        return items(key).stream().flatMap(item -> text(key, item).stream()).toList();
    }

    Optional<Section> section(String key, @Nullable List<String> known) {
        return value(key).map(value -> new Section(value, key, known, mistakes));
    }

    /** The line that a message offers for pasting: what this part already has under the key, and more. */
    String line(String key, List<String> more) {
        Stream<String> all = Stream.concat(texts(key).stream(), more.stream());
        return "`" + key + ": " + all.distinct().map(Section::scalar).toList() + "`";
    }

    String line(String key, Map<String, List<String>> more) {
        Map<String, List<String>> all = new LinkedHashMap<>();
        section(key, null).ifPresent(map -> map.keys().forEach(name -> all.put(name, map.texts(name))));
        all.putAll(more);
        StringJoiner line = new StringJoiner(", ", "`" + key + ": {", "}`");
        all.replaceAll((name, texts) -> texts.stream().map(Section::scalar).toList());
        all.forEach((name, texts) -> line.add(scalar(name) + ": " + (texts.size() == 1 ? texts.get(0) : texts)));
        return line.toString();
    }

    static String scalar(String text) {
        String escaped = text.replaceAll("[\"\\\\]", "\\\\$0").replaceAll("\\R", "\\\\n");
        return text.matches("(?i)(?!null$)[\\p{L}\\p{N}][\\p{L}\\p{N}_ ()%.-]*") ? text : '"' + escaped + '"';
    }

    private Optional<String> text(String key, Value value) {
        if (value instanceof Value.Text text) {
            return Optional.of(text.text());
        }
        mistakes.add(value.at(), key + " must be a single value");
        return Optional.empty();
    }
}

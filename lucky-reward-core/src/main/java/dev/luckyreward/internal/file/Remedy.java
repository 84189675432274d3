package dev.luckyreward.internal.file;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the line that a message offers for pasting. It keeps what the table already has under that key. */
final class Remedy {
    private Remedy() {}

    static String line(Section table, String key, List<String> more) {
        return Stream.concat(table.texts(key).stream(), more.stream())
                .distinct()
                .map(Remedy::scalar)
                .collect(Collectors.joining(", ", "`" + key + ": [", "]`"));
    }

    static String line(Section table, String key, Map<String, List<String>> more) {
        Stream<String> old = table.section(key, null).stream()
                .flatMap(map -> map.keys().stream().map(name -> entry(name, map.texts(name))));
        return Stream.concat(old, more.entrySet().stream().map(each -> entry(each.getKey(), each.getValue())))
                .collect(Collectors.joining(", ", "`" + key + ": {", "}`"));
    }

    private static String entry(String key, List<String> values) {
        List<String> texts = values.stream().map(Remedy::scalar).toList();
        return scalar(key) + ": " + (texts.size() == 1 ? texts.get(0) : texts);
    }

    static String scalar(String text) {
        return text.matches("(?i)(?!null$)[\\p{L}\\p{N}][\\p{L}\\p{N}_ ()%.-]*")
                ? text
                : '"'
                        + text.replaceAll("[\"\\\\]", "\\\\$0")
                                .replace("\n", "\\n")
                                .replace("\r", "\\r")
                        + '"';
    }
}

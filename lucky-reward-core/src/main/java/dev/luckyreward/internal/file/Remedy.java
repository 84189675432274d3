package dev.luckyreward.internal.file;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes the line that a message offers for pasting. It keeps what the table already has under that key. */
final class Remedy {
    private Remedy() {}

    static String line(Section table, String key, List<String> more) {
        Stream<String> all = Stream.concat(table.texts(key).stream(), more.stream());
        return "`" + key + ": " + all.distinct().map(Remedy::scalar).toList() + "`";
    }

    static String line(Section table, String key, Map<String, List<String>> more) {
        StringJoiner line = new StringJoiner(", ", "`" + key + ": {", "}`");
        table.section(key, null).ifPresent(map -> map.keys().forEach(name -> line.add(entry(name, map.texts(name)))));
        more.forEach((name, values) -> line.add(entry(name, values)));
        return line.toString();
    }

    private static String entry(String key, List<String> values) {
        List<String> texts = values.stream().map(Remedy::scalar).toList();
        return scalar(key) + ": " + (texts.size() == 1 ? texts.get(0) : texts);
    }

    static String scalar(String text) {
        String escaped = text.replaceAll("[\"\\\\]", "\\\\$0").replaceAll("\\R", "\\\\n");
        return text.matches("(?i)(?!null$)[\\p{L}\\p{N}][\\p{L}\\p{N}_ ()%.-]*") ? text : '"' + escaped + '"';
    }
}

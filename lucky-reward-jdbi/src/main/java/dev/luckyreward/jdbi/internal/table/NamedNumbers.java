package dev.luckyreward.jdbi.internal.table;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A list of numbers with names, kept in one text column in the form of a query string, so that it costs no statement. */
final class NamedNumbers {
    private final StringJoiner text = new StringJoiner("&");

    void add(String name, long number) {
        text.add(URLEncoder.encode(name, StandardCharsets.UTF_8) + "=" + number);
    }

    String text() {
        return text.toString();
    }

    /** Those whose names start with the prefix, in order and without it. On MySQL a column added to old rows is null. */
    static List<Map.Entry<String, Long>> read(@Nullable String text, String prefix) {
        if (text == null || text.isEmpty()) {
            return List.of();
        }
        List<Map.Entry<String, Long>> found = new ArrayList<>();
        for (String pair : text.split("&", -1)) {
            int equals = pair.indexOf('=');
            String name = URLDecoder.decode(pair.substring(0, equals), StandardCharsets.UTF_8);
            if (name.startsWith(prefix)) {
                found.add(Map.entry(name.substring(prefix.length()), Long.valueOf(pair.substring(equals + 1))));
            }
        }
        return found;
    }

    static List<String> readNames(@Nullable String text, String prefix) {
        List<Map.Entry<String, Long>> found = read(text, prefix);
        return found.isEmpty()
                ? List.of()
                : found.stream().map(Map.Entry::getKey).toList();
    }

    static Map<String, Long> readMap(@Nullable String text, String prefix) {
        List<Map.Entry<String, Long>> found = read(text, prefix);
        return found.isEmpty()
                ? Map.of()
                : found.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}

package dev.luckyreward.jdbi.internal.table;

import dev.luckyreward.Rollover;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Named values in one text column, such as {@code r=5,17&m=3}. A field that is 0 or empty is left out, and a reader asks
 * only for the fields that it knows, so a row can gain one without a migration.
 */
public final class Fields {
    private final Map<String, String> values = new LinkedHashMap<>();

    /** No fields yet. */
    public Fields() {}

    /** The fields of a column. */
    public Fields(String text) {
        for (int start = 0, end; start < text.length(); start = end + 1) {
            int equals = text.indexOf('=', start);
            int next = text.indexOf('&', equals);
            end = next < 0 ? text.length() : next;
            values.put(decode(text.substring(start, equals)), decode(text.substring(equals + 1, end)));
        }
    }

    public Fields put(String name, long number) {
        return number == 0 ? this : put(name, Long.toString(number));
    }

    public Fields put(String name, String text) {
        if (!text.isEmpty()) {
            values.put(name, text);
        }
        return this;
    }

    /** Puts each number, even 0, under the prefix and its own name. */
    public Fields putAll(String prefix, Map<String, Long> numbers) {
        numbers.forEach((name, number) -> values.put(prefix + name, number.toString()));
        return this;
    }

    /** Takes the names {@code d}, {@code c} and {@code a}. */
    Fields put(Rollover rollover) {
        return put("d", rollover.lapsedDaily()).put("c", rollover.lapsedCycle()).put("a", rollover.allowance());
    }

    public long number(String name) {
        String value = values.get(name);
        return value == null ? 0 : Long.parseLong(value);
    }

    public String get(String name, String ifAbsent) {
        return values.getOrDefault(name, ifAbsent);
    }

    /** The numbers whose names start with the prefix, in order and without it. */
    public Map<String, Long> numbers(String prefix) {
        Map<String, Long> found = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), Long.valueOf(value));
            }
        });
        return found;
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    Rollover rollover() {
        return new Rollover(number("d"), number("c"), number("a"));
    }

    Fields remove(Predicate<String> names) {
        values.keySet().removeIf(names);
        return this;
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        values.forEach((name, value) -> text.append(text.isEmpty() ? "" : "&")
                .append(encode(name))
                .append('=')
                .append(encode(value)));
        return text.toString();
    }

    /** Escapes only what {@link URLDecoder} or the syntax would take for its own, so that the rest can be read. */
    private static String encode(String text) {
        return text.replace("%", "%25").replace("+", "%2B").replace("&", "%26").replace("=", "%3D");
    }

    private static String decode(String text) {
        return text.indexOf('%') < 0 && text.indexOf('+') < 0 ? text : URLDecoder.decode(text, StandardCharsets.UTF_8);
    }
}

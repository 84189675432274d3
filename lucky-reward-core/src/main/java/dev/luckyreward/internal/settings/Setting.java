package dev.luckyreward.internal.settings;

import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One setting of a {@link Part}.
 *
 * @param keys its key in a file or a sheet. A reward has one for each of its parts, and one that is only stored has none
 * @param storedName its name under that of its owner, or null if it is not stored
 * @param storedIfUnused what is stored when it is not used; null for nothing
 * @param words what messages call it, and after a colon whatever more an editor should show
 */
public record Setting(
        List<String> keys,
        @Nullable String storedName,
        @Nullable Object storedIfUnused,
        Type<?> type,
        Part.Getter<Object, Object> getter,
        BinaryOperator<Object> setter,
        String words) {
    public String key() {
        return keys.get(0);
    }

    public String noun() {
        int colon = words.indexOf(':');
        return colon < 0 ? words : words.substring(0, colon);
    }

    /** Its value, or null if it is not used. */
    public @Nullable Object get(Object owner) {
        Object value = getter.get(owner);
        boolean unused = value == null
                || value.equals(false)
                || value.equals(storedIfUnused)
                || (value instanceof List<?> list && list.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
        return unused ? null : value;
    }

    /** Its value as a list, of which a lone value is the one item. */
    public List<?> items(Object owner) {
        Object value = get(owner);
        return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
    }
}

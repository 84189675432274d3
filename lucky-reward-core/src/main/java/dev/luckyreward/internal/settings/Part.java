package dev.luckyreward.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that has settings, such as a prize. One is made by applying its settings to a blank, in their order.
 *
 * @param <O> what has the settings
 * @param <B> what they are applied to: the same, or its builder
 * @param title what it is, such as "a prize"
 * @param id what makes it the same one in two versions
 * @param name what messages call one, such as "prize 'gold'"
 * @param required lists of keys, of each of which a file must give exactly one
 */
public record Part<O, B>(
        String title,
        Supplier<B> blank,
        Function<O, String> id,
        Function<O, String> name,
        List<List<String>> required,
        List<Setting> settings,
        List<String> keys) {
    /** Reads a setting. It is not used if this gives null, false or an empty collection. */
    public interface Getter<O, V> {
        @Nullable
        V get(O owner);
    }

    Part(String title, Supplier<B> blank, Function<O, String> id, Function<O, String> name) {
        this(title, blank, id, name, List.of(), List.of(), List.of());
    }

    /** Declares a setting. Several keys are separated by spaces, and one with no key is only stored. */
    @SuppressWarnings("unchecked")
    <V> Part<O, B> add(String key, Type<V> type, Getter<O, V> get, BiFunction<B, V, B> set, String words) {
        List<String> own = key.isEmpty() ? List.of() : List.of(key.split(" ", -1));
        Setting setting = new Setting(
                own,
                key,
                null,
                type,
                owner -> get.get((O) owner),
                (draft, value) -> set.apply((B) draft, type.cast(value)),
                words);
        return new Part<>(title, blank, id, name, required, plus(settings, List.of(setting)), plus(keys, own));
    }

    Part<O, B> flag(String key, Predicate<O> get, UnaryOperator<B> set, String words) {
        return add(key, Type.FLAG, get::test, (draft, on) -> on ? set.apply(draft) : draft, words);
    }

    /** Stores the last setting under another name than its key or, with null, not at all. */
    Part<O, B> storedAs(@Nullable String storedName) {
        return storedAs(storedName, null);
    }

    /** For the few settings that have always been stored, whether used or not. No new one may be. */
    Part<O, B> storedAs(@Nullable String storedName, @Nullable Object ifUnused) {
        List<Setting> all = new ArrayList<>(settings);
        Setting last = all.remove(all.size() - 1);
        all.add(new Setting(
                last.keys(), storedName, ifUnused, last.type(), last.getter(), last.setter(), last.words()));
        return new Part<>(title, blank, id, name, required, List.copyOf(all), keys);
    }

    Part<O, B> needs(String... oneOf) {
        return new Part<>(title, blank, id, name, plus(required, List.of(List.of(oneOf))), settings, keys);
    }

    /** The settings that a designer sees. */
    public List<Setting> written() {
        return settings.stream().filter(setting -> !setting.keys().isEmpty()).toList();
    }

    /** The keys of its settings of these kinds. */
    public List<String> keysOf(Type.Kind... kinds) {
        return settings.stream()
                .filter(setting -> List.of(kinds).contains(setting.type().kind()))
                .flatMap(setting -> setting.keys().stream())
                .toList();
    }

    /** Whether it is a wheel or the chest. */
    public boolean isTable() {
        return keys.contains("tiers");
    }

    @SuppressWarnings("unchecked")
    String idOf(Object owner) {
        return id.apply((O) owner);
    }

    @SuppressWarnings("unchecked")
    public String nameOf(Object owner) {
        return name.apply((O) owner);
    }

    private static <T> List<T> plus(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}

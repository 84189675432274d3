package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.SetupException;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.ConnectionException;

/** An object of ShardingSphere, whose public methods are called by name since it is no dependency of this library. */
record Reflected(Object value) {
    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            return Stream.of(type.getMethods()).collect(Collectors.groupingBy(Method::getName));
        }
    };

    /** One of ShardingSphere's classes, by its name below {@code org.apache.shardingsphere}. */
    static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("org.apache.shardingsphere." + name);
    }

    /** Calls the constructor that takes these arguments. */
    static Reflected create(Class<?> type, Object... arguments) throws ReflectiveOperationException {
        return new Reflected(Stream.of(type.getConstructors())
                .filter(candidate -> takes(candidate, arguments))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(type.getName()))
                .newInstance(arguments));
    }

    /** Calls the method that takes these arguments. Empty if it returns null or nothing. */
    Optional<Reflected> find(String name, Object... arguments) {
        Method method = METHODS.get(value.getClass()).getOrDefault(name, List.of()).stream()
                .filter(candidate -> takes(candidate, arguments))
                .findFirst()
                .orElseThrow(() -> new SetupException(value.getClass().getName() + " has no method " + name));
        try {
            return Optional.ofNullable(method.invoke(value, arguments)).map(Reflected::new);
        } catch (InvocationTargetException e) {
            throw new ConnectionException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new SetupException("ShardingSphere does not let " + name + " be called", e);
        }
    }

    Reflected call(String name, Object... arguments) {
        return find(name, arguments).orElseThrow(() -> new SetupException("ShardingSphere gave nothing for " + name));
    }

    /** The elements of a collection. */
    List<Reflected> elements() {
        return ((Collection<?>) value).stream().map(Reflected::new).toList();
    }

    /** Empties a collection. */
    void clear() {
        ((Collection<?>) value).clear();
    }

    /** The value for a key of a map. */
    Reflected get(Object key) {
        return new Reflected(Objects.requireNonNull(((Map<?, ?>) value).get(key)));
    }

    String text() {
        return value.toString();
    }

    private static boolean takes(Executable method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        return types.length == arguments.length
                && IntStream.range(0, types.length)
                        .allMatch(i -> types[i].isPrimitive() || types[i].isInstance(arguments[i]));
    }
}

package dev.luckyreward.jdbi.internal.dialect;

import java.util.Map;

/**
 * A statement that sets up a connection or a transaction.
 *
 * @param sql its text
 * @param arguments its named arguments, whose names no other statement uses
 */
public record SetUpStatement(String sql, Map<String, Object> arguments) {
    static SetUpStatement of(String sql) {
        return new SetUpStatement(sql, Map.of());
    }
}

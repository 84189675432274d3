package dev.luckyreward.jdbi;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A statement with its positional arguments. Only constants are ever joined into the text. */
record Sql(String text, List<Object> arguments) {

    static Sql of(String text, Object... arguments) {
        return new Sql(text, List.of(arguments));
    }

    /** Several statements as one, for a driver that sends them in one round trip. */
    static Sql join(List<Sql> statements) {
        List<Object> arguments = new ArrayList<>();
        statements.forEach(statement -> arguments.addAll(statement.arguments));
        return new Sql(String.join("; ", statements.stream().map(Sql::text).toList()), arguments);
    }

    /** A list such as {@code (?,?,?)}. */
    static String marks(int count) {
        return "(" + String.join(",", Collections.nCopies(count, "?")) + ")";
    }

    void bind(PreparedStatement statement) throws SQLException {
        int index = 1;
        for (Object argument : arguments) {
            if (argument instanceof Long number) {
                statement.setLong(index++, number);
            } else if (argument instanceof String string) {
                statement.setString(index++, string);
            } else {
                statement.setObject(index++, argument);
            }
        }
    }
}

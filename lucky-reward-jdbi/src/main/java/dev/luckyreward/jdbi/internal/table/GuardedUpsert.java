package dev.luckyreward.jdbi.internal.table;

import java.util.List;

/**
 * A write that inserts rows, or updates those that exist, and that fails unless each updated row's counter goes up by
 * exactly one. So a change commits only over the row that it was decided on, even if a lock was ignored.
 *
 * @param table the table
 * @param counter the column that counts the row's writes
 * @param updated the other columns that an update sets
 */
public record GuardedUpsert<T>(Table<T> table, String counter, List<String> updated) {

    /** Sets every column that the library knows, guarded by the revision. */
    static <T> GuardedUpsert<Revised<T>> byRevision(Table<Revised<T>> table) {
        List<String> updated = table.columns().stream()
                .map(Table.Column::name)
                .filter(name -> !table.key().contains(name) && !name.equals(Revised.COLUMN))
                .toList();
        return new GuardedUpsert<>(table, Revised.COLUMN, updated);
    }
}

package dev.luckyreward.jdbi.internal.table;

/**
 * A value with the revision of its row, which goes up by one with every write, even of the same values.
 *
 * @param value what the row holds
 * @param revision how often the row has been written since it was inserted
 * @param unknown the {@link Fields} that a later release wrote in the row, and that the next write must keep
 */
public record Revised<T>(T value, long revision, String unknown) {
    static final String COLUMN = "revision";

    public Revised(T value, long revision) {
        this(value, revision, "");
    }

    /** Stands for a row that does not exist. What follows it has revision 0, and so can replace no stored row. */
    public static <T> Revised<T> absent(T blank) {
        return new Revised<>(blank, -1);
    }

    public boolean isAbsent() {
        return revision < 0;
    }

    /** The row that may replace this one, and no other. */
    public Revised<T> followedBy(T next) {
        return new Revised<>(next, revision + 1, unknown);
    }
}

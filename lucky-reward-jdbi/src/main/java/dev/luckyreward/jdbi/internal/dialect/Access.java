package dev.luckyreward.jdbi.internal.dialect;

/** What a connection is borrowed for. */
public enum Access {
    /** One query, which sees only committed rows. */
    QUERY,
    /** Queries that all see one moment. */
    SNAPSHOT,
    /** Any number of transactions that write. */
    WRITE
}

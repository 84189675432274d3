package dev.luckyreward.jdbi.internal.dialect;

/** What an error means for the transaction that met it. */
public enum ErrorKind {
    /** Another transaction won a race or a deadlock. */
    CONFLICT,
    /** The server ended a statement that had waited too long, for a lock as a rule. */
    TIMEOUT,
    /** The connection leads to a server that cannot write, as the former primary after a failover. */
    READ_ONLY,
    /** The schema is not there. */
    NO_TABLE,
    /** Anything else. */
    OTHER;

    /** Whether the same work may well succeed if it is tried again. */
    public boolean isTransient() {
        return this == CONFLICT || this == TIMEOUT || this == READ_ONLY;
    }
}

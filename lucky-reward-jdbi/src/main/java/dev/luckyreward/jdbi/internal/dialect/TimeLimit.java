package dev.luckyreward.jdbi.internal.dialect;

import java.time.Duration;

/**
 * How long one statement may take. The server is told to end it first, and the client waits a little longer. A client
 * that gave up first would leave its connection waiting on the server, and the pool would open another beside it.
 *
 * @param serverMillis when the server ends the statement
 */
public record TimeLimit(long serverMillis) {
    /** How long a write waits for a lock. MySQL takes no less. */
    static final int LOCK_WAIT_SECONDS = 1;

    /** After how long a silence the server ends a write, so that a frozen or cut-off node frees its rows. */
    static final int IDLE_SECONDS = 2;

    /** A limit leaves room for one wait for a lock, which then ends with an error of its own. */
    private static final long SHORTEST_MILLIS = LOCK_WAIT_SECONDS * 1_000 + 150;

    /** Time for the server's error to arrive. */
    private static final long REPLY_MILLIS = 250;

    public TimeLimit {
        serverMillis = Math.min(Math.max(serverMillis, SHORTEST_MILLIS), Integer.MAX_VALUE - REPLY_MILLIS);
    }

    /** Lets a statement use all of this time. It is rounded up, since MySQL counts a wait for a table in seconds. */
    public static TimeLimit atLeast(Duration time) {
        return new TimeLimit(time.plusMillis(999).toSeconds() * 1_000);
    }

    /**
     * For a batch of writes whose first caller has this much time left. The client stops waiting after half of it, so
     * that the other half remains for finding out about a commit that got no reply. It is rounded down to a quarter of
     * a second, since the limit is part of a statement's text.
     */
    public static TimeLimit forBatch(Duration timeLeft) {
        return new TimeLimit((timeLeft.toMillis() / 2 - REPLY_MILLIS) / 250 * 250);
    }

    /** How long the server may be silent before the client drops the connection. */
    public int clientMillis() {
        return (int) (serverMillis + REPLY_MILLIS);
    }
}

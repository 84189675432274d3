package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Deadline;
import java.time.Duration;

/** Which schemas this release can serve on: its own, and every later one that does not say that it needs a newer node. */
public final class SchemaVersion {
    /** The version of this release's schema. */
    public static final int KNOWN = 3;

    /** An expression for the version that the schema needs a node to know. */
    public static final String NEEDED = "(SELECT MAX(needs_version) FROM lucky_reward_schema)";

    private static final Duration TRUSTED_FOR = Duration.ofMillis(500);

    private volatile Deadline trusted = Deadline.after(Duration.ZERO);

    /** Asks the database, unless it has just said yes. Play needs no such query, since each read of a campaign asks. */
    void requireRecently(Session session) {
        if (trusted.hasPassed()) {
            Deadline next = Deadline.after(TRUSTED_FOR);
            require(session);
            trusted = next;
        }
    }

    /** Asks the database. */
    public static void require(Session session) {
        require(session.query("SELECT " + NEEDED).mapTo(int.class).one());
    }

    /** Takes the value of {@link #NEEDED}. The fault is one that a client may retry, since another node can serve it. */
    public static void require(int needed) {
        if (needed > KNOWN) {
            throw new UnavailableException(
                    "Nothing was written: the lucky-reward schema needs a release that knows its version " + needed
                            + ", and this node's knows version " + KNOWN + ". Upgrade this node");
        }
    }
}

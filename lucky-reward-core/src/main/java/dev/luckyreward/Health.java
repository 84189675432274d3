package dev.luckyreward;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Whether this node could serve a spin just now.
 *
 * @param problems each part that is wrong, with the cause, in words for an operator and not for a player
 */
public record Health(Map<Part, String> problems) {
    /** What a spin needs. */
    public enum Part {
        /** The database, or one shard of it, does not answer or cannot be written. The clock is then not judged. */
        DATABASE,
        /** The lock cannot be taken or released. Grants, reads and payouts go on. */
        LOCK,
        /** This node's clock is over a minute from the database's. */
        CLOCK,
        /** The tables are missing or older, or need a newer node. */
        SCHEMA
    }

    /** Copies the problems. */
    public Health {
        problems = Collections.unmodifiableMap(new TreeMap<>(problems));
    }

    /** Whether nothing is wrong. */
    public boolean isUp() {
        return problems.isEmpty();
    }
}

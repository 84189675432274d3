package dev.luckyreward.internal.rules;

import java.util.List;

/**
 * The name of one count that is kept for a player. It goes by a rule's name or a prize's id, so it outlives a version.
 *
 * @param of the rule, prize or reason that is counted; empty for a kind that has only one count
 */
public record Counter(Kind kind, String of) {
    public static final Counter SPINS_MADE = new Counter(Kind.SPINS_MADE, "");
    static final Counter REFILL_SPENT = new Counter(Kind.REFILL, "spent");
    static final Counter REFILL_SINCE = new Counter(Kind.REFILL, "since");

    /** Each kind's prefix is stored, and so is fixed for good. */
    public enum Kind {
        /** Spins since a pity rule's count last restarted. */
        MISSES("p:"),
        /** The same for a rule that counts within one call. It is in records, and never in the player's row. */
        MISSES_IN_CALL("n:"),
        /** 1 if a pity rule's next win is a featured prize. */
        FEATURED_NEXT("f:"),
        /** Copies of a prize that have left a box. */
        COPIES_WON("b:"),
        /** Spins in this cycle, for stages and milestones. */
        SPINS_MADE("s:"),
        /** Wins of a prize, for its cap per player. */
        WINS("w:"),
        /** Wins of a prize, for its cap per day. */
        WINS_TODAY("d:"),
        /** Wins of a prize, for its cap per cycle. */
        WINS_THIS_CYCLE("c:"),
        /** Grants with one reason, for a grant cap. */
        GRANTS("g:"),
        /** Free spins that have yet to come back, and since which millisecond. */
        REFILL("r:"),
        /** How schema version 1 counted misses: by prize. */
        MISSES_BY_PRIZE("m:");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    static Counter parse(String stored) {
        for (Kind kind : KINDS) {
            if (stored.startsWith(kind.prefix)) {
                return new Counter(kind, stored.substring(kind.prefix.length()));
            }
        }
        throw new IllegalArgumentException("The stored count '" + stored + "' is of no known kind");
    }

    /** The name under which it is stored. */
    public String storedName() {
        return kind.prefix + of;
    }
}

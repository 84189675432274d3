package dev.luckyreward.faults;

import java.util.List;

/**
 * One call of a game server, as its journal has it.
 *
 * @param source unique in the scenario: the source of a chest or a spin, and the key of a grant
 * @param count how many spins it asked for, or granted
 * @param details the wins as {@link #win} writes them, the ids in doubt, or what was thrown
 */
record Attempt(String source, Kind kind, long uid, int count, Outcome outcome, long millis, List<String> details) {
    enum Kind {
        CHEST,
        SPIN,
        GRANT
    }

    enum Outcome {
        /** It is under way, or its process was killed. */
        UNFINISHED,
        WON,
        GRANTED,
        REFUSED,
        NOTHING_WRITTEN,
        UNKNOWN,
        /** It threw something that the library does not document. */
        CRASHED
    }

    static String win(String spinId, String prizeId, long amount) {
        return spinId + " " + prizeId + " " + amount;
    }

    boolean isFault() {
        return outcome == Outcome.NOTHING_WRITTEN || outcome == Outcome.UNKNOWN;
    }

    boolean is(Outcome expected) {
        return outcome == expected;
    }
}

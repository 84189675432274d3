package dev.luckyreward.faults;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damage that a {@link Proxy} does to one commit: the first that carries enough calls of a kind. */
final class Trap {
    enum Damage {
        /** Both ends see the connection close, and the server never gets the commit. */
        CUT_BEFORE_COMMIT,
        /** The server never gets the commit, and neither end hears anything again. */
        SILENCE_BEFORE_COMMIT,
        /** The same, but the server gets all that comes before the word COMMIT, and waits for the rest of a message. */
        SILENCE_MID_MESSAGE,
        /** The server commits, and the connection closes in place of the reply. */
        CUT_BEFORE_REPLY,
        /** The server commits, and neither end hears anything again. */
        SILENCE_BEFORE_REPLY,
        /** The client is cut off, and the server gets the commit only after the client has begun to look for it. */
        CUT_WITH_COMMIT_HELD,
        /** The client is cut off as soon as the commit is on its way. */
        CUT_WITH_COMMIT_RUNNING;

        boolean losesTheCommit() {
            return this == CUT_BEFORE_COMMIT || this == SILENCE_BEFORE_COMMIT || this == SILENCE_MID_MESSAGE;
        }
    }

    final Damage damage;
    /** Opens when the client, after the trap has sprung, reads players on another connection. */
    final CountDownLatch looked = new CountDownLatch(1);

    private final Pattern source;
    private final int atLeast;
    private volatile List<String> caught = List.of();
    private volatile boolean answered;
    private volatile boolean lookedInFlight;

    Trap(Damage damage, String sourcePrefix, int atLeast) {
        this(damage, idAfter(sourcePrefix), atLeast);
    }

    static Pattern idAfter(String prefix) {
        return Pattern.compile(prefix + "[0-9a-f-]{36}");
    }

    Trap(Damage damage, Pattern source, int atLeast) {
        this.damage = damage;
        this.source = source;
        this.atLeast = atLeast;
    }

    /** The sources of the calls in the commit that it caught. Empty until then. */
    List<String> caught() {
        return caught;
    }

    /** Whether the server has answered that commit. */
    boolean wasAnswered() {
        return answered;
    }

    /** Whether the client looked for that commit before the server had answered it. */
    boolean wasLookedForInFlight() {
        return lookedInFlight;
    }

    synchronized boolean springsOn(CharSequence transaction) {
        if (!caught.isEmpty()) {
            return false;
        }
        List<String> sources = source.matcher(transaction)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        if (sources.size() >= atLeast) {
            caught = sources;
        }
        return !caught.isEmpty();
    }

    void clientSent(String text) {
        if (!caught.isEmpty() && !answered && text.contains("FROM lucky_reward_player")) {
            lookedInFlight = true;
            looked.countDown();
        }
    }

    void serverAnswered() {
        answered = true;
    }
}

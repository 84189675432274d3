package dev.luckyreward;

import dev.luckyreward.internal.StoredText;

/**
 * Spins that the host gives a player.
 *
 * @param key the host's own id for it, such as an order id: 1 to 200 characters, compared exactly, used once for good
 * @param spins from 1 to {@link #MAX_SPINS}
 * @param isKept whether the spins never lapse, instead of lapsing with their cycle
 * @param reason up to 64 characters for the timeline and for grant caps; may be empty
 */
public record Grant(String key, long spins, boolean isKept, String reason) {
    /** The most spins in one grant. */
    public static final long MAX_SPINS = 1_000_000_000;

    /** Prefer {@link #kept} and {@link #forCycle}. */
    public Grant {
        StoredText.checkKey(key);
        StoredText.check("reason", reason, 64);
        if (spins < 1 || spins > MAX_SPINS) {
            throw new IllegalArgumentException("spins must be from 1 to " + MAX_SPINS + ", not " + spins);
        }
    }

    /** Spins that never lapse, for a purchase or a compensation. */
    public static Grant kept(String key, long spins) {
        return new Grant(key, spins, true, "");
    }

    /** Spins for the cycle being played, or else for the next one that the player opens. */
    public static Grant forCycle(String key, long spins) {
        return new Grant(key, spins, false, "");
    }

    /** This grant, with a reason. */
    public Grant reason(String reason) {
        return new Grant(key, spins, isKept, reason);
    }
}

package dev.luckyreward.books;

import dev.luckyreward.Grant;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A player's standing in the service that this library replaces. Start from {@link #withKeptSpins}.
 *
 * @param keptSpins spins that never lapse
 * @param cycle the player's latest cycle, or null if no chest was ever opened
 * @param allowance the latest daily allowance received, or null if there was none
 */
public record PlayerImport(
        long keptSpins,
        @Nullable OpenedCycle cycle,
        @Nullable Allowance allowance) {

    /**
     * A cycle whose chest was opened.
     *
     * @param cycleId its id, from 1; a calendar cycle takes its id from {@code openedAt} instead
     * @param openedAt when the chest was opened, from which its end follows
     * @param myAmount the progress made; at or over the target, the reward counts as already paid
     * @param spins the cycle spins left
     */
    public record OpenedCycle(long cycleId, Instant openedAt, long myAmount, long spins) {
        /** Refuses figures that are negative or could overflow. */
        public OpenedCycle {
            check("cycleId", cycleId, 1, Long.MAX_VALUE / 2);
            Objects.requireNonNull(openedAt, "openedAt");
            check("myAmount", myAmount, 0, Long.MAX_VALUE / 2);
            check("cycle spins", spins, 0, Grant.MAX_SPINS);
        }
    }

    /**
     * A daily allowance. If it is today's, the player gets no second one today.
     *
     * @param receivedAt any instant in the day that it was given for
     * @param left how much of it is unspent
     */
    public record Allowance(Instant receivedAt, long left) {
        /** Refuses figures that are negative or could overflow. */
        public Allowance {
            Objects.requireNonNull(receivedAt, "receivedAt");
            check("the allowance left", left, 0, Grant.MAX_SPINS);
        }
    }

    /** Refuses figures that are negative or could overflow. */
    public PlayerImport {
        check("kept spins", keptSpins, 0, Grant.MAX_SPINS);
    }

    /** A player with this many kept spins, which may be 0. */
    public static PlayerImport withKeptSpins(long spins) {
        return new PlayerImport(spins, null, null);
    }

    /** This player, having opened a chest. */
    public PlayerImport cycle(long cycleId, Instant openedAt, long myAmount, long spins) {
        return new PlayerImport(keptSpins, new OpenedCycle(cycleId, openedAt, myAmount, spins), allowance);
    }

    /** This player, having received a daily allowance. */
    public PlayerImport allowance(Instant receivedAt, long left) {
        return new PlayerImport(keptSpins, cycle, new Allowance(receivedAt, left));
    }

    private static void check(String what, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", not " + value);
        }
    }
}

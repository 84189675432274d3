package dev.luckyreward.books;

import dev.luckyreward.Grant;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A player's standing in the service that this library replaces. Start from {@link #withKeptSpins}.
 *
 * @param keptSpins spins that never lapse
 * @param cycle the player's latest cycle, or null if no chest was ever opened
 * @param allowance the free spins, daily or refilling; null for those of a new player
 * @param counts by the names that {@code Operator.counts} gives
 */
public record PlayerImport(
        long keptSpins,
        @Nullable OpenedCycle cycle,
        @Nullable Allowance allowance,
        Map<String, Long> counts) {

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
     * Free spins. If a daily allowance is today's, the player gets no second one today. Refilling spins come back from
     * {@code receivedAt} on, and any above the maximum are kept.
     *
     * @param receivedAt any instant in the day that they were given for; or when the wait for the next refill began
     * @param left how many are unspent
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
        counts = Map.copyOf(counts);
        counts.forEach((name, count) -> check(name, count, 0, Grant.MAX_SPINS));
    }

    /** A player with this many kept spins, which may be 0. */
    public static PlayerImport withKeptSpins(long spins) {
        return new PlayerImport(spins, null, null, Map.of());
    }

    /** This player, having opened a chest. */
    public PlayerImport cycle(long cycleId, Instant openedAt, long myAmount, long spins) {
        return new PlayerImport(keptSpins, new OpenedCycle(cycleId, openedAt, myAmount, spins), allowance, counts);
    }

    /** This player, with these daily or refilling spins. */
    public PlayerImport allowance(Instant receivedAt, long left) {
        return new PlayerImport(keptSpins, cycle, new Allowance(receivedAt, left), counts);
    }

    /** This player, having spun so often since last winning a pity rule's prizes. An unnamed rule is {@code pity}. */
    public PlayerImport pity(String rule, long misses) {
        return count("pity:" + rule, misses);
    }

    /** This player, whose last so many wins of a pity rule's prizes were not featured: 1 after a lost 50/50. */
    public PlayerImport featuredMisses(String rule, long misses) {
        return count("featured_misses:" + rule, misses);
    }

    /** This player, having won a prize so often in all. A cap per player counts them, also one that comes later. */
    public PlayerImport wins(String prizeId, long wins) {
        return count("wins:" + prizeId, wins);
    }

    /** This player, having drawn so many copies of a prize since its box was full. An unnamed box has the empty name. */
    public PlayerImport copiesWon(String box, String prizeId, long copies) {
        return count("copies_won:" + box + "/" + prizeId, copies);
    }

    /** This player, having made so many spins in the cycle. The milestones up to there count as already paid. */
    public PlayerImport spinsMade(long spins) {
        return count("spins_made", spins);
    }

    /** This player, with any count that {@code Operator.counts} names, such as {@code wins_today:phone}. */
    public PlayerImport count(String name, long value) {
        Map<String, Long> more = new HashMap<>(counts);
        more.put(name, value);
        return new PlayerImport(keptSpins, cycle, allowance, more);
    }

    private static void check(String what, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", not " + value);
        }
    }
}

package dev.luckyreward.port;

import dev.luckyreward.campaign.Target;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One player in one campaign, as of the last write. An adapter stores it and gives it back equal. Instants in all port
 * types are whole milliseconds.
 *
 * @param uid the player
 * @param sequence how many records and ledger entries the player has, purged ones included
 * @param seenAt the latest instant of any write, below which no node's clock can take the player
 * @param day the id of the latest day whose allowance was given
 * @param spins the spins held
 * @param cycle the latest cycle
 * @param counters misses for pity, wins for caps and grants for grant caps, by names that core makes
 * @param importHash identifies the data that was imported; empty if none was
 * @param erased whether this is only a tombstone
 */
public record PlayerState(
        long uid,
        long sequence,
        Instant seenAt,
        long day,
        Spins spins,
        CurrentCycle cycle,
        Map<String, Long> counters,
        String importHash,
        boolean erased) {

    /** What the name of a count starts with if it stands for a purchase that is under way. */
    public static final String OPEN_ORDER = "$:";

    /** Copies the map. */
    public PlayerState {
        counters = Map.copyOf(counters);
    }

    /** A player of whom nothing is stored. */
    public static PlayerState blank(long uid) {
        return empty(uid, false);
    }

    /** All that stays of an erased player. */
    public static PlayerState tombstone(long uid) {
        return empty(uid, true);
    }

    /** What replaces this player at an erasure: a tombstone, with the open orders that are still to be refunded. */
    public PlayerState asErased() {
        Map<String, Long> orders = new HashMap<>(counters);
        orders.keySet().removeIf(name -> !name.startsWith(OPEN_ORDER));
        return tombstone(uid).withCounters(orders);
    }

    /** The same player at another step of the history. */
    public PlayerState withSequence(long other) {
        return new PlayerState(uid, other, seenAt, day, spins, cycle, counters, importHash, erased);
    }

    /** The same player with other counts. */
    public PlayerState withCounters(Map<String, Long> other) {
        return new PlayerState(uid, sequence, seenAt, day, spins, cycle, other, importHash, erased);
    }

    private static PlayerState empty(long uid, boolean erased) {
        CurrentCycle none = new CurrentCycle(0, Phase.NO_CHEST, Instant.EPOCH, 0, null);
        return new PlayerState(uid, 0, Instant.EPOCH, 0, new Spins(0, 0, 0, 0, 0, 0), none, Map.of(), "", erased);
    }

    /**
     * The spins held, by kind. The two running totals place each grant in its kind's queue, which tells a refund how
     * much of the grant is left without a spin ever having to touch a grant.
     *
     * @param daily what is left of the day's allowance
     * @param cycle spins that lapse with the cycle
     * @param waiting cycle spins that wait for the next chest
     * @param kept spins that never lapse
     * @param cycleReceived all cycle spins ever received
     * @param keptReceived all kept spins ever received
     */
    public record Spins(long daily, long cycle, long waiting, long kept, long cycleReceived, long keptReceived) {
        /** All spins held. */
        public long held() {
            return daily + cycle + waiting + kept;
        }
    }

    /**
     * The player's latest cycle.
     *
     * @param cycleId its id; 0 before the first
     * @param phase how far it has come
     * @param endsAt the end that it opened with
     * @param myAmount the progress in it
     * @param target the target that it opened with
     */
    public record CurrentCycle(
            long cycleId,
            Phase phase,
            Instant endsAt,
            long myAmount,
            @Nullable Target target) {}

    /** How far a cycle has come. */
    public enum Phase {
        /** No cycle is running. */
        NO_CHEST,
        /** The chest is open and the wheel can be spun. */
        PLAYING,
        /** The target was reached. */
        COMPLETE
    }
}

package dev.luckyreward.books;

import java.util.List;
import java.util.Map;

/**
 * The books of a campaign, added up from the stored rows. Erased players count in the totals.
 *
 * @param players how many players were checked
 * @param spins where the spins went
 * @param assets where each won asset is
 * @param payments what purchases have moved in the wallet, by asset
 * @param heldStock by prize id, the stock that is taken with no win stored. Only shards can have any: the win is on its
 *     way, or a fault has lost it and the stock will return. It is no discrepancy
 * @param discrepancies every problem found: by player, then by stock, then by version, then lost payouts
 */
public record Reconciliation(
        long players,
        Spins spins,
        Map<String, Asset> assets,
        Map<String, Payments> payments,
        Map<String, Long> heldStock,
        List<Discrepancy> discrepancies) {

    /** Copies the collections. */
    public Reconciliation {
        assets = Map.copyOf(assets);
        payments = Map.copyOf(payments);
        heldStock = Map.copyOf(heldStock);
        discrepancies = List.copyOf(discrepancies);
    }

    /** Whether nothing is off. */
    public boolean balanced() {
        return discrepancies.isEmpty();
    }

    /**
     * In balanced books the first figure is the sum of the others.
     *
     * @param granted allowances, grants, imports and spins won
     * @param spent spins spent on the wheel
     * @param lapsed spins booked as lapsed
     * @param revoked spins taken back
     * @param available spins held, including those whose lapse is not yet booked
     */
    public record Spins(long granted, long spent, long lapsed, long revoked, long available) {
        /** No spins at all. */
        public static final Spins NONE = new Spins(0, 0, 0, 0, 0);

        /** The sum of both. */
        public Spins plus(Spins other) {
            return new Spins(
                    Math.addExact(granted, other.granted),
                    Math.addExact(spent, other.spent),
                    Math.addExact(lapsed, other.lapsed),
                    Math.addExact(revoked, other.revoked),
                    Math.addExact(available, other.available));
        }
    }

    /**
     * In balanced books the first figure is the sum of the others.
     *
     * @param won the amount in spin records
     * @param paid the amount in payouts that were delivered
     * @param pending the amount in payouts that wait
     * @param parked the amount in payouts that wait for an operator
     * @param cancelled the amount in payouts that an operator cancelled
     */
    public record Asset(long won, long paid, long pending, long parked, long cancelled) {
        /** The sum of both. */
        public Asset plus(Asset other) {
            return new Asset(
                    Math.addExact(won, other.won),
                    Math.addExact(paid, other.paid),
                    Math.addExact(pending, other.pending),
                    Math.addExact(parked, other.parked),
                    Math.addExact(cancelled, other.cancelled));
        }
    }

    /**
     * A player, a stock or a version that is off, or payouts that were lost.
     *
     * @param uid the player; 0 for a stock, a version or lost payouts
     * @param prizeId the stocked prize; otherwise empty
     * @param problem what does not add up, with the figures
     */
    public record Discrepancy(long uid, String prizeId, String problem) {}
}

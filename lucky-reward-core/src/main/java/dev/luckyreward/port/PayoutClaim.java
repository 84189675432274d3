package dev.luckyreward.port;

import dev.luckyreward.payout.Payout;
import java.time.Instant;

/**
 * A dispatcher's hold on one payout. Settling it unchanged gives the payout back as it was found.
 *
 * @param payout from a claim, the payout as it was before; to settle, as it is to be stored
 * @param leaseEnd the due time that is stored while the hold lasts, by which the store knows this hold from a later one
 * @param unsettledClaims how many claims of it have ended with no outcome, as when a process dies; found and stored
 *     like the payout
 */
public record PayoutClaim(Payout payout, Instant leaseEnd, int unsettledClaims) {
    /** A new payout that is due after it was won starts out claimed, by a dispatcher of the node that won it. */
    public static int unsettledAtFirst(Payout added) {
        return added.dueAt().isAfter(added.wonAt()) ? 1 : 0;
    }
}

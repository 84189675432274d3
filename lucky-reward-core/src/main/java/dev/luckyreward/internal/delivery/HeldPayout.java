package dev.luckyreward.internal.delivery;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Deadline;
import dev.luckyreward.port.PayoutClaim;
import java.time.Instant;

/** A payout that this dispatcher has claimed, and whose outcome is not yet stored. */
final class HeldPayout {
    /** As it was before the claim. */
    final Payout payout;

    /** When it stops waiting for a slot. */
    final Deadline patience;

    private final int unsettledClaims;
    private volatile Instant leaseEnd;
    private volatile Deadline lease;
    private int batchLimit;
    private boolean batchFailed;

    /** One that has failed before goes to the handler alone, so that it takes no batch down with it. */
    HeldPayout(PayoutClaim claim, Deadline lease, Deadline patience, int batchSize) {
        this.payout = claim.payout();
        this.unsettledClaims = claim.unsettledClaims();
        this.leaseEnd = claim.leaseEnd();
        this.lease = lease;
        this.patience = patience;
        this.batchLimit = payout.attempts() > 0 || isSuspect() ? 1 : batchSize;
    }

    /** Whether an earlier claim stored no outcome, so that this payout may be what kills the process. */
    boolean isSuspect() {
        return unsettledClaims > 0;
    }

    /** The largest batch that it may be in. */
    int batchLimit() {
        return batchLimit;
    }

    void failedInBatchOf(int size) {
        batchLimit = (size + 1) / 2;
        batchFailed = true;
    }

    Deadline lease() {
        return lease;
    }

    void renewed(Instant end, Deadline time) {
        leaseEnd = end;
        lease = time;
    }

    /** As the handler sees it, with this attempt counted. */
    Payout attempted() {
        return payout.with(payout.state(), payout.attempts() + 1, leaseEnd, payout.lastError());
    }

    /** Keeps it claimed until the time. An attempt counts only against a payout that is alone with the handler. */
    PayoutClaim underWayUntil(Instant end, boolean alone) {
        int attempts = payout.attempts() + (alone ? 1 : 0);
        return new PayoutClaim(
                payout.with(payout.state(), attempts, end, payout.lastError()), leaseEnd, unsettledClaims + 1);
    }

    /** Gives it back untried. One from a batch that failed becomes suspect, or the same batch could form for ever. */
    PayoutClaim released() {
        return new PayoutClaim(payout, leaseEnd, unsettledClaims + (batchFailed ? 1 : 0));
    }

    PayoutClaim settledAs(Payout outcome) {
        return new PayoutClaim(outcome, leaseEnd, 0);
    }
}

package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A payout that this dispatcher has claimed, and whose outcome is not yet stored. */
final class HeldPayout {
    /** A batch holds one kind. A suspect's last claim stored no outcome, so it may be what hangs or kills a process. */
    enum Kind {
        SUSPECT,
        NEW,
        RETRY
    }

    /** A win that has waited this long for the handler is given back, since another node may have room. */
    static final Duration LONGEST_WAIT_OF_A_WIN = Duration.ofMillis(250);

    /** As it was before the claim. */
    final Payout payout;

    volatile Instant leaseEnd;

    private final int unsettledClaims;
    private @Nullable Deadline patience;
    private boolean batchFailed;
    private boolean tried;
    private @Nullable String error;

    HeldPayout(PayoutClaim claim) {
        this.payout = claim.payout();
        this.leaseEnd = claim.leaseEnd();
        this.unsettledClaims = claim.unsettledClaims();
    }

    /** One that this node has just won, and that no other node has had the chance to claim. */
    static HeldPayout won(PayoutClaim claim) {
        HeldPayout held = new HeldPayout(claim);
        held.patience = Deadline.after(LONGEST_WAIT_OF_A_WIN);
        return held;
    }

    boolean hasWaitedTooLong() {
        return patience != null && patience.hasPassed() && !batchFailed;
    }

    boolean isSuspect() {
        return unsettledClaims > 0;
    }

    Kind kind() {
        return isSuspect() ? Kind.SUSPECT : payout.attempts() == 0 ? Kind.NEW : Kind.RETRY;
    }

    boolean sharesBatchWith(HeldPayout other) {
        return !isSuspect() && kind() == other.kind() && (patience == null) == (other.patience == null);
    }

    boolean leaseEndsBy(Instant time) {
        return !leaseEnd.isAfter(time);
    }

    /** As the handler sees it, with this attempt counted. */
    Payout attempted() {
        return payout.with(payout.state(), payout.attempts() + 1, leaseEnd, payout.lastError());
    }

    /** Keeps it claimed. A suspect's attempt counts at once, so one that kills the process is parked in the end. */
    PayoutClaim underWayUntil(Instant end) {
        int attempts = payout.attempts() + (isSuspect() ? 1 : 0);
        return new PayoutClaim(
                payout.with(payout.state(), attempts, end, payout.lastError()), leaseEnd, unsettledClaims + 1);
    }

    void batchFailed() {
        batchFailed = true;
    }

    void tried(@Nullable String failure) {
        tried = true;
        error = failure;
    }

    boolean wasTried() {
        return tried;
    }

    /** One that is given back from a failed batch becomes suspect, or the same batch could form for ever. */
    PayoutClaim outcome(RetryPolicy retries, Instant now) {
        if (!tried) {
            return new PayoutClaim(payout, leaseEnd, unsettledClaims + (batchFailed ? 1 : 0));
        }
        Payout outcome = error == null
                ? payout.with(Payout.State.PAID, payout.attempts() + 1, now, "")
                : retries.failed(attempted(), error, now, ThreadLocalRandom.current());
        return new PayoutClaim(outcome, leaseEnd, 0);
    }
}

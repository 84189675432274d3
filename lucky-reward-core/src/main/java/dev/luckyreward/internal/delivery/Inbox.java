package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.internal.engine.PayoutWatch;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes this node's new payouts for a running dispatcher, but only as many as its handler can be expected to pay soon. */
final class Inbox implements PayoutWatch.Watcher {
    private final DeliverySettings settings;
    private final Deliveries deliveries;
    private final Duration round;
    private List<PayoutClaim> won = new ArrayList<>();
    private Instant leaseEnd = Instant.MIN;
    private @Nullable Deadline stuckAt;
    private boolean closed;

    Inbox(DeliverySettings settings, Deliveries deliveries, Duration round) {
        this.settings = settings;
        this.deliveries = deliveries;
        this.round = round;
    }

    @Override
    public void due(String campaignId, Instant dueAt) {
        deliveries.due(campaignId, dueAt);
    }

    /** The wins of a round share the end of their lease, so one statement settles them. */
    @Override
    public synchronized @Nullable Instant leaseFor(String campaignId, int payouts) {
        if (closed
                || settings.isClosed()
                || !settings.serves(campaignId)
                || deliveries.isFull(campaignId)
                || won.size() + payouts > Deliveries.LARGEST_CLAIM
                || (stuckAt != null && stuckAt.hasPassed())) {
            return null;
        }
        Instant latest = settings.node().now().plusMillis(settings.lease().toMillis());
        if (leaseEnd.isAfter(latest) || leaseEnd.isBefore(latest.minus(round))) {
            leaseEnd = latest;
        }
        return leaseEnd;
    }

    /** What may not have been won is given back, which does nothing to a payout that was never stored. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void take(List<PayoutClaim> claims, boolean committed) {
        if (!keep(claims, committed)) {
            CompletableFuture.completedFuture(Call.within(settings.node().deadline()))
                    .thenCompose(call -> settings.node().repository().payouts().settle(claims, call));
        }
    }

    private synchronized boolean keep(List<PayoutClaim> claims, boolean committed) {
        if (closed) {
            return false;
        }
        if (!committed) {
            deliveries.giveBack(claims);
        } else {
            if (won.isEmpty()) {
                deliveries.wake();
            }
            won.addAll(claims);
        }
        return true;
    }

    /** A loop that has been busy for too long, as with a store or a listener that hangs, is given no more. */
    synchronized void loopIsBusy(boolean busy) {
        stuckAt = busy ? Deadline.after(HeldPayout.LONGEST_WAIT_OF_A_WIN) : null;
    }

    synchronized boolean isEmpty() {
        return won.isEmpty();
    }

    synchronized List<PayoutClaim> takeAll() {
        List<PayoutClaim> all = won;
        won = new ArrayList<>();
        return all;
    }

    /** Returns what is left. Wins whose commits end later are given back at once. */
    synchronized List<PayoutClaim> close() {
        closed = true;
        return takeAll();
    }
}

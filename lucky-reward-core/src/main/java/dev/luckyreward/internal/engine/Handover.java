package dev.luckyreward.internal.engine;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PayoutClaim;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The payouts of one decision, which share their campaign and time, on their way to the node's dispatchers. If one has
 * room they are stored under its lease, so they need no claim, and come back like any others should the process die.
 */
final class Handover {
    private final List<PayoutWatch.Watcher> watchers;
    private final Change decided;
    private PayoutWatch.@Nullable Watcher taker;
    private List<PayoutClaim> claims = List.of();

    Handover(List<PayoutWatch.Watcher> watchers, Change decided) {
        this.watchers = watchers;
        this.decided = decided;
        List<Payout> won = decided.payouts();
        boolean isWin = !won.isEmpty() && won.get(0).cause() != Payout.Cause.ORDER;
        for (PayoutWatch.Watcher watcher : isWin ? watchers : List.<PayoutWatch.Watcher>of()) {
            Instant leaseEnd = watcher.leaseFor(won.get(0).campaignId(), won.size());
            if (leaseEnd != null && leaseEnd.isAfter(won.get(0).wonAt())) {
                taker = watcher;
                claims = won.stream()
                        .map(payout -> new PayoutClaim(payout, leaseEnd, 0))
                        .toList();
                break;
            }
        }
    }

    /** What to commit. */
    Change change() {
        return taker == null
                ? decided
                : decided.withPayouts(claims.stream()
                        .map(claim -> claim.payout().with(Payout.State.PENDING, 0, claim.leaseEnd(), ""))
                        .toList());
    }

    /** @param certain false if the change may or may not have been committed */
    void committed(boolean certain) {
        if (taker != null) {
            taker.take(claims, certain);
        } else if (!decided.payouts().isEmpty()) {
            Payout first = decided.payouts().get(0);
            watchers.forEach(watcher -> watcher.due(first.campaignId(), first.dueAt()));
        }
    }
}

package dev.luckyreward.internal.engine;

import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a node's dispatchers where payouts are due: at once for a win on this node, and otherwise from one shared poll.
 *
 * <p>While a snapshot is open, as in a backup, a search from the beginning passes over every payout that has been paid
 * since. So most polls search only recent due times, and a claim starts at the due time that it is told here.
 */
public final class PayoutWatch {
    /** Earlier than any due time. */
    public static final Instant BEGINNING = Instant.ofEpochMilli(Long.MIN_VALUE);

    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);

    /** A payout is due from the start of its spin, and is seen only after the commit. */
    private static final Duration OVERLAP = Duration.ofSeconds(5);

    private static final Duration BETWEEN_FULL_SEARCHES = Duration.ofSeconds(5);
    private static final Duration FULL_SEARCH_DEADLINE = Duration.ofMinutes(1);

    /** A running dispatcher. It must not block. */
    public interface Watcher {
        void due(String campaignId, Instant dueAt);

        /** The lease under which it would take this many new payouts, or null if it has no room. It reserves nothing. */
        @Nullable
        Instant leaseFor(String campaignId, int payouts);

        /** Takes payouts that were committed under such a lease, or that may have been. */
        void take(List<PayoutClaim> claims, boolean committed);
    }

    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
    private @Nullable Long polledNanos;
    private Instant searchedUpTo = Instant.MAX;
    private Deadline nextRecentSearch = Deadline.after(Duration.ZERO);
    private Deadline nextFullSearch = Deadline.after(Duration.ZERO);
    private boolean failing;

    /** The next poll searches from the beginning, since this watcher has missed the earlier ones. */
    public synchronized void add(Watcher watcher) {
        watchers.add(watcher);
        polledNanos = null;
        nextFullSearch = Deadline.after(Duration.ZERO);
    }

    public void remove(Watcher watcher) {
        watchers.remove(watcher);
    }

    Handover offer(Change change) {
        return new Handover(watchers, change);
    }

    private void tell(String campaignId, Instant dueAt) {
        watchers.forEach(watcher -> watcher.due(campaignId, dueAt));
    }

    /** Starts a search, unless any dispatcher has within the interval, and says when to call again. It does not wait. */
    public synchronized Duration poll(Node node, Duration interval) {
        long nanos = System.nanoTime();
        if (polledNanos != null && nanos - polledNanos < interval.toNanos()) {
            return interval.minusNanos(nanos - polledNanos);
        }
        polledNanos = nanos;
        Instant now = node.now();
        searchedUpTo = now.isBefore(searchedUpTo) ? now : searchedUpTo;
        if (nextFullSearch.hasPassed()) {
            nextFullSearch = Deadline.after(FULL_SEARCH_DEADLINE);
            search(node, BEGINNING, now, FULL_SEARCH_DEADLINE);
        } else if (nextRecentSearch.hasPassed()) {
            nextRecentSearch = Deadline.after(node.deadline());
            search(node, searchedUpTo.minus(OVERLAP), now, node.deadline());
        }
        return interval;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void search(Node node, Instant from, Instant to, Duration deadline) {
        CompletableFuture.completedFuture(Call.within(deadline))
                .thenCompose(call -> node.repository().payouts().earliestDue(from, to, call))
                .thenAccept(earliest -> earliest.forEach(this::tell))
                .whenComplete((told, failure) -> searched(from, to, failure));
    }

    private synchronized void searched(Instant from, Instant to, @Nullable Throwable failure) {
        if (from.equals(BEGINNING)) {
            nextFullSearch = Deadline.after(BETWEEN_FULL_SEARCHES);
        } else {
            nextRecentSearch = Deadline.after(Duration.ZERO);
        }
        if (failure == null) {
            searchedUpTo = to;
        } else if (!failing) {
            LOG.warn("Payouts wait for the store: {}", Blocking.unwrap(failure).getMessage());
        }
        failing = failure != null;
    }
}

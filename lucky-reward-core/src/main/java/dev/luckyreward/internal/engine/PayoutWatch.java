package dev.luckyreward.internal.engine;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Deadline;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the dispatchers of one repository where payouts are due: at once for a win on this node, and otherwise from one
 * poll that serves them all.
 *
 * <p>While a snapshot is open, a database keeps an index entry for every payout that has been paid since, and a search
 * from the beginning passes over them all. So a claim starts at the due time that it is told here, and a poll searches
 * from the beginning only as often as it can afford. In between, it searches the last few seconds.
 */
public final class PayoutWatch {
    /** Earlier than any due time. */
    public static final Instant BEGINNING = Instant.ofEpochMilli(Long.MIN_VALUE);

    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);
    private static final Map<SpinRepository, PayoutWatch> BY_REPOSITORY =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** A payout is due from the start of its spin, and is seen only after the commit. */
    private static final Duration RECENT = Duration.ofSeconds(5);

    /** A search from the beginning is followed by a rest that is this many times as long. */
    private static final int REST_FACTOR = 20;

    private static final long LONGEST_SEARCH_NANOS = TimeUnit.MINUTES.toNanos(10);
    private static final long CLAIM_NANOS = TimeUnit.MILLISECONDS.toNanos(45);
    private static final long CAMPAIGN_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** A running dispatcher. It must not block. */
    public interface Watcher {
        void due(String campaignId, Instant dueAt);
    }

    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
    private long polledNanos;
    private @Nullable Instant polledAt;
    private @Nullable Instant searchedUpTo;
    private Deadline nextRecentSearch = Deadline.after(Duration.ZERO);
    private Deadline nextFullSearch = Deadline.after(Duration.ZERO);
    private long fullSearchNanos;
    private boolean failing;
    private long pausedUntilNanos = System.nanoTime() - LONGEST_PAUSE_NANOS;

    private PayoutWatch() {}

    /** The one that all engines and dispatchers on this repository share. */
    static PayoutWatch of(SpinRepository repository) {
        return BY_REPOSITORY.computeIfAbsent(repository, key -> new PayoutWatch());
    }

    /** The next poll searches from the beginning, since the newcomer has missed the earlier ones. */
    public synchronized void add(Watcher watcher) {
        watchers.add(watcher);
        polledAt = null;
        nextFullSearch = Deadline.after(Duration.ZERO);
    }

    public void remove(Watcher watcher) {
        watchers.remove(watcher);
    }

    /** For the payouts of one commit, which share their campaign and due time. */
    void won(List<Payout> payouts) {
        if (!payouts.isEmpty()) {
            tell(payouts.get(0).campaignId(), payouts.get(0).dueAt());
        }
    }

    private void tell(String campaignId, Instant dueAt) {
        watchers.forEach(watcher -> watcher.due(campaignId, dueAt));
    }

    /** Starts a search, unless any dispatcher has within the interval, and says when to call again. It does not wait. */
    public synchronized Duration poll(CampaignRuntime runtime, Duration interval) {
        Instant now = runtime.now();
        long age = System.nanoTime() - polledNanos;
        if (polledAt != null && age < interval.toNanos() && !now.isAfter(polledAt.plus(interval))) {
            return interval.minusNanos(age);
        }
        polledAt = now;
        polledNanos = System.nanoTime();
        if (nextFullSearch.hasPassed()) {
            // A search that ran out of time gets longer the next time.
            Duration patience = runtime.deadline().plusNanos(Math.min(2 * fullSearchNanos, LONGEST_SEARCH_NANOS));
            nextFullSearch = Deadline.after(patience);
            search(runtime, BEGINNING, now, patience);
        } else if (nextRecentSearch.hasPassed()) {
            nextRecentSearch = Deadline.after(runtime.deadline());
            Instant since = searchedUpTo == null || searchedUpTo.isAfter(now) ? now : searchedUpTo;
            search(runtime, since.minus(RECENT), now, runtime.deadline());
        }
        return interval;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void search(CampaignRuntime runtime, Instant from, Instant to, Duration patience) {
        long startNanos = System.nanoTime();
        CompletableFuture.completedFuture(Call.within(patience))
                .thenCompose(call -> runtime.repository().payouts().earliestDue(from, to, call))
                .whenComplete((earliest, failure) -> {
                    searched(from, to, System.nanoTime() - startNanos, failure);
                    if (failure == null) {
                        earliest.forEach(this::tell);
                    }
                });
    }

    private synchronized void searched(Instant from, Instant to, long tookNanos, @Nullable Throwable failure) {
        if (from.equals(BEGINNING)) {
            fullSearchNanos = tookNanos;
            nextFullSearch = Deadline.after(Duration.ofNanos(failure == null ? REST_FACTOR * tookNanos : 0));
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

    /**
     * How long a dispatcher that has caught up lets wins gather before it claims again. The first few claims after a
     * quiet time have no pause. From then on all dispatchers together claim about twenty times a second, so that a
     * stream of wins does not cost two commits each.
     */
    public synchronized Duration pauseAfterClaim(int campaigns) {
        long now = System.nanoTime();
        long owed = Math.max(pausedUntilNanos - now, -LONGEST_PAUSE_NANOS) + CLAIM_NANOS + campaigns * CAMPAIGN_NANOS;
        long pause = Math.min(owed, LONGEST_PAUSE_NANOS);
        pausedUntilNanos = now + pause;
        return Duration.ofNanos(Math.max(0, pause));
    }
}

package dev.luckyreward.internal.delivery;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One campaign's claimed payouts, and its calls of the handler. Campaigns share no queue and no limit, so one whose
 * calls hang takes nothing from another. A thread goes from one call to the next with no hand-off.
 */
final class CampaignQueue {
    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);

    /** So that one payout cannot take all of its campaign's threads. */
    private static final int HUNG_CALLS_PER_PAYOUT = 2;

    private static final class Attempt {
        final List<HeldPayout> payouts;

        @Nullable
        Thread thread;

        @Nullable
        Deadline timeLimit;

        Attempt(List<HeldPayout> payouts) {
            this.payouts = payouts;
        }

        Set<String> keys() {
            return payouts.stream().map(held -> held.payout.key()).collect(Collectors.toSet());
        }
    }

    private final DeliverySettings settings;
    private final Collection<Set<String>> hungCalls;
    private final Queue<HeldPayout> ended;
    private final Runnable onRoom;
    private final Deque<List<HeldPayout>> waiting = new ArrayDeque<>();
    private final List<Attempt> running = new ArrayList<>();
    private boolean stopped;

    /**
     * @param hungCalls the payouts' keys for each call of this campaign that was interrupted and has not returned
     * @param ended gets each payout that it is done with, tried or not
     */
    CampaignQueue(
            DeliverySettings settings, Collection<Set<String>> hungCalls, Queue<HeldPayout> ended, Runnable onRoom) {
        this.settings = settings;
        this.hungCalls = hungCalls;
        this.ended = ended;
        this.onRoom = onRoom;
    }

    synchronized boolean isIdle() {
        return waiting.isEmpty() && running.isEmpty();
    }

    synchronized boolean wantsMore() {
        return waiting.isEmpty() && canStart();
    }

    private boolean canStart() {
        return !stopped
                && !settings.isClosed()
                && running.size() < settings.concurrency()
                && running.size() + hungCalls.size() < maxThreads();
    }

    private int maxThreads() {
        return settings.concurrency() * (1 + HUNG_CALLS_PER_PAYOUT);
    }

    synchronized void add(Stream<HeldPayout> payouts) {
        payouts.sorted(Comparator.comparing(HeldPayout::kind)).forEach(held -> {
            List<HeldPayout> last = waiting.peekLast();
            if (last == null || last.size() == settings.batchSize() || !held.sharesBatchWith(last.get(0))) {
                waiting.add(new ArrayList<>());
            }
            waiting.getLast().add(held);
        });
    }

    /** Starts as many calls as it may. */
    synchronized void start() {
        for (Attempt next = next(); next != null; next = next()) {
            Attempt first = next;
            try {
                settings.threads().execute(() -> work(first));
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                running.remove(first);
                waiting.addFirst(first.payouts);
                throw new UnavailableException("No thread could be started for the payout handler", e);
            }
        }
    }

    private @Nullable Attempt next() {
        if (waiting.isEmpty() || !canStart()) {
            return null;
        }
        Attempt attempt = new Attempt(waiting.remove());
        running.add(attempt);
        return attempt;
    }

    private void work(Attempt first) {
        for (Attempt attempt = first; attempt != null; ) {
            attempt = end(attempt, call(attempt));
        }
    }

    /** Returns why the call failed, or null. */
    private @Nullable String call(Attempt attempt) {
        HeldPayout first = attempt.payouts.get(0);
        boolean usedUp = first.isSuspect() && settings.retries().givesUp(first.payout);
        try {
            if (first.isSuspect() && !usedUp) {
                settings.settle(List.of(first.underWayUntil(first.leaseEnd)));
            }
            if (!begin(attempt) || usedUp) {
                return "The last attempt ended with no outcome stored";
            }
            if (hungCalls.stream()
                            .filter(keys -> !Collections.disjoint(keys, attempt.keys()))
                            .count()
                    >= HUNG_CALLS_PER_PAYOUT) {
                return "Earlier calls of the handler have not returned";
            }
            settings.pay(attempt.payouts.stream()
                    .map(HeldPayout::attempted)
                    .sorted(Comparator.comparingLong(Payout::uid).thenComparing(Payout::asset))
                    .toList());
            return null;
        } catch (Throwable e) {
            return e.toString();
        }
    }

    private synchronized boolean begin(Attempt attempt) {
        attempt.thread = Thread.currentThread();
        attempt.timeLimit = Deadline.after(settings.lease());
        return running.contains(attempt);
    }

    /** Returns this thread's next attempt. A batch that failed waits again in halves, until the bad payout is alone. */
    private synchronized @Nullable Attempt end(Attempt attempt, @Nullable String error) {
        // No interrupt, ours or the handler's own, may reach the next call on this thread.
        Thread.interrupted();
        List<HeldPayout> payouts = attempt.payouts;
        if (!running.remove(attempt)) {
            hungCalls.remove(attempt.keys());
        } else if (error != null && payouts.size() > 1) {
            payouts.forEach(HeldPayout::batchFailed);
            waiting.addFirst(new ArrayList<>(payouts.subList(payouts.size() / 2, payouts.size())));
            waiting.addFirst(new ArrayList<>(payouts.subList(0, payouts.size() / 2)));
        } else {
            finish(attempt, error);
        }
        Attempt next = next();
        if (next == null || canStart()) {
            onRoom.run();
        }
        return next;
    }

    private void finish(Attempt attempt, @Nullable String error) {
        if (attempt.thread != null) {
            attempt.payouts.forEach(held -> held.tried(error));
        }
        ended.addAll(attempt.payouts);
    }

    /** Interrupts the calls that have outlived their lease, or all. A batch is not halved, as each half could hang. */
    synchronized void cutOff(boolean all) {
        for (Attempt attempt : List.copyOf(running)) {
            if (all || (attempt.timeLimit != null && attempt.timeLimit.hasPassed())) {
                running.remove(attempt);
                hungCalls.add(attempt.keys());
                if (attempt.payouts.size() == 1) {
                    finish(attempt, "The handler did not finish in time");
                } else {
                    attempt.payouts.forEach(HeldPayout::batchFailed);
                    ended.addAll(attempt.payouts);
                }
                if (hungCalls.size() == maxThreads()) {
                    LOG.warn(
                            "Payouts of {} wait, because {} calls of the handler hang and ignore interrupts",
                            attempt.payouts.get(0).payout.campaignId(),
                            maxThreads());
                }
                if (attempt.thread != null) {
                    attempt.thread.interrupt();
                }
            }
        }
    }

    /** Gives back the waiting payouts whose leases end by this time or that have waited too long, or all if no call can follow. */
    synchronized void giveBack(Instant endingBy) {
        boolean all = stopped || hungCalls.size() >= maxThreads();
        waiting.removeIf(batch ->
                (all || batch.get(0).leaseEndsBy(endingBy) || batch.get(0).hasWaitedTooLong()) && ended.addAll(batch));
    }

    synchronized List<HeldPayout> withHandler() {
        return running.stream().flatMap(attempt -> attempt.payouts.stream()).toList();
    }

    /** Starts no more calls. */
    synchronized void stop() {
        stopped = true;
    }
}

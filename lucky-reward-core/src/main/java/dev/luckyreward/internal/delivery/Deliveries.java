package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.engine.Blocking;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Deadline;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The attempts that one loop of a dispatcher has under way. A payout is claimed only for a free slot, so its lease is
 * never spent in a queue, and each attempt is settled when it ends, so a slow one holds up no other.
 */
final class Deliveries {
    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);

    record Settings(
            String campaignId,
            PayoutStore store,
            InstantSource clock,
            Duration deadline,
            PayoutHandler handler,
            BiConsumer<Payout, Duration> observer,
            int concurrency,
            Duration lease,
            RetryPolicy retries) {}

    private final Settings settings;
    private final ThreadPoolExecutor threads;
    private final List<Attempt> attempts = new ArrayList<>();
    private final Semaphore ended = new Semaphore(0);
    private int paid;

    Deliveries(Settings settings, ThreadPoolExecutor threads) {
        this.settings = settings;
        this.threads = threads;
    }

    int paid() {
        return paid;
    }

    /** Starts an attempt in each free slot, and says whether any is under way. */
    boolean fill(Instant dueBy) {
        // Handlers that hang and ignore the interrupt may hold every thread. Claiming then would only use up attempts.
        int free = Math.min(
                settings.concurrency() - attempts.size(), threads.getMaximumPoolSize() - threads.getActiveCount());
        if (free > 0) {
            Instant leaseEnd =
                    settings.clock().instant().plusMillis(settings.lease().toMillis());
            Call call = Call.within(settings.deadline());
            for (Payout payout :
                    Blocking.await(call, settings.store().claim(settings.campaignId(), dueBy, leaseEnd, free, call))) {
                Attempt attempt = new Attempt(payout);
                attempts.add(attempt);
                try {
                    threads.execute(attempt);
                } catch (RejectedExecutionException e) {
                    attempt.cancel(false);
                }
            }
        }
        return !attempts.isEmpty();
    }

    /** Waits for an attempt to end, then stores the outcome of each one that has ended or outlived its lease. */
    void settle(Duration patience) {
        if (attempts.isEmpty()) {
            return;
        }
        try {
            Duration wait = attempts.get(0).lease.remaining();
            if (ended.tryAcquire(Math.min(patience.toNanos(), wait.toNanos()), TimeUnit.NANOSECONDS)) {
                ended.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        attempts.stream().filter(attempt -> attempt.lease.hasPassed()).forEach(attempt -> attempt.cancel(true));
        store();
    }

    /** Lets the attempts end within the grace, and interrupts the rest. */
    void finish(Duration grace) {
        Deadline time = Deadline.after(grace);
        while (!attempts.isEmpty()
                && !time.hasPassed()
                && !Thread.currentThread().isInterrupted()) {
            settle(time.remaining());
        }
        attempts.forEach(attempt -> attempt.cancel(true));
        store();
    }

    /** If this fails, the payouts come back when their leases end. */
    private void store() {
        List<Attempt> over = attempts.stream().filter(Attempt::isDone).toList();
        if (over.isEmpty()) {
            return;
        }
        attempts.removeAll(over);
        // An interrupt would abandon the call, and have payouts sent again that are known to be paid.
        boolean interrupted = Thread.interrupted();
        try {
            store(over);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void store(List<Attempt> over) {
        Instant now = settings.clock().instant();
        List<Payout> outcomes =
                over.stream().map(attempt -> attempt.outcome(now)).toList();
        Call call = Call.within(settings.deadline());
        Blocking.await(call, settings.store().settle(settings.campaignId(), outcomes, call));
        for (Payout payout : outcomes) {
            if (payout.state() == Payout.State.PAID) {
                paid++;
            } else if (payout.state() == Payout.State.PARKED) {
                LOG.warn(
                        "A payout of {} is parked after {} attempts; see Operator.parkedPayouts",
                        settings.campaignId(),
                        payout.attempts());
            }
            settings.observer().accept(payout, Duration.between(payout.wonAt(), now));
        }
    }

    private final class Attempt extends FutureTask<Payout> {
        private final Payout payout;
        private final Deadline lease = Deadline.after(settings.lease());

        Attempt(Payout payout) {
            super(() -> {
                // Its attempts were never settled: it may be what kills the process.
                if (payout.attempts() > settings.retries().maxAttempts()) {
                    throw new IllegalStateException("The last attempt ended with no outcome stored");
                }
                settings.handler().pay(payout);
                return payout;
            });
            this.payout = payout;
        }

        @Override
        protected void done() {
            ended.release();
        }

        Payout outcome(Instant now) {
            String error = "The handler did not finish in time";
            try {
                if (!isCancelled()) {
                    return get().with(Payout.State.PAID, payout.attempts(), now, "");
                }
            } catch (ExecutionException e) {
                error = String.valueOf(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return settings.retries().failed(payout, error, now, ThreadLocalRandom.current());
        }
    }
}

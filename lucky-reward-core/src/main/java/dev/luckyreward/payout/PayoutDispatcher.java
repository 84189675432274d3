package dev.luckyreward.payout;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands each payout of one campaign to the host's handler, at least once. Any number of nodes can run one. Get its
 * builder from {@link dev.luckyreward.SpinEngine#payouts}, then {@link #start()} it or call {@link #drain()}.
 */
public final class PayoutDispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);
    /** Room for handlers that hang and ignore the interrupt, so that they take no one's turn. */
    private static final int SPARE_THREADS = 64;

    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Deliveries.Settings settings;
    private final Duration pollInterval;
    private final ThreadPoolExecutor threads;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final AtomicBoolean started = new AtomicBoolean();
    /** Read-held by each loop, so that closing can wait for them all. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();

    private PayoutDispatcher(Deliveries.Settings settings, Duration pollInterval) {
        this.settings = settings;
        this.pollInterval = pollInterval;
        this.threads = new ThreadPoolExecutor(
                0, 2 * settings.concurrency() + SPARE_THREADS, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                    Thread thread = new Thread(null, work, "lucky-reward-payout", 0, false);
                    thread.setDaemon(true);
                    return thread;
                });
    }

    /** Delivers in the background until closed, riding out faults of the store. Returns this dispatcher. */
    public PayoutDispatcher start() {
        requireOpen();
        if (started.compareAndSet(false, true)) {
            threads.execute(this::deliverUntilClosed);
        }
        return this;
    }

    /**
     * Makes one attempt at every payout that is due now, and waits for them.
     *
     * @return how many were paid
     * @throws LuckyRewardException if the store fails. Payouts may have been delivered before that; those that are not
     *     marked paid come back when their leases end
     */
    public int drain() {
        running.readLock().lock();
        try {
            requireOpen();
            Instant dueBy = settings.clock().instant();
            Deliveries deliveries = new Deliveries(settings, threads);
            try {
                while (isOpen() && !Thread.currentThread().isInterrupted() && deliveries.fill(dueBy)) {
                    deliveries.settle(pollInterval);
                }
            } finally {
                deliveries.finish(GRACE);
            }
            return deliveries.paid();
        } finally {
            running.readLock().unlock();
        }
    }

    private void deliverUntilClosed() {
        running.readLock().lock();
        try {
            Deliveries deliveries = new Deliveries(settings, threads);
            boolean failing = false;
            while (isOpen()) {
                boolean busy = false;
                try {
                    deliveries.settle(pollInterval);
                    busy = isOpen() && deliveries.fill(settings.clock().instant());
                    failing = false;
                } catch (RuntimeException e) {
                    if (!failing) {
                        LOG.warn("Payouts of {} wait for the store: {}", settings.campaignId(), e.getMessage());
                    }
                    failing = true;
                }
                if (!busy && closing.await(pollInterval.toNanos(), TimeUnit.NANOSECONDS)) {
                    break;
                }
            }
            deliveries.finish(GRACE);
        } catch (LuckyRewardException | InterruptedException e) {
            LOG.warn("Payouts of {} that were under way will be sent again", settings.campaignId());
        } finally {
            running.readLock().unlock();
        }
    }

    private boolean isOpen() {
        return closing.getCount() > 0;
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new IllegalStateException("The payout dispatcher is closed");
        }
    }

    /** Claims no more, gives running handlers five seconds, stores their outcomes, and ends its threads. */
    @Override
    public void close() {
        closing.countDown();
        try {
            if (running.writeLock().tryLock(GRACE.toSeconds() * 3, TimeUnit.SECONDS)) {
                running.writeLock().unlock();
            }
            threads.shutdownNow();
            threads.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            threads.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }

    /** Collects the settings, all of which have defaults. */
    public static final class Builder {
        private final String campaignId;
        private final PayoutStore store;
        private final InstantSource clock;
        private final Duration deadline;
        private final PayoutHandler handler;
        private final BiConsumer<Payout, Duration> observer;
        private int concurrency = 4;
        private Duration lease = Duration.ofMinutes(1);
        private Duration pollInterval = Duration.ofMillis(250);
        private RetryPolicy retries = new RetryPolicy(20, Duration.ofSeconds(1), Duration.ofMinutes(10));

        /** Called by {@link dev.luckyreward.SpinEngine#payouts}, which supplies all but the handler. */
        public Builder(
                String campaignId,
                PayoutStore store,
                InstantSource clock,
                Duration deadline,
                PayoutHandler handler,
                BiConsumer<Payout, Duration> observer) {
            this.deadline = deadline;
            this.campaignId = campaignId;
            this.store = store;
            this.clock = clock;
            this.handler = Objects.requireNonNull(handler, "handler");
            this.observer = observer;
        }

        /** Sets how many payouts are with the handler at once: 4 by default, 256 at most. */
        public Builder concurrency(int concurrency) {
            if (concurrency < 1 || concurrency > 256) {
                throw new IllegalArgumentException("concurrency must be from 1 to 256, not " + concurrency);
            }
            this.concurrency = concurrency;
            return this;
        }

        /** Sets how long an attempt may take before it is interrupted and counts as failed: a minute by default. */
        public Builder lease(Duration lease) {
            this.lease = checked("lease", lease);
            return this;
        }

        /** Sets how often an idle dispatcher looks for payouts: every 250 ms by default. */
        public Builder pollInterval(Duration interval) {
            this.pollInterval = checked("pollInterval", interval);
            return this;
        }

        /** Sets the pause after a failure, which doubles from the first to the longest: 1 s to 10 min by default. */
        public Builder backoff(Duration first, Duration longest) {
            if (checked("the first back-off", first).compareTo(checked("the longest back-off", longest)) > 0) {
                throw new IllegalArgumentException("The first back-off must not be longer than the longest");
            }
            this.retries = new RetryPolicy(retries.maxAttempts(), first, longest);
            return this;
        }

        /** Sets after how many failed attempts a payout is parked: 20 by default. */
        public Builder maxAttempts(int attempts) {
            if (attempts < 1) {
                throw new IllegalArgumentException("maxAttempts must be at least 1, not " + attempts);
            }
            this.retries = new RetryPolicy(attempts, retries.firstPause(), retries.longestPause());
            return this;
        }

        /** Makes the dispatcher, which does nothing until it is started or drained. */
        public PayoutDispatcher build() {
            return new PayoutDispatcher(
                    new Deliveries.Settings(
                            campaignId, store, clock, deadline, handler, observer, concurrency, lease, retries),
                    pollInterval);
        }

        private static Duration checked(String what, Duration time) {
            if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(Duration.ofDays(1)) > 0) {
                throw new IllegalArgumentException(what + " must be from a millisecond to a day, not " + time);
            }
            return time;
        }
    }
}

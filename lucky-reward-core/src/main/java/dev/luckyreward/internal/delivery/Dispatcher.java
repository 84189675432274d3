package dev.luckyreward.internal.delivery;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs {@link Deliveries} in the background, or until nothing is due. */
final class Dispatcher implements PayoutDispatcher {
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

    Dispatcher(Deliveries.Settings settings, Duration pollInterval) {
        this.settings = settings;
        this.pollInterval = pollInterval;
        this.threads = new ThreadPoolExecutor(
                0, 2 * settings.concurrency() + SPARE_THREADS, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                    Thread thread = new Thread(null, work, "lucky-reward-payout", 0, false);
                    thread.setDaemon(true);
                    return thread;
                });
    }

    @Override
    public PayoutDispatcher start() {
        requireOpen();
        if (started.compareAndSet(false, true)) {
            threads.execute(this::deliverUntilClosed);
        }
        return this;
    }

    @Override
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
}

package dev.luckyreward.internal.delivery;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.PayoutWatch;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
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
    private static final Duration PAUSE_AFTER_FAULT = Duration.ofMillis(250);

    private final DeliverySettings settings;
    private final Duration pollInterval;
    private final ThreadPoolExecutor threads;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Deliveries background;
    private final AtomicBoolean started = new AtomicBoolean();
    /** Read-held by each loop, so that closing can wait for them all. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();

    private Deadline nextClaim = Deadline.after(Duration.ZERO);

    Dispatcher(DeliverySettings settings, Duration pollInterval) {
        this.settings = settings;
        this.pollInterval = pollInterval;
        this.threads = new ThreadPoolExecutor(
                0, 2 * settings.concurrency() + SPARE_THREADS, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                    Thread thread = new Thread(null, work, "lucky-reward-payout", 0, false);
                    thread.setDaemon(true);
                    return thread;
                });
        this.background = new Deliveries(settings, threads);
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
            Instant dueBy = settings.runtime().checkedNow();
            Deliveries deliveries = new Deliveries(settings, threads);
            settings.runtime()
                    .await(call -> settings.store().earliestDue(PayoutWatch.BEGINNING, dueBy, call))
                    .forEach(deliveries::due);
            try {
                while (isOpen() && !Thread.currentThread().isInterrupted()) {
                    boolean wasIdle = deliveries.isIdle();
                    deliveries.settle();
                    Map<String, Integer> wanted = deliveries.wanted();
                    if (!wanted.isEmpty()) {
                        deliveries.claim(wanted, dueBy);
                    } else if (wasIdle) {
                        break;
                    } else {
                        deliveries.awaitChange(settings.tick());
                    }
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
        PayoutWatch.Watcher watcher = background::due;
        running.readLock().lock();
        settings.runtime().payoutWatch().add(watcher);
        try {
            boolean failing = false;
            while (isOpen() && !Thread.currentThread().isInterrupted()) {
                try {
                    background.awaitChange(deliver());
                    failing = false;
                } catch (RuntimeException e) {
                    if (!failing) {
                        LOG.warn("Payouts of {} must wait: {}", settings.scope(), e.getMessage());
                    }
                    failing = true;
                    if (closing.await(shorter(pollInterval, PAUSE_AFTER_FAULT).toNanos(), TimeUnit.NANOSECONDS)) {
                        break;
                    }
                }
            }
            background.finish(GRACE);
        } catch (LuckyRewardException | InterruptedException e) {
            LOG.warn("Payouts of {} that were under way will be sent again", settings.scope());
        } finally {
            settings.runtime().payoutWatch().remove(watcher);
            running.readLock().unlock();
        }
    }

    /** Does what there is to do, and says how long the loop may then sleep. */
    private Duration deliver() {
        CampaignRuntime runtime = settings.runtime();
        Duration untilPoll = runtime.payoutWatch().poll(runtime, pollInterval);
        background.settle();
        Map<String, Integer> wanted = background.wanted();
        if (wanted.isEmpty() || !isOpen()) {
            return untilPoll;
        }
        boolean behind = background.isBehind(wanted.keySet());
        if (!behind && !nextClaim.hasPassed()) {
            return shorter(untilPoll, nextClaim.remaining());
        }
        background.claim(wanted, runtime.checkedNow());
        if (!behind) {
            nextClaim =
                    Deadline.after(shorter(pollInterval, runtime.payoutWatch().pauseAfterClaim(wanted.size())));
        }
        return Duration.ZERO;
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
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
        background.wake();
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

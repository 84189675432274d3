package dev.luckyreward.internal.delivery;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.internal.engine.PayoutWatch;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs {@link Deliveries} in the background, or until nothing is due. */
final class Dispatcher implements PayoutDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);
    private static final Duration LONGEST_ROUND = Duration.ofMillis(100);
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final DeliverySettings settings;
    private final Node node;
    private final Duration pollInterval;
    private final Duration round;
    private final Deliveries background;
    /** By campaign. All loops share them, so that repeated drains cannot pile up threads. */
    private final Map<String, Collection<Set<String>>> hungCalls = new ConcurrentHashMap<>();
    /** Read-held by each loop, so that closing can wait for them all. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();

    private final AtomicBoolean started = new AtomicBoolean();

    Dispatcher(DeliverySettings settings, Duration pollInterval) {
        this.settings = settings;
        this.node = settings.node();
        this.pollInterval = pollInterval;
        this.round = Collections.min(List.of(LONGEST_ROUND, settings.lease().dividedBy(8)));
        this.background = new Deliveries(settings, Collections.min(List.of(round, pollInterval)), hungCalls);
    }

    @Override
    public PayoutDispatcher start() {
        begin();
        if (started.compareAndSet(false, true)) {
            settings.threads().execute(this::deliverUntilClosed);
        }
        return this;
    }

    @Override
    public int drain() {
        running.readLock().lock();
        try {
            begin();
            Instant dueBy = node.checkedNow();
            Deliveries deliveries = new Deliveries(settings, round, hungCalls);
            node.await(call -> node.repository().payouts().earliestDue(PayoutWatch.BEGINNING, dueBy, call))
                    .forEach(deliveries::due);
            try {
                while (goesOn() && deliveries.hasWork()) {
                    deliveries.awaitChange(round);
                    deliveries.step(() -> dueBy);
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
        node.payoutWatch().add(background.inbox);
        try {
            Deadline nextWarning = Deadline.after(Duration.ZERO);
            while (goesOn()) {
                try {
                    background.step(node::now);
                } catch (RuntimeException e) {
                    if (nextWarning.hasPassed()) {
                        LOG.warn("Payouts must wait: {}", e.getMessage());
                        nextWarning = Deadline.after(Duration.ofMinutes(1));
                    }
                }
                background.awaitChange(node.payoutWatch().poll(node, pollInterval));
            }
            background.finish(GRACE);
        } catch (LuckyRewardException e) {
            LOG.warn("Payouts that were under way will be sent again: {}", e.getMessage());
        } finally {
            node.payoutWatch().remove(background.inbox);
            running.readLock().unlock();
        }
    }

    private boolean goesOn() {
        return !settings.isClosed() && !Thread.currentThread().isInterrupted();
    }

    private void begin() {
        if (settings.isClosed()) {
            throw new IllegalStateException("The payout dispatcher is closed");
        }
        node.wallet().dispatcherRuns(settings.onlyCampaignId());
    }

    @Override
    public void close() {
        settings.threads().shutdown();
        background.wake();
        try {
            if (running.writeLock().tryLock(GRACE.toSeconds() * 3, TimeUnit.SECONDS)) {
                running.writeLock().unlock();
            }
            settings.threads().shutdownNow();
            settings.threads().awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            settings.threads().shutdownNow();
            Thread.currentThread().interrupt();
        }
    }
}

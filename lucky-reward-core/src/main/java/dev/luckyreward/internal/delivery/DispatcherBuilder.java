package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Collects the settings, all of which have defaults. */
public final class DispatcherBuilder implements PayoutDispatcher.Builder {
    private static final int MAX_BATCH = 500;

    private final Node node;
    private final @Nullable String onlyCampaignId;
    private final PayoutBatchHandler handler;
    private final int batchSize;
    private int concurrency = 4;
    private int maxAttempts = 20;
    private Duration lease = Duration.ofMinutes(1);
    private Duration pollInterval = Duration.ofMillis(250);
    private Duration firstPause = Duration.ofSeconds(1);
    private Duration longestPause = Duration.ofMinutes(10);

    public DispatcherBuilder(Node node, @Nullable String onlyCampaignId, PayoutHandler handler) {
        this(node, onlyCampaignId, 1, payouts -> handler.pay(payouts.get(0)));
        Objects.requireNonNull(handler, "handler");
    }

    public DispatcherBuilder(Node node, @Nullable String onlyCampaignId, int batchSize, PayoutBatchHandler handler) {
        if (batchSize < 1 || batchSize > MAX_BATCH) {
            throw new IllegalArgumentException("batchSize must be from 1 to " + MAX_BATCH + ", not " + batchSize);
        }
        this.node = node;
        this.onlyCampaignId = onlyCampaignId;
        this.batchSize = batchSize;
        this.handler = Objects.requireNonNull(handler, "handler");
    }

    @Override
    public DispatcherBuilder concurrency(int concurrency) {
        if (concurrency < 1 || concurrency > 256) {
            throw new IllegalArgumentException("concurrency must be from 1 to 256, not " + concurrency);
        }
        this.concurrency = concurrency;
        return this;
    }

    @Override
    public DispatcherBuilder lease(Duration lease) {
        this.lease = checked("lease", lease);
        return this;
    }

    @Override
    public DispatcherBuilder pollInterval(Duration interval) {
        this.pollInterval = checked("pollInterval", interval);
        return this;
    }

    @Override
    public DispatcherBuilder backoff(Duration first, Duration longest) {
        if (checked("the first back-off", first).compareTo(checked("the longest back-off", longest)) > 0) {
            throw new IllegalArgumentException("The first back-off must not be longer than the longest");
        }
        this.firstPause = first;
        this.longestPause = longest;
        return this;
    }

    @Override
    public DispatcherBuilder maxAttempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("maxAttempts must be at least 1, not " + attempts);
        }
        this.maxAttempts = attempts;
        return this;
    }

    @Override
    public PayoutDispatcher build() {
        RetryPolicy retries = new RetryPolicy(maxAttempts, firstPause, longestPause, batchSize > 1);
        ExecutorService threads = Executors.newCachedThreadPool(work -> {
            Thread thread = new Thread(null, work, "lucky-reward-payout", 0, false);
            thread.setDaemon(true);
            return thread;
        });
        return new Dispatcher(
                new DeliverySettings(node, onlyCampaignId, handler, batchSize, concurrency, lease, retries, threads),
                pollInterval);
    }

    private static Duration checked(String what, Duration time) {
        if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException(what + " must be from a millisecond to a day, not " + time);
        }
        return time;
    }
}

package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the settings, all of which have defaults. */
public final class DispatcherBuilder implements PayoutDispatcher.Builder {
    private static final int MAX_BATCH = 500;

    private final CampaignRuntime runtime;
    private final boolean allCampaigns;
    private @Nullable PayoutBatchHandler handler;
    private int batchSize;
    private int concurrency = 4;
    private Duration lease = Duration.ofMinutes(1);
    private Duration pollInterval = Duration.ofMillis(250);
    private RetryPolicy retries = new RetryPolicy(20, Duration.ofSeconds(1), Duration.ofMinutes(10));

    private DispatcherBuilder(CampaignRuntime runtime, boolean allCampaigns) {
        this.runtime = runtime;
        this.allCampaigns = allCampaigns;
    }

    public static DispatcherBuilder forCampaign(CampaignRuntime runtime) {
        return new DispatcherBuilder(runtime, false);
    }

    /** The runtime is that of no campaign, so none can keep the dispatcher from checking its clock. */
    public static DispatcherBuilder forAllCampaigns(Node node) {
        return new DispatcherBuilder(node.runtime(""), true);
    }

    public DispatcherBuilder handler(PayoutHandler single) {
        Objects.requireNonNull(single, "handler");
        return handler(1, payouts -> single.pay(payouts.get(0)));
    }

    public DispatcherBuilder handler(int batchSize, PayoutBatchHandler handler) {
        if (batchSize < 1 || batchSize > MAX_BATCH) {
            throw new IllegalArgumentException("batchSize must be from 1 to " + MAX_BATCH + ", not " + batchSize);
        }
        this.batchSize = batchSize;
        this.handler = Objects.requireNonNull(handler, "handler");
        return this;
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
        this.retries = new RetryPolicy(retries.maxAttempts(), first, longest);
        return this;
    }

    @Override
    public DispatcherBuilder maxAttempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("maxAttempts must be at least 1, not " + attempts);
        }
        this.retries = new RetryPolicy(attempts, retries.firstPause(), retries.longestPause());
        return this;
    }

    @Override
    public PayoutDispatcher build() {
        return new Dispatcher(
                new DeliverySettings(
                        runtime, allCampaigns, Objects.requireNonNull(handler), batchSize, concurrency, lease, retries),
                pollInterval);
    }

    private static Duration checked(String what, Duration time) {
        if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException(what + " must be from a millisecond to a day, not " + time);
        }
        return time;
    }
}

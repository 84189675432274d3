package dev.luckyreward.internal.delivery;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Collects the settings, all of which have defaults. */
public final class DispatcherBuilder implements PayoutDispatcher.Builder {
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
    public DispatcherBuilder(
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

package dev.luckyreward.spring;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.payout.PayoutBacklog;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Gauges of what is not yet paid, over all campaigns. They are read on a schedule, so that a scrape never waits for the database. */
class BacklogMetrics implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BacklogMetrics.class);

    private final ThreadPoolTaskScheduler timer = new ThreadPoolTaskScheduler();
    private final LuckyReward events;
    private volatile @Nullable PayoutBacklog latest;

    BacklogMetrics(LuckyReward events, MeterRegistry registry, Duration interval) {
        this.events = events;
        Gauge.builder("lucky.reward.payouts.pending", () -> read(PayoutBacklog::pending))
                .description("Payouts that wait for delivery")
                .register(registry);
        Gauge.builder("lucky.reward.payouts.parked", () -> read(PayoutBacklog::parked))
                .description("Payouts that wait for an operator")
                .register(registry);
        Gauge.builder(
                        "lucky.reward.payouts.oldest",
                        () -> read(backlog -> backlog.age(Instant.now()).toMillis() / 1e3))
                .description("Age of the oldest pending payout")
                .baseUnit("seconds")
                .register(registry);
        timer.setThreadNamePrefix("lucky-reward-backlog-");
        timer.setDaemon(true);
        timer.initialize();
        var unused = timer.scheduleWithFixedDelay(this::refresh, interval);
    }

    @Override
    public void close() {
        timer.shutdown();
    }

    private void refresh() {
        try {
            latest = events.campaigns().stream()
                    .map(campaign -> events.engine(campaign.id()).operator().payoutBacklog())
                    .reduce(new PayoutBacklog(0, null, 0), BacklogMetrics::sum);
        } catch (LuckyRewardException e) {
            latest = null;
            if (!Thread.currentThread().isInterrupted()) {
                LOG.warn("The payout backlog could not be read: {}", e.getMessage());
            }
        }
    }

    private static PayoutBacklog sum(PayoutBacklog first, PayoutBacklog second) {
        Instant oldest = Stream.concat(Stream.ofNullable(first.oldestWonAt()), Stream.ofNullable(second.oldestWonAt()))
                .min(Instant::compareTo)
                .orElse(null);
        return new PayoutBacklog(first.pending() + second.pending(), oldest, first.parked() + second.parked());
    }

    /** NaN while the backlog is unknown: an old zero would look healthy. */
    private double read(ToDoubleFunction<PayoutBacklog> figure) {
        PayoutBacklog backlog = latest;
        return backlog == null ? Double.NaN : figure.applyAsDouble(backlog);
    }
}

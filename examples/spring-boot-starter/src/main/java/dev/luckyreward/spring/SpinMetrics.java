package dev.luckyreward.spring;

import dev.luckyreward.SpinListener;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.payout.Payout;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Meter.MeterProvider;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** Binds the engine's listener to Micrometer. No tag names a player, or a campaign that is not stored. */
class SpinMetrics implements SpinListener {
    private final Set<String> storedCampaigns = ConcurrentHashMap.newKeySet();
    private final Counter contention;
    private final DistributionSummary batchSizes;
    private final Timer payoutLag;
    private final MeterProvider<Timer> calls;
    private final MeterProvider<Counter> payoutAttempts;

    SpinMetrics(MeterRegistry registry) {
        calls = Timer.builder("lucky.reward.calls")
                .description("Calls, by campaign, operation and outcome")
                .serviceLevelObjectives(millis(2, 5, 10, 25, 50, 100, 250, 1_000, 3_000))
                .withRegistry(registry);
        contention = Counter.builder("lucky.reward.lock.contention")
                .description("Calls turned away because the player's lock was held")
                .register(registry);
        batchSizes = DistributionSummary.builder("lucky.reward.batch.size")
                .description("For each successful call, how many calls shared its transaction")
                .serviceLevelObjectives(1, 4, 16, 64, 256)
                .register(registry);
        payoutAttempts = Counter.builder("lucky.reward.payout.attempts")
                .description("Delivery attempts, by campaign and by the state they left the payout in")
                .withRegistry(registry);
        payoutLag = Timer.builder("lucky.reward.payout.lag")
                .description("Time from a win to its payment")
                .serviceLevelObjectives(millis(500, 1_000, 5_000, 60_000, 600_000))
                .register(registry);
    }

    @Override
    public Ending callStarted(String campaignId, Operation operation) {
        return (outcome, latency) -> {
            // An id may come from a URL, and each tag is kept for good. A call can end in these ways under any id.
            if (!outcome.equals("UNKNOWN_CAMPAIGN") && !outcome.equals("UNAVAILABLE") && !outcome.equals("SETUP")) {
                storedCampaigns.add(campaignId);
            }
            String campaign = storedCampaigns.contains(campaignId) ? campaignId : "";
            calls.withTags("campaign", campaign, "operation", operation.name(), "outcome", outcome)
                    .record(latency);
            if (outcome.equals(SpinRejectedException.Reason.SPIN_IN_PROGRESS.name())) {
                contention.increment();
            }
        };
    }

    @Override
    public void committed(int batchSize) {
        batchSizes.record(batchSize);
    }

    @Override
    public void payoutAttempted(Payout payout, Duration lag) {
        payoutAttempts
                .withTags(
                        "campaign", payout.campaignId(), "state", payout.state().name())
                .increment();
        if (payout.state() == Payout.State.PAID) {
            payoutLag.record(lag);
        }
    }

    private static Duration[] millis(long... bounds) {
        return LongStream.of(bounds).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
    }
}

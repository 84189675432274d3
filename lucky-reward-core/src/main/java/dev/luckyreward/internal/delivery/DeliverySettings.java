package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.util.List;

/** What one dispatcher serves, and how. A handler of single payouts is one with a batch size of 1. */
record DeliverySettings(
        CampaignRuntime runtime,
        boolean allCampaigns,
        PayoutBatchHandler handler,
        int batchSize,
        int concurrency,
        Duration lease,
        RetryPolicy retries) {

    PayoutStore store() {
        return runtime.repository().payouts();
    }

    void settle(List<PayoutClaim> claims) {
        runtime.await(call -> store().settle(claims, call).thenApply(stored -> claims));
    }

    boolean serves(String campaignId) {
        return allCampaigns || runtime.campaignId().equals(campaignId);
    }

    /** For the log. */
    String scope() {
        return allCampaigns ? "all campaigns" : runtime.campaignId();
    }

    /** How long a claimed payout may wait for a slot before it is given back. */
    Duration longestWait() {
        return Duration.ofNanos(
                Math.min(lease.toNanos() / 4, Duration.ofSeconds(1).toNanos()));
    }

    /** How often leases are checked and outcomes stored while there are any. */
    Duration tick() {
        return Duration.ofNanos(
                Math.min(lease.toNanos() / 8, Duration.ofMillis(50).toNanos()));
    }
}

package dev.luckyreward.internal.delivery;

import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** What one dispatcher serves, and how. A handler of single payouts is one with a batch size of 1. */
record DeliverySettings(
        Node node,
        @Nullable String onlyCampaignId,
        PayoutBatchHandler handler,
        int batchSize,
        int concurrency,
        Duration lease,
        RetryPolicy retries,
        ExecutorService threads) {

    boolean serves(String campaignId) {
        return onlyCampaignId == null || onlyCampaignId.equals(campaignId);
    }

    boolean isClosed() {
        return threads.isShutdown();
    }

    /** An order that no call has finished goes to the wallet instead. It shares no batch with a prize. */
    void pay(List<Payout> batch) throws Exception {
        if (batch.get(0).cause() == Payout.Cause.ORDER) {
            batch.forEach(node.wallet()::refund);
        } else {
            handler.pay(batch);
        }
    }

    void settle(List<PayoutClaim> claims) {
        node.await(call -> node.repository().payouts().settle(claims, call).thenApply(stored -> claims));
    }
}

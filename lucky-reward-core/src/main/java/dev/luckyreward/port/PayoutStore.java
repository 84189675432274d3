package dev.luckyreward.port;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The queue of payouts, which {@link SpinRepository#update} fills. */
public interface PayoutStore {

    /**
     * Takes the pending payouts that have been due longest, never one that another claim is taking, and stores and
     * returns each as {@link Payout#claimedUntil}.
     */
    CompletableFuture<List<Payout>> claim(String campaignId, Instant dueBy, Instant leaseEnd, int limit, Call call);

    /**
     * Stores the state, due time and error of payouts that were claimed. {@code PAID} always counts and is final. Any
     * other state counts only if the stored payout is pending with the same number of attempts.
     */
    CompletableFuture<?> settle(String campaignId, List<Payout> payouts, Call call);

    /** Counts what is not yet paid. */
    CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call);

    /** The payouts that have been parked longest. */
    CompletableFuture<List<Payout>> parked(String campaignId, int limit, Call call);

    /** Makes the parked payout with this key, or with null all of them, pending with no attempts, and counts them. */
    CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call);
}

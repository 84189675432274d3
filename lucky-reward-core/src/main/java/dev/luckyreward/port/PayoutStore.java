package dev.luckyreward.port;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The queue of unpaid payouts, which {@link SpinRepository#update} fills. */
public interface PayoutStore {

    /**
     * What to claim in one campaign.
     *
     * @param dueFrom no payout that was due earlier is wanted, so a store need not search what it has long since paid
     * @param limit the most payouts to take
     */
    record Request(String campaignId, Instant dueFrom, int limit) {}

    /** For each campaign that has pending payouts due between the two times, inclusive, the earliest such time. */
    CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call);

    /**
     * Takes for each request the pending payouts that have been due longest, in that order, and never one that another
     * claim is taking. It stores each as due at the end of the lease, with one more unsettled claim. It counts no
     * attempt.
     */
    CompletableFuture<List<PayoutClaim>> claim(List<Request> requests, Instant dueBy, Instant leaseEnd, Call call);

    /**
     * Stores the outcomes of payouts that were claimed. One that is {@code PAID} is deleted however late that comes, and
     * counted for {@link BookStore#paidByHour} if it was still there. Of any other, the state, attempts, due time, error
     * and unsettled claims are stored, but only if the stored payout is pending and due at the claim's lease end.
     */
    CompletableFuture<?> settle(List<PayoutClaim> claims, Call call);

    /** Counts what is not yet paid. */
    CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call);

    /** A page of the parked payouts, those parked longest first. Ties come in the same order on every call. */
    CompletableFuture<List<Payout>> parked(String campaignId, int limit, long offset, Call call);

    /** Makes the parked payout with this key, or with null all of them, pending with no attempts, and counts them. */
    CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call);
}

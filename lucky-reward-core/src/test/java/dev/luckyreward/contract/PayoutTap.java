package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.GEMS;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.SpinRepository;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Notes what a dispatcher asks of the store, and can cut it off as the death of its process would. */
public class PayoutTap extends Relay {
    public final AtomicInteger polls = new AtomicInteger();
    public final List<Request> requests = new CopyOnWriteArrayList<>();
    public final List<List<PayoutClaim>> settled = new CopyOnWriteArrayList<>();
    public final List<Payout> added = new CopyOnWriteArrayList<>();
    public volatile boolean cutOff;

    public PayoutTap(SpinRepository target) {
        super(target);
    }

    /** A node like that of {@link Rig#owing}, behind this tap. */
    public SpinEngine node(Rig rig) {
        return rig.node(rig.daily(200).wheel(GEMS), this, rig.lock).build();
    }

    /** Starts the one dispatcher behind this tap, and waits until it runs. */
    public PayoutDispatcher start(Rig rig, PayoutDispatcher.Builder builder) {
        int before = polls.get();
        PayoutDispatcher dispatcher = rig.dispatcher(builder).start();
        Waiting.eventually("it runs", () -> polls.get() > before);
        return dispatcher;
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        Decision noted = view -> {
            Optional<Change> change = decision.decide(view);
            change.map(Change::payouts).ifPresent(added::addAll);
            return change;
        };
        return super.update(campaignId, uid, noted, call);
    }

    @Override
    public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
        polls.incrementAndGet();
        return super.earliestDue(dueFrom, dueBy, call);
    }

    @Override
    public CompletableFuture<List<PayoutClaim>> claim(List<Request> asked, Instant dueBy, Instant leaseEnd, Call call) {
        requests.addAll(asked);
        return cutOff ? gone() : super.claim(asked, dueBy, leaseEnd, call);
    }

    @Override
    public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
        return cutOff ? gone() : super.settle(claims, call).thenRun(() -> settled.add(claims));
    }

    private static <T> CompletableFuture<T> gone() {
        return CompletableFuture.failedFuture(new IllegalStateException("The store went away"));
    }
}

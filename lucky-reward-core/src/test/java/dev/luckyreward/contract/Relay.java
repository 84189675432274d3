package dev.luckyreward.contract;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.TextIdStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Passes every call on to the repository under test. A test overrides one to delay it or to make it fail. */
public class Relay implements SpinRepository, PayoutStore {
    private final SpinRepository target;

    public Relay(SpinRepository target) {
        this.target = target;
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        return target.update(campaignId, uid, decision, call);
    }

    @Override
    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return target.player(campaignId, uid, call);
    }

    @Override
    public CompletableFuture<List<StockLevel>> stock(String campaignId, Predicate<StockLevel> filter, Call call) {
        return target.stock(campaignId, filter, call);
    }

    @Override
    public CompletableFuture<List<SpinRecord>> records(String campaignId, long uid, long before, int limit, Call call) {
        return target.records(campaignId, uid, before, limit, call);
    }

    @Override
    public CampaignStore campaigns() {
        return target.campaigns();
    }

    @Override
    public Optional<TextIdStore> textIds() {
        return target.textIds();
    }

    @Override
    public BookStore books() {
        return target.books();
    }

    @Override
    public PayoutStore payouts() {
        return this;
    }

    @Override
    public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
        return target.payouts().earliestDue(dueFrom, dueBy, call);
    }

    @Override
    public CompletableFuture<List<PayoutClaim>> claim(
            List<Request> requests, Instant dueBy, Instant leaseEnd, Call call) {
        return target.payouts().claim(requests, dueBy, leaseEnd, call);
    }

    @Override
    public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
        return target.payouts().settle(claims, call);
    }

    @Override
    public CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call) {
        return target.payouts().backlog(campaignId, call);
    }

    @Override
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, long offset, Call call) {
        return target.payouts().parked(campaignId, limit, offset, call);
    }

    @Override
    public CompletableFuture<Integer> redrive(String campaignId, String key, Instant dueAt, Call call) {
        return target.payouts().redrive(campaignId, key, dueAt, call);
    }
}

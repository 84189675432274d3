package dev.luckyreward.internal.memory;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Payouts in the in-memory repository. */
record InMemoryPayouts(InMemoryTables.Database database) implements PayoutStore {

    @Override
    public CompletableFuture<List<Payout>> claim(
            String campaignId, Instant dueBy, Instant leaseEnd, int limit, Call call) {
        return database.write(campaignId, call, tables -> {
            List<Payout> claimed = tables.pending.stream()
                    .limit(limit)
                    .filter(payout -> !payout.dueAt().isAfter(dueBy))
                    .map(payout -> payout.claimedUntil(leaseEnd))
                    .toList();
            claimed.forEach(tables::put);
            return claimed;
        });
    }

    @Override
    public CompletableFuture<?> settle(String campaignId, List<Payout> payouts, Call call) {
        return database.write(campaignId, call, tables -> {
            for (Payout payout : payouts) {
                Payout stored = tables.history(payout.uid()).payouts.get(payout.key());
                if (stored == null || stored.state() == Payout.State.PAID) {
                    continue;
                }
                if (payout.state() == Payout.State.PAID
                        || (stored.state() == Payout.State.PENDING && stored.attempts() == payout.attempts())) {
                    tables.put(stored.with(payout.state(), stored.attempts(), payout.dueAt(), payout.lastError()));
                }
            }
            return payouts;
        });
    }

    @Override
    public CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call) {
        return database.read(campaignId, tables -> {
            Instant oldest = tables.pending.stream()
                    .map(Payout::wonAt)
                    .min(Comparator.naturalOrder())
                    .orElse(null);
            return new PayoutBacklog(tables.pending.size(), oldest, tables.parked.size());
        });
    }

    @Override
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, Call call) {
        return database.read(
                campaignId, tables -> tables.parked.stream().limit(limit).toList());
    }

    @Override
    public CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call) {
        return database.write(campaignId, call, tables -> {
            List<Payout> chosen = tables.parked.stream()
                    .filter(payout -> key == null || payout.key().equals(key))
                    .toList();
            chosen.forEach(payout -> tables.put(payout.with(Payout.State.PENDING, 0, dueAt, payout.lastError())));
            return chosen.size();
        });
    }
}

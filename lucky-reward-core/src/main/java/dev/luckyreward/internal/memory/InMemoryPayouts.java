package dev.luckyreward.internal.memory;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Payouts in the in-memory repository. */
record InMemoryPayouts(InMemoryTables.Database database) implements PayoutStore {

    @Override
    public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
        return database.readAll(campaigns -> {
            Map<String, Instant> earliest = new HashMap<>();
            campaigns.forEach((id, tables) ->
                    due(tables, dueFrom, dueBy).findFirst().ifPresent(payout -> earliest.put(id, payout.dueAt())));
            return earliest;
        });
    }

    @Override
    public CompletableFuture<List<PayoutClaim>> claim(
            List<Request> requests, Instant dueBy, Instant leaseEnd, Call call) {
        return database.writeAll(call, campaigns -> {
            List<PayoutClaim> claims = new ArrayList<>();
            for (Request request : requests) {
                InMemoryTables tables = campaigns.getOrDefault(request.campaignId(), new InMemoryTables());
                for (Payout payout : due(tables, request.dueFrom(), dueBy)
                        .limit(request.limit())
                        .toList()) {
                    claims.add(new PayoutClaim(
                            payout, leaseEnd, tables.unsettledClaims.merge(payout.key(), 1, Integer::sum) - 1));
                    tables.put(payout.with(payout.state(), payout.attempts(), leaseEnd, payout.lastError()));
                }
            }
            return claims;
        });
    }

    private static Stream<Payout> due(InMemoryTables tables, Instant dueFrom, Instant dueBy) {
        return tables.pending.stream()
                .takeWhile(payout -> !payout.dueAt().isAfter(dueBy))
                .filter(payout -> !payout.dueAt().isBefore(dueFrom));
    }

    @Override
    public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
        return database.writeAll(call, campaigns -> {
            for (PayoutClaim claim : claims) {
                Payout payout = claim.payout();
                InMemoryTables tables = campaigns.getOrDefault(payout.campaignId(), new InMemoryTables());
                Payout stored = tables.history(payout.uid()).payouts.get(payout.key());
                if (stored == null) {
                    continue;
                }
                if (payout.state() == Payout.State.PAID
                        || (stored.state() == Payout.State.PENDING
                                && stored.dueAt().equals(claim.leaseEnd()))) {
                    tables.unsettledClaims.put(payout.key(), claim.unsettledClaims());
                    tables.put(stored.with(payout.state(), payout.attempts(), payout.dueAt(), payout.lastError()));
                }
            }
            return claims;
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
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, long offset, Call call) {
        return database.read(
                campaignId,
                tables -> tables.parked.stream().skip(offset).limit(limit).toList());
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

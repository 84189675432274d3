package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.internal.repository.DatabaseStores;
import dev.luckyreward.jdbi.internal.session.SqlErrors;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The payout queues of all shards as one. A payout is claimed and settled on its own shard.
 *
 * <p>A shard that is down or hangs fails one call. It is then left out, so that the other shards' players
 * are still paid, until a search that no one waits for finds it back.
 */
final class ShardedPayouts implements PayoutStore {

    private record Due(DatabaseStores shard, String campaignId, Instant at) {}

    private final DatabaseStores shared;
    private final List<DatabaseStores> shards;
    private final LongFunction<DatabaseStores> shardOf;
    private final Set<DatabaseStores> outOfReach = ConcurrentHashMap.newKeySet();

    ShardedPayouts(DatabaseStores shared, List<DatabaseStores> shards, LongFunction<DatabaseStores> shardOf) {
        this.shared = shared;
        this.shards = shards;
        this.shardOf = shardOf;
    }

    @Override
    public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
        return shared.payouts().campaignIds(call).thenCompose(ids -> earliestAmong(ids, dueFrom, dueBy, call));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private CompletableFuture<Map<String, Instant>> earliestAmong(
            List<String> ids, Instant dueFrom, Instant dueBy, Call call) {
        for (DatabaseStores lost : outOfReach) {
            lost.payouts()
                    .earliestAmong(ids, dueBy, dueBy, Call.within(call.remaining()))
                    .thenRun(() -> outOfReach.remove(lost));
        }
        return fromReachable(call, shard -> shard.payouts().earliestAmong(ids, dueFrom, dueBy, call))
                .thenApply(found -> found.stream()
                        .flatMap(earliest -> earliest.entrySet().stream())
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, Map.Entry::getValue, BinaryOperator.minBy(Instant::compareTo))));
    }

    /** It first looks at what each shard has due, with no lock, to share out the limit. */
    @Override
    public CompletableFuture<List<PayoutClaim>> claim(
            List<Request> requests, Instant dueBy, Instant leaseEnd, Call call) {
        if (requests.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return fromReachable(
                        call,
                        shard -> shard.payouts()
                                .dueTimes(requests, dueBy, call)
                                .thenApply(times -> times.stream()
                                        .map(time -> new Due(shard, time.campaignId(), time.value()))
                                        .toList()))
                .thenCompose(due -> claim(shares(requests, Futures.flat(due)), dueBy, leaseEnd, call));
    }

    /** For each shard, as many as it has among those that have been due longest. */
    private static Map<DatabaseStores, List<Request>> shares(List<Request> requests, List<Due> due) {
        Map<String, List<Due>> byCampaign = due.stream().collect(Collectors.groupingBy(Due::campaignId));
        Map<DatabaseStores, List<Request>> shares = new LinkedHashMap<>();
        for (Request request : requests) {
            byCampaign.getOrDefault(request.campaignId(), List.of()).stream()
                    .sorted(Comparator.comparing(Due::at))
                    .limit(request.limit())
                    .collect(Collectors.groupingBy(Due::shard, Collectors.counting()))
                    .forEach((shard, count) -> shares.computeIfAbsent(shard, first -> new ArrayList<>())
                            .add(new Request(request.campaignId(), request.dueFrom(), count.intValue())));
        }
        return shares;
    }

    /** What one shard has claimed is delivered even if another fails. That one's payouts are found by a later search. */
    private CompletableFuture<List<PayoutClaim>> claim(
            Map<DatabaseStores, List<Request>> shares, Instant dueBy, Instant leaseEnd, Call call) {
        Queue<PayoutClaim> claimed = new ConcurrentLinkedQueue<>();
        return Futures.allWrite(
                        shares.entrySet(),
                        call,
                        (share, part) -> watched(
                                        share.getKey(),
                                        call,
                                        share.getKey().payouts().claim(share.getValue(), dueBy, leaseEnd, part))
                                .thenApply(claimed::addAll))
                .exceptionallyCompose(failure -> claimed.isEmpty()
                        ? CompletableFuture.failedFuture(failure)
                        : CompletableFuture.completedFuture(List.of()))
                .thenApply(ended -> claimed.stream()
                        .sorted(Comparator.comparing(claim -> claim.payout().dueAt()))
                        .toList());
    }

    @Override
    public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
        Map<DatabaseStores, List<PayoutClaim>> byShard = claims.stream()
                .collect(Collectors.groupingBy(
                        claim -> shardOf.apply(claim.payout().uid())));
        return Futures.allWrite(
                byShard.entrySet(),
                call,
                (own, part) -> outOfReach.contains(own.getKey()) && outOfReach.size() < shards.size()
                        ? CompletableFuture.<Boolean>failedFuture(new UnavailableException("A shard is out of reach"))
                        : watched(
                                own.getKey(),
                                call,
                                own.getKey()
                                        .payouts()
                                        .settle(own.getValue(), part)
                                        .thenApply(done -> true)));
    }

    @Override
    public CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call) {
        return Futures.all(shards, shard -> shard.payouts().backlog(campaignId, call))
                .thenApply(backlogs -> new PayoutBacklog(
                        backlogs.stream().mapToLong(PayoutBacklog::pending).sum(),
                        backlogs.stream()
                                .map(PayoutBacklog::oldestWonAt)
                                .filter(Objects::nonNull)
                                .min(Comparator.naturalOrder())
                                .orElse(null),
                        backlogs.stream().mapToLong(PayoutBacklog::parked).sum()));
    }

    @Override
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, long offset, Call call) {
        int end = (int) Math.min(Integer.MAX_VALUE - limit, offset) + limit;
        return Futures.all(shards, shard -> shard.payouts().parked(campaignId, end, 0, call))
                .thenApply(pages ->
                        Futures.first(pages, Comparator.comparing(Payout::dueAt).thenComparing(Payout::key), end)
                                .stream()
                                .skip(offset)
                                .toList());
    }

    @Override
    public CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call) {
        return Futures.allWrite(shards, call, (shard, part) -> shard.payouts().redrive(campaignId, key, dueAt, part))
                .thenApply(counts -> counts.stream().mapToInt(Integer::intValue).sum());
    }

    /** With no shard in reach it tries them all, so that the caller gets the fault. */
    private <T> CompletableFuture<List<T>> fromReachable(
            Call call, Function<DatabaseStores, CompletableFuture<T>> read) {
        List<DatabaseStores> reachable =
                shards.stream().filter(shard -> !outOfReach.contains(shard)).toList();
        return Futures.all(reachable.isEmpty() ? shards : reachable, shard -> watched(shard, call, read.apply(shard)));
    }

    /** Gives the shard two thirds of the time left, so that the other shards' answers still reach the caller. */
    private <T> CompletableFuture<T> watched(DatabaseStores shard, Call call, CompletableFuture<T> work) {
        return work.copy()
                .orTimeout(call.remaining().toMillis() * 2 / 3, TimeUnit.MILLISECONDS)
                .whenComplete((answer, failure) -> {
                    if (failure == null) {
                        outOfReach.remove(shard);
                    } else if (failure instanceof TimeoutException || SqlErrors.isAboutConnection(failure)) {
                        outOfReach.add(shard);
                    }
                });
    }
}

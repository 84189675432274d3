package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.jdbi.internal.repository.DatabaseStores;
import dev.luckyreward.jdbi.internal.session.RateLimit;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.store.SqlCampaigns;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.StockLevel;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Settles holds on stock: it forgets those whose wins were stored, and gives the others' stock back. Any node that is
 * playing the campaign does so about once a second.
 *
 * <p>No waiting time decides that a win will not come. A batch writes its receipt before its hold commits. So for a hold
 * that can be seen, the receipt is committed, or locked by a transaction that is still open, or rolled back for good. A
 * locking read waits for the open transaction, and so tells the other two apart.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class StockHolds {
    private static final Logger LOG = LoggerFactory.getLogger(StockHolds.class);
    private static final int PAGE = 1_024;
    private static final int IDS_PER_STATEMENT = 128;
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration DEADLINE = Duration.ofSeconds(3);

    private final TaskQueue shared;
    private final List<TaskQueue> shards;
    private final RateLimit warnings = new RateLimit(Duration.ofMinutes(1));

    /** The campaigns that are being settled, or were a moment ago. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    StockHolds(DatabaseStores shared, List<DatabaseStores> shards) {
        this.shared = shared.newQueue("stock-holds", 1);
        this.shards = shards.stream()
                .map(shard -> shard.newQueue("stock-receipts", 1))
                .toList();
    }

    /** Returns at once. */
    void settleSoon(String campaignId) {
        if (busy.add(campaignId)) {
            settle(campaignId).whenComplete((done, failure) -> {
                if (failure != null && warnings.tryAcquire()) {
                    LOG.warn("Stock of {} that is held cannot be settled yet: {}", campaignId, failure.getMessage());
                }
                CompletableFuture.delayedExecutor(PAUSE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(() -> busy.remove(campaignId));
            });
        }
    }

    private CompletableFuture<Boolean> settle(String campaignId) {
        return shared.query(
                        Call.within(DEADLINE),
                        session -> session.query(StockHold.TABLE.select("ORDER BY hold_id LIMIT " + PAGE))
                                .bind("campaign", campaignId)
                                .map(StockHold::read)
                                .list())
                .thenCompose(holds -> holds.isEmpty()
                        ? CompletableFuture.completedFuture(true)
                        : settle(campaignId, holds)
                                .thenCompose(done -> holds.size() < PAGE
                                        ? CompletableFuture.completedFuture(true)
                                        : settle(campaignId)));
    }

    /** A receipt is deleted only after its hold, since a hold with no receipt means that the wins were lost. */
    private CompletableFuture<?> settle(String campaignId, List<StockHold> holds) {
        String lastId = holds.get(holds.size() - 1).id();
        return Futures.all(
                        shards,
                        shard -> shard.write(
                                Call.within(DEADLINE),
                                session -> StockHold.receipts(session, campaignId, " AND hold_id <= :last FOR UPDATE")
                                        .bind("last", lastId)
                                        .mapTo(String.class)
                                        .list()))
                .thenCompose(receipts -> shared.write(Call.within(DEADLINE), session -> {
                            release(session, campaignId, holds, Futures.flat(receipts));
                            return true;
                        })
                        .thenCompose(done -> Futures.all(
                                IntStream.range(0, shards.size())
                                        .filter(i -> !receipts.get(i).isEmpty())
                                        .boxed()
                                        .toList(),
                                i -> shards.get(i)
                                        .write(
                                                Call.within(DEADLINE),
                                                session -> delete(
                                                        session,
                                                        "lucky_reward_stock_receipt",
                                                        campaignId,
                                                        receipts.get(i))))));
    }

    /** The lock on the campaign keeps holds from vanishing while {@link ShardedBooks#scanStock} takes its snapshots. */
    private static void release(Session session, String campaignId, List<StockHold> holds, List<String> receipts) {
        SqlCampaigns.lock(session, campaignId);
        Set<String> stored = Set.copyOf(receipts);
        // These are read again, since a receipt may be of a hold that came after the first read.
        List<StockHold> returns = session.query(StockHold.TABLE.select("AND won < 0"))
                .bind("campaign", campaignId)
                .map(StockHold::read)
                .list();
        Stream.concat(
                        holds.stream().filter(hold -> !stored.contains(hold.id())),
                        returns.stream().filter(hold -> stored.contains(hold.id())))
                .sorted(Comparator.comparing(hold -> hold.wins().prizeId()))
                .forEach(hold -> giveBack(session, campaignId, hold, hold.excess(stored.contains(hold.id()))));
        delete(session, StockHold.TABLE.name(), campaignId, receipts);
    }

    private static void giveBack(Session session, String campaignId, StockHold hold, Optional<StockLevel> excess) {
        Map<String, String> key = Map.of(
                "campaign", campaignId, "hold", hold.id(), "prize", hold.wins().prizeId());
        int deleted = session.update(
                        "DELETE FROM lucky_reward_stock_hold WHERE campaign = :campaign AND hold_id = :hold AND prize_id = :prize")
                .bindMap(key)
                .execute();
        // Otherwise another node has settled it, and may have deleted the receipt that this one looked for.
        if (deleted == 1 && excess.isPresent()) {
            session.query(StockRow.TABLE.select("AND prize_id = :prize FOR UPDATE"))
                    .bindMap(key)
                    .map(StockRow::readRevised)
                    .findOne()
                    .ifPresent(level -> session.upsert(
                            StockRow.WRITE,
                            campaignId,
                            List.of(level.followedBy(level.value().without(excess.get())))));
        }
    }

    /** The last id is repeated to fill each statement, so that the engine has one text to parse. */
    private static int delete(Session session, String table, String campaignId, List<String> holdIds) {
        int deleted = 0;
        for (int from = 0; from < holdIds.size(); from += IDS_PER_STATEMENT) {
            List<String> ids = IntStream.range(from, from + IDS_PER_STATEMENT)
                    .mapToObj(i -> holdIds.get(Math.min(i, holdIds.size() - 1)))
                    .toList();
            deleted += session.update("DELETE FROM " + table + " WHERE campaign = :campaign AND hold_id IN (<ids>)")
                    .bind("campaign", campaignId)
                    .bindList("ids", ids)
                    .execute();
        }
        return deleted;
    }
}

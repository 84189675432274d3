package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.repository.DatabaseStores;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.store.SqlBooks;
import dev.luckyreward.jdbi.internal.store.SqlCampaigns;
import dev.luckyreward.jdbi.internal.store.SqlDeletion;
import dev.luckyreward.jdbi.internal.store.SqlListing;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * Reports, erasure and deletion over all shards. Each shard is read as of a moment of its own, which is enough because
 * a player's rows are all on one. A shard that is down fails the call, so a report is never short of a shard.
 *
 * @param databases the shards, and the shared database if it is none of them
 */
record ShardedBooks(
        DatabaseStores shared,
        List<DatabaseStores> shards,
        List<DatabaseStores> databases,
        LongFunction<DatabaseStores> shardOf)
        implements BookStore {

    private static final List<Table<?>> OWN_TABLES = List.of(
            StockHold.TABLE,
            new Table<>("lucky_reward_stock_receipt", List.of("campaign"), List.of()),
            SharedDatabase.HOLDERS);

    private static final Comparator<SpinRecord> BY_POSITION = Comparator.comparing(SpinRecord::at)
            .thenComparingLong(SpinRecord::uid)
            .thenComparingLong(SpinRecord::sequence);

    @Override
    public CompletableFuture<List<PlayerState>> players(String campaignId, long fromUid, int limit, Call call) {
        return Futures.all(shards, shard -> shard.books().players(campaignId, fromUid, limit, call))
                .thenApply(pages -> Futures.first(pages, Comparator.comparingLong(PlayerState::uid), limit));
    }

    /** One shard after another, since a reader takes one row at a time. */
    @Override
    public CompletableFuture<?> scan(String campaignId, Range range, Reader reader, Call call) {
        CompletableFuture<?> scanned = CompletableFuture.completedFuture(true);
        for (DatabaseStores shard :
                range.firstUid() == range.lastUid() ? List.of(shardOf.apply(range.firstUid())) : shards) {
            scanned = scanned.thenCompose(done -> shard.books().scan(campaignId, range, reader, call));
        }
        return scanned;
    }

    @Override
    public CompletableFuture<List<SpinRecord>> recordsAfter(
            String campaignId, Position after, Instant before, int limit, Call call) {
        return Futures.all(shards, shard -> shard.books().recordsAfter(campaignId, after, before, limit, call))
                .thenApply(pages -> Futures.first(pages, BY_POSITION, limit));
    }

    @Override
    public CompletableFuture<Optional<LedgerEntry>> grant(String campaignId, String keyHash, Call call) {
        return Futures.all(shards, shard -> shard.books().grant(campaignId, keyHash, call))
                .thenApply(found -> found.stream().flatMap(Optional::stream).findAny());
    }

    @Override
    public CompletableFuture<List<Totals.Line>> totals(String campaignId, Instant from, Instant to, Call call) {
        return Futures.all(shards, shard -> shard.books().totals(campaignId, from, to, call))
                .thenApply(parts -> {
                    Map<Totals.Line, Totals.Line> sums = new HashMap<>();
                    Futures.flat(parts).forEach(line -> line.addTo(sums));
                    return List.copyOf(sums.values());
                });
    }

    /**
     * The shards' snapshots are taken before that of the stock, so the stock counts every win in them. Whatever else it
     * counts has a hold with no receipt in them, because no hold is settled while the campaign is locked.
     */
    @Override
    public CompletableFuture<List<StockLevel>> scanStock(
            String campaignId, Consumer<StockLevel> levels, Consumer<Win> wins, Call call) {
        return shared.books().reports().snapshot(call, stock -> {
            List<Session> snapshots = new ArrayList<>();
            try {
                for (DatabaseStores shard : shards) {
                    snapshots.add(shard.database().open(Access.SNAPSHOT, call));
                }
                Set<String> receipts = new HashSet<>();
                List<StockHold> holds;
                try (Session lock = shared.database().open(Access.WRITE, call)) {
                    lock.begin(TimeLimit.atLeast(call.remaining()));
                    SqlCampaigns.lock(lock, campaignId);
                    for (Session snapshot : snapshots) {
                        snapshot.begin(TimeLimit.atLeast(call.remaining()));
                        StockHold.receipts(snapshot, campaignId, "")
                                .mapTo(String.class)
                                .forEach(receipts::add);
                    }
                    holds = stock.query(StockHold.TABLE.select(""))
                            .bind("campaign", campaignId)
                            .map(StockHold::read)
                            .list();
                    // This fails if the lock was lost meanwhile.
                    lock.commit();
                }
                List<StockLevel> all = stock.query(StockRow.TABLE.select(""))
                        .bind("campaign", campaignId)
                        .map(StockRow::read)
                        .list();
                all.forEach(levels);
                List<String> prizeIds = all.stream().map(StockLevel::prizeId).toList();
                for (List<String> page : SqlListing.pages(prizeIds, SqlListing.IDS_PER_QUERY)) {
                    snapshots.forEach(snapshot ->
                            SqlBooks.streamWins(snapshot, campaignId, query -> query.bindList("prizes", page), wins));
                }
                return holds.stream()
                        .flatMap(hold -> hold.excess(receipts.contains(hold.id())).stream())
                        .toList();
            } catch (SQLException e) {
                throw new ConnectionException(e);
            } finally {
                snapshots.forEach(Session::close);
            }
        });
    }

    /** A key can be tied to a player who has no row, if the grant was cut between its two commits. */
    @Override
    public CompletableFuture<Set<String>> campaignsOf(long uid, Call call) {
        return shared.books()
                .reports()
                .query(call, SqlListing::everyId)
                .thenCompose(ids -> campaignsWith(shardOf.apply(uid), PlayerRow.TABLE, ids, uid, call)
                        .thenCombine(
                                campaignsWith(shared, SharedDatabase.HOLDERS, ids, uid, call),
                                (played, tied) -> Stream.concat(played.stream(), tied.stream())
                                        .collect(Collectors.toSet())));
    }

    private static CompletableFuture<Set<String>> campaignsWith(
            DatabaseStores database, Table<?> table, List<String> ids, long uid, Call call) {
        return database.books().reports().snapshot(call, session -> SqlListing.campaignsWith(session, table, ids, uid));
    }

    /** The holders go last. A key that was tied to the player and gave nothing is freed, so that its order can be refunded. */
    @Override
    public CompletableFuture<Boolean> erase(String campaignId, Closing closing, Call call) {
        long uid = closing.uid();
        DatabaseStores shard = shardOf.apply(uid);
        return cutShortKeys(campaignId, uid, call)
                .thenCompose(cutShort -> shard.books()
                        .erase(campaignId, closing, call)
                        .thenCompose(erased -> shard.players()
                                .player(campaignId, uid, Call.within(call.remaining()))
                                .thenCompose(player -> !player.erased()
                                        ? CompletableFuture.completedFuture(0)
                                        : shared.books()
                                                .reports()
                                                .write(
                                                        Call.within(call.remaining()),
                                                        session -> forgetHolder(
                                                                session,
                                                                campaignId,
                                                                uid,
                                                                erased ? cutShort : List.of())))
                                .thenApply(forgotten -> erased)));
    }

    /** The entries are read first, since a purge removes a holder first. A later commit makes the erasure fail. */
    private CompletableFuture<List<byte[]>> cutShortKeys(String campaignId, long uid, Call call) {
        return shardOf.apply(uid)
                .books()
                .reports()
                .query(
                        call,
                        session -> session.query(LedgerRow.TABLE.select("AND uid = :uid AND kind <> 'REFUND'"))
                                .bindMap(InCampaign.arguments(campaignId))
                                .bind("uid", uid)
                                .map(LedgerRow::read)
                                .map(entry -> ByteBuffer.wrap(LedgerRow.storedHash(entry.keyHash())))
                                .set())
                .thenCompose(used -> shared.books()
                        .reports()
                        .query(
                                call,
                                session -> session.query(SharedDatabase.HOLDERS.select("AND uid = :uid"))
                                        .bindMap(InCampaign.arguments(campaignId))
                                        .bind("uid", uid)
                                        .map((row, context) -> row.getBytes("key_hash"))
                                        .filter(hash -> !used.contains(ByteBuffer.wrap(hash)))
                                        .list()));
    }

    private static int forgetHolder(Session session, String campaignId, long uid, List<byte[]> freed) {
        freed.forEach(hash -> session.update(
                        "DELETE FROM lucky_reward_grant_key WHERE campaign_no = :campaignNo AND key_hash = :hash")
                .bindMap(InCampaign.arguments(campaignId))
                .bind("hash", hash)
                .execute());
        return session.update("DELETE FROM lucky_reward_key_holder WHERE campaign_no = :campaignNo AND uid = :uid")
                .bindMap(InCampaign.arguments(campaignId))
                .bind("uid", uid)
                .execute();
    }

    @Override
    public CompletableFuture<Boolean> claim(String campaignId, List<String> keyHashes, Call call) {
        return shared.books().claim(campaignId, keyHashes, call);
    }

    @Override
    public CompletableFuture<?> markPurged(String campaignId, Instant before, Call call) {
        return shared.books().markPurged(campaignId, before, call);
    }

    @Override
    public CompletableFuture<Instant> purgedBefore(String campaignId, Call call) {
        return shared.books().purgedBefore(campaignId, call);
    }

    @Override
    public CompletableFuture<SortedMap<Long, Long>> playersWithStepsBefore(
            String campaignId, Instant before, long fromUid, int limit, Call call) {
        return Futures.all(
                        shards, shard -> shard.books().playersWithStepsBefore(campaignId, before, fromUid, limit, call))
                .thenApply(pages -> {
                    NavigableMap<Long, Long> first = new TreeMap<>();
                    pages.forEach(first::putAll);
                    while (first.size() > limit) {
                        first.pollLastEntry();
                    }
                    return first;
                });
    }

    /**
     * A key that has a holder and no ledger entry is a grant that was cut short, which its repeat completes. So the keys
     * forget their holder before their entries go.
     */
    @Override
    public CompletableFuture<Boolean> purge(String campaignId, Purged purged, Call call) {
        Function<Session, int[]> forgetHolders = session -> {
            PreparedBatch batch = session.batch(
                    "DELETE FROM lucky_reward_key_holder WHERE campaign_no = :campaignNo AND key_hash = :hash");
            purged.entries()
                    .forEach(entry -> batch.bind("campaignNo", InCampaign.number(campaignId))
                            .bind("hash", LedgerRow.storedHash(entry.keyHash()))
                            .add());
            return batch.execute();
        };
        CompletableFuture<?> forgotten = purged.entries().isEmpty()
                ? CompletableFuture.completedFuture(true)
                : shared.books().reports().write(Call.within(call.remaining()), forgetHolders);
        return forgotten.thenCompose(
                done -> shardOf.apply(purged.opening().uid()).books().purge(campaignId, purged, call));
    }

    /** One commit, on the first database that still has rows. No version goes while any database has other rows. */
    @Override
    public CompletableFuture<Integer> deleteSome(String campaignId, int limit, Call call) {
        List<DatabaseStores> all =
                Stream.concat(shards.stream(), Stream.of(shared)).toList();
        List<Table<?>> playTables = Stream.concat(SqlDeletion.PLAY_TABLES.stream(), OWN_TABLES.stream())
                .toList();
        CompletableFuture<Integer> deleted = CompletableFuture.completedFuture(0);
        for (List<Table<?>> tables : List.of(playTables, SqlDeletion.VERSION_TABLES)) {
            for (DatabaseStores database : all) {
                deleted = deleted.thenCompose(count -> {
                    if (count > 0) {
                        return CompletableFuture.completedFuture(count);
                    }
                    // A commit that deleted nothing has written nothing.
                    call.rolledBack();
                    return database.books()
                            .reports()
                            .write(call, session -> SqlDeletion.deleteSome(session, tables, campaignId, limit));
                });
            }
        }
        return deleted;
    }

    /** The shared database may have counts from before there were shards. */
    @Override
    public CompletableFuture<Map<Instant, Long>> paidByHour(String campaignId, Call call) {
        return Futures.all(databases, database -> database.books().paidByHour(campaignId, call))
                .thenApply(parts -> parts.stream()
                        .flatMap(counts -> counts.entrySet().stream())
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum)));
    }

    @Override
    public CompletableFuture<Erased> erased(String campaignId, Call call) {
        return Futures.all(shards, shard -> shard.books().erased(campaignId, call))
                .thenApply(parts -> new Erased(
                        parts.stream().map(Erased::spins).reduce(Spins.NONE, Spins::plus),
                        Futures.flat(parts.stream().map(Erased::lines).toList())));
    }
}

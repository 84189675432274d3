package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.batch.BatchHints;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.DormantRow;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.OpeningRow;
import dev.luckyreward.jdbi.internal.table.OwnerlessRow;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;

/**
 * The SQL of one transaction for several players, of any campaigns.
 *
 * <p>The lock on a player's row makes updates take turns. Safety does not rest on it, and a new player has no row to
 * lock: each write names the revision that it replaces, so of two that were decided on one state, the second fails and
 * is decided again.
 */
final class BatchTransaction {

    private static final Comparator<InCampaign<Change>> BY_PLAYER = Comparator.<InCampaign<Change>, String>comparing(
                    InCampaign::campaignId)
            .thenComparingLong(change -> change.value().player().uid());

    private final Session session;
    private final SharedRows shared;
    private final boolean allowsLookUps;
    private final boolean waitsForStock;
    private final Map<String, LockedStock> stocks = new TreeMap<>();

    /** The players that are locked here, and those that are new. */
    private final Map<InCampaign<Long>, Revised<PlayerState>> players = new HashMap<>();

    /** Most grants bring a new key. One query finds those, which then need no look-up of their own. */
    private final Set<InCampaign<String>> newKeys;

    private final Set<InCampaign<Long>> served = new HashSet<>();
    private final Map<PendingUpdate, Change> changes = new HashMap<>();

    /** Locks those of the players that no one else holds. */
    BatchTransaction(Session session, SharedRows shared, List<PendingUpdate> batch, Route route) {
        Dialect dialect = session.dialect();
        this.session = session;
        this.shared = shared;
        this.allowsLookUps = route != Route.ORDINARY || batch.size() == 1 || !dialect.writesInParallel();
        this.waitsForStock = route == Route.WAITS_FOR_STOCK;

        List<InCampaign<Long>> keys = new ArrayList<>(batch.size());
        List<InCampaign<String>> keyHashes = new ArrayList<>(0);
        for (PendingUpdate update : batch) {
            keys.add(update.player);
            BatchHints.of(update.decision).keyHash().ifPresent(hash -> keyHashes.add(update.player.with(hash)));
            if (!update.prizeIds.isEmpty()) {
                stockOf(update).expect(update.prizeIds);
            }
        }
        session.select(
                        keys,
                        some -> dialect.selectRows(
                                PlayerRow.TABLE, PlayerRow.TABLE.allColumns(), some, dialect.skipLocked()),
                        InCampaign.reader(keys, PlayerRow::readRevised))
                .forEach(row -> players.put(row.with(row.value().value().uid()), row.value()));
        players.forEach(session.lastSeen()::locked);
        keys.removeIf(players::containsKey);
        keys.forEach(key -> players.put(key, Revised.absent(PlayerState.blank(key.value()))));
        // Those that have a row after all are not new, but were skipped.
        session.select(
                        keys,
                        some -> dialect.selectRows(PlayerRow.TABLE, "campaign_no,uid", some, ""),
                        InCampaign.reader(keys, (row, context) -> row.getLong("uid")))
                .forEach(players::remove);
        this.newKeys = keyHashes.isEmpty() ? Set.of() : shared.unclaimed(keyHashes);
    }

    boolean isLockedElsewhere(PendingUpdate update) {
        return !players.containsKey(update.player);
    }

    /** Whether this is the player's first update in the transaction. A second must wait for the next. */
    boolean takeTurn(PendingUpdate update) {
        return served.add(update.player);
    }

    /** Runs the decision, and says whether it changes anything. */
    boolean decide(PendingUpdate update) {
        Optional<Change> decided = update.decision.decide(new View(update));
        decided.ifPresent(change -> {
            change.stock().forEach(level -> stockOf(update).change(level));
            changes.put(update, change);
        });
        return decided.isPresent();
    }

    /** Forgets every decision, and keeps the locks. Nothing has been written yet. */
    void forgetDecisions() {
        served.clear();
        changes.clear();
        stocks.values().forEach(LockedStock::forgetChanges);
    }

    /**
     * Returns the players' new rows. Rows that can collide go first and in order, so that two transactions wait instead of
     * deadlocking.
     */
    List<InCampaign<Revised<PlayerState>>> write() {
        List<InCampaign<Change>> sorted = new ArrayList<>(changes.size());
        changes.forEach((update, change) -> sorted.add(new InCampaign<>(update.campaignId, change)));
        sorted.sort(BY_PLAYER);
        List<InCampaign<Revised<PlayerState>>> states = new ArrayList<>(sorted.size());
        for (InCampaign<Change> change : sorted) {
            PlayerState next = change.value().player();
            Revised<PlayerState> stored = stored(new InCampaign<>(change.campaignId(), next.uid()));
            states.add(new InCampaign<>(change.campaignId(), stored.followedBy(next)));
        }
        List<SharedRows.Claim> claims = new ArrayList<>(0);
        changes.forEach((update, change) ->
                change.claimedKeys().forEach(hash -> claims.add(new SharedRows.Claim(update.player, hash))));
        claims.sort(Comparator.comparing(SharedRows.Claim::keyHash));
        List<SharedRows.StockChange> levels = new ArrayList<>(0);
        stocks.values().forEach(stock -> levels.addAll(stock.changes()));

        session.upsert(PlayerRow.WRITE, states);
        sorted.forEach(this::writeDormantCounts);
        shared.writeClaims(claims);
        session.insert(RecordRow.TABLE, all(sorted, Change::records));
        session.insert(PayoutRow.TABLE, all(sorted, Change::payouts));
        session.insert(LedgerRow.TABLE, all(sorted, Change::entries));
        session.insert(OwnerlessRow.TABLE, all(sorted, Change::ownerless));
        session.delete(PayoutRow.TABLE, all(sorted, Change::removedPayouts));
        shared.writeStock(levels);
        return states;
    }

    /** Rare enough to take statements of its own. */
    private void writeDormantCounts(InCampaign<Change> change) {
        Map<String, Long> counts = change.value().dormantCounts();
        if (counts != null) {
            long uid = change.value().player().uid();
            session.update("DELETE FROM lucky_reward_dormant_counts WHERE campaign_no = :campaignNo AND uid = :uid")
                    .bindMap(InCampaign.arguments(change.campaignId()))
                    .bind("uid", uid)
                    .execute();
            session.insert(DormantRow.TABLE, change.campaignId(), List.of(new DormantRow(uid, counts)));
        }
    }

    private Revised<PlayerState> stored(InCampaign<Long> player) {
        return Objects.requireNonNull(players.get(player));
    }

    private LockedStock stockOf(PendingUpdate update) {
        return stocks.computeIfAbsent(update.campaignId, id -> new LockedStock(shared, id, waitsForStock));
    }

    private static <T> List<InCampaign<T>> all(List<InCampaign<Change>> changes, Function<Change, List<T>> part) {
        List<InCampaign<T>> rows = new ArrayList<>();
        changes.forEach(change ->
                part.apply(change.value()).forEach(row -> rows.add(new InCampaign<>(change.campaignId(), row))));
        return rows;
    }

    /** A new player has no history here, whatever has been committed since the row was looked for. */
    private final class View implements PlayerView {
        private final PendingUpdate update;
        private final PlayerState player;
        private final boolean isNew;

        View(PendingUpdate update) {
            Revised<PlayerState> stored = stored(update.player);
            this.update = update;
            this.player = stored.value();
            this.isNew = stored.isAbsent();
        }

        @Override
        public PlayerState player() {
            return player;
        }

        @Override
        public StockLevel stock(String prizeId) {
            return stockOf(update).level(prizeId).orElseThrow(() -> {
                update.prizeIds.add(prizeId);
                return new Reroute(Route.WAITS_FOR_STOCK);
            });
        }

        @Override
        public List<SpinRecord> records(long firstSequence, long lastSequence) {
            return isNew
                    ? List.of()
                    : lookUp(RecordRow.TABLE.select("AND uid = :uid AND seq BETWEEN :first AND :last ORDER BY seq"))
                            .bind("first", firstSequence)
                            .bind("last", lastSequence)
                            .map(RecordRow::read)
                            .list();
        }

        @Override
        public Map<String, Long> dormantCounts() {
            return lookUp(DormantRow.TABLE.select("AND uid = :uid"))
                    .map(DormantRow::read)
                    .findOne()
                    .map(DormantRow::counts)
                    .orElse(Map.of());
        }

        @Override
        public OpeningBalance opening() {
            OpeningBalance none = OpeningBalance.none(player.uid());
            return isNew
                    ? none
                    : lookUp(OpeningRow.OF_PLAYER)
                            .map(OpeningRow::read)
                            .findOne()
                            .orElse(none);
        }

        @Override
        public Map<String, Long> wins(Instant since, long firstCycleId) {
            return isNew ? Map.of() : RecordRow.countWins(lookUp(RecordRow.COUNT_WINS), since, firstCycleId);
        }

        @Override
        public List<LedgerEntry> entries(String keyHash) {
            return isNew || newKeys.contains(update.player.with(keyHash))
                    ? List.of()
                    : lookUp(LedgerRow.TABLE.select("AND uid = :uid AND key_prefix = :prefix"))
                            .bind("prefix", LedgerRow.keyPrefix(keyHash))
                            .map(LedgerRow::read)
                            .filter(entry -> entry.keyHash().equals(keyHash))
                            .list();
        }

        @Override
        public List<LedgerEntry> revokes() {
            return ofKinds("'REVOKE'");
        }

        @Override
        public List<LedgerEntry> countsSet() {
            return ofKinds("'IMPORT', 'SET_COUNT'");
        }

        /** It locks by a write that changes nothing, which a server cannot ignore as it might {@code FOR UPDATE}. */
        @Override
        public Optional<PayoutClaim> payout(String key) {
            String row = "AND uid = :uid AND payout_key = :key";
            requireLookUps();
            session.update("UPDATE lucky_reward_payout SET attempts = attempts WHERE campaign = :campaign " + row)
                    .bindMap(Map.of("campaign", update.campaignId, "uid", player.uid(), "key", key))
                    .execute();
            return lookUp(PayoutRow.select(row))
                    .bind("key", key)
                    .map(PayoutRow.claimReader(update.campaignId, Instant.EPOCH))
                    .findOne();
        }

        private List<LedgerEntry> ofKinds(String kinds) {
            return isNew
                    ? List.of()
                    : lookUp(LedgerRow.TABLE.select("AND uid = :uid AND kind IN (" + kinds + ")"))
                            .map(LedgerRow::read)
                            .list();
        }

        @Override
        public boolean isClaimed(String keyHash) {
            if (newKeys.contains(update.player.with(keyHash))) {
                return false;
            }
            requireLookUps();
            return shared.isTaken(new SharedRows.Claim(update.player, keyHash), isNew, player().erased());
        }

        /** A query of the decision's own, with the campaign and {@code :uid} bound. */
        private Query lookUp(String sql) {
            requireLookUps();
            return session.query(sql)
                    .bindMap(InCampaign.arguments(update.campaignId))
                    .bind("uid", player.uid());
        }

        private void requireLookUps() {
            if (!allowsLookUps) {
                throw new Reroute(Route.LOOKS_UP);
            }
        }
    }
}

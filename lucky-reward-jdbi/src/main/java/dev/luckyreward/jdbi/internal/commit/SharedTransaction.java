package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;

/**
 * The SQL of one transaction for several players of one campaign.
 *
 * <p>The lock on a player's row makes updates take turns. Safety does not rest on it, and a new player has no row to
 * lock: each write names the revision that it replaces, so of two that were decided on one state, the second fails and
 * is decided again.
 */
final class SharedTransaction {
    private static final String SELECT_PLAYERS = PlayerRow.TABLE.select("AND ");
    private static final String SELECT_UIDS = "SELECT uid FROM lucky_reward_player WHERE campaign = :campaign AND ";

    private final Session session;
    private final String campaignId;
    private final boolean allowsLookUps;
    private final LockedStock stock;
    /** The players that are locked here, and those that are new. */
    private final Map<Long, Revised<PlayerState>> players = new HashMap<>();

    private final Set<Long> served = new HashSet<>();
    private final List<Change> changes = new ArrayList<>();

    /** Locks those of the players that no one else holds. */
    SharedTransaction(Session session, String campaignId, List<Long> uids, Route route) {
        Dialect dialect = session.dialect();
        this.session = session;
        this.campaignId = campaignId;
        this.allowsLookUps = route != Route.ORDINARY || uids.size() == 1 || !dialect.writesInParallel();
        this.stock = new LockedStock(session, campaignId, route == Route.WAITS_FOR_STOCK);
        dialect.bindUids(query(SELECT_PLAYERS + dialect.uidIsListed() + dialect.skipLocked()), uids)
                .map(PlayerRow::readRevised)
                .forEach(player -> players.put(player.value().uid(), player));
        List<Long> missing =
                uids.stream().filter(uid -> !players.containsKey(uid)).toList();
        if (!missing.isEmpty()) {
            missing.forEach(uid -> players.put(uid, Revised.absent(PlayerState.blank(uid))));
            // Those that have a row after all are not new, but were skipped.
            dialect.bindUids(query(SELECT_UIDS + dialect.uidIsListed()), missing)
                    .map((row, context) -> row.getLong("uid"))
                    .forEach(players::remove);
        }
    }

    boolean isLockedElsewhere(long uid) {
        return !players.containsKey(uid);
    }

    /** Whether this is the player's first update in the transaction. A second must wait for the next. */
    boolean takeTurn(long uid) {
        return served.add(uid);
    }

    /** Runs the decision, and says whether it changes anything. */
    boolean decide(long uid, SpinRepository.Decision decision) {
        Optional<Change> decided = decision.decide(new View(stored(uid)));
        decided.ifPresent(change -> {
            change.stock().forEach(stock::change);
            changes.add(change);
        });
        return decided.isPresent();
    }

    /** Rows that can collide go first and in order, so that two transactions wait instead of deadlocking. */
    void write() {
        changes.sort(Comparator.comparingLong(change -> change.player().uid()));
        List<String> keys = all(Change::claimedKeys);
        keys.sort(null);
        session.upsert(
                PlayerRow.WRITE,
                campaignId,
                all(change -> List.of(stored(change.player().uid()).followedBy(change.player()))));
        session.insert(LedgerRow.CLAIMS, campaignId, keys);
        session.insert(RecordRow.TABLE, campaignId, all(Change::records));
        session.insert(PayoutRow.TABLE, campaignId, all(Change::payouts));
        session.insert(LedgerRow.TABLE, campaignId, all(Change::entries));
        stock.write();
    }

    private Revised<PlayerState> stored(long uid) {
        return Objects.requireNonNull(players.get(uid));
    }

    private <T> List<T> all(Function<Change, List<T>> part) {
        List<T> rows = new ArrayList<>();
        changes.forEach(change -> rows.addAll(part.apply(change)));
        return rows;
    }

    private Query query(String sql) {
        return session.query(sql).bind("campaign", campaignId);
    }

    /** A new player has no history here, whatever has been committed since the row was looked for. */
    private final class View implements PlayerView {
        private final PlayerState player;
        private final boolean isNew;

        View(Revised<PlayerState> stored) {
            this.player = stored.value();
            this.isNew = stored.isAbsent();
        }

        @Override
        public PlayerState player() {
            return player;
        }

        @Override
        public StockLevel stock(String prizeId) {
            return stock.level(prizeId);
        }

        @Override
        public Optional<SpinRecord> record(String spinId) {
            return isNew
                    ? Optional.empty()
                    : lookUp(RecordRow.TABLE.select("AND uid = :uid AND spin_id = :spinId"))
                            .bind("spinId", spinId)
                            .map(RecordRow::read)
                            .findOne();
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
        public Map<String, Long> wins(WinPeriod period) {
            return isNew ? Map.of() : RecordRow.countWins(lookUp(RecordRow.COUNT_WINS), period);
        }

        @Override
        public List<LedgerEntry> entries(String keyHash) {
            return isNew
                    ? List.of()
                    : lookUp(LedgerRow.TABLE.select("AND uid = :uid AND key_hash = :hash"))
                            .bind("hash", keyHash)
                            .map(LedgerRow::read)
                            .list();
        }

        @Override
        public List<LedgerEntry> revokes() {
            return isNew
                    ? List.of()
                    : lookUp(LedgerRow.TABLE.select("AND uid = :uid AND kind = 'REVOKE'"))
                            .map(LedgerRow::read)
                            .list();
        }

        @Override
        public boolean isClaimed(String keyHash) {
            // A new player is not locked, so the claim may be this very player's, committed a moment ago. Ignoring it
            // is safe: writing the player then fails, and the decision runs again with the row locked.
            String unlessStoredSince = isNew ? " AND NOT EXISTS (" + SELECT_UIDS + "uid = :uid)" : "";
            return lookUp(LedgerRow.CLAIMS.select("AND key_hash = :hash" + unlessStoredSince))
                    .bind("hash", keyHash)
                    .map((row, context) -> row.getString("key_hash"))
                    .findOne()
                    .isPresent();
        }

        /** A query of the decision's own, with {@code :campaign} and {@code :uid} bound. */
        private Query lookUp(String sql) {
            if (!allowsLookUps) {
                throw new Detour(Route.LOOKS_UP);
            }
            return query(sql).bind("uid", player.uid());
        }
    }
}

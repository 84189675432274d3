package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.SpinRepository.Decision;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The SQL of one transaction for several players of one campaign.
 *
 * <p>A stored player is guarded by the lock on the row. A new player has no row to lock, and is guarded by its primary
 * key: of two transactions that insert it, one fails and decides again.
 */
final class SharedTransaction {
    private static final String SELECT_PLAYERS = PlayerRow.TABLE.select("");

    /** Ends a decision that would hold up the rest: it must wait for stock, or make queries of its own. */
    static final class Detour extends RuntimeException {
        private static final long serialVersionUID = 1;

        final boolean forStock;

        Detour(boolean forStock) {
            super(null, null, false, false);
            this.forStock = forStock;
        }
    }

    private final Session session;
    private final boolean waitsForStock;
    private final boolean allowsLookups;
    private final String campaignId;
    private final Map<Long, PlayerState> players = new HashMap<>();
    private final Set<Long> newPlayers = new HashSet<>();
    private final Set<Long> served = new HashSet<>();
    private final Map<String, StockLevel> stock = new HashMap<>();
    private final Map<String, StockLevel> changedStock = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private boolean stockRead;

    /** Begins, and locks those of the players that no one else holds. */
    SharedTransaction(Session session, String campaignId, List<Long> uids, boolean onTheSide) throws SQLException {
        this.waitsForStock = onTheSide;
        this.allowsLookups = onTheSide || uids.size() == 1 || !session.dialect.writesInParallel();
        this.session = session;
        this.campaignId = campaignId;
        Dialect dialect = session.dialect;
        session.begin();
        session.list(dialect.forPlayers(SELECT_PLAYERS, campaignId, uids, dialect.skipLocked()), PlayerRow::read)
                .forEach(player -> players.put(player.uid(), player));
        List<Long> missing =
                uids.stream().filter(uid -> !players.containsKey(uid)).toList();
        if (!missing.isEmpty()) {
            String existing = "SELECT uid FROM lucky_reward_player WHERE campaign = ? ";
            newPlayers.addAll(missing);
            session.list(dialect.forPlayers(existing, campaignId, missing, ""), Table.Row::number)
                    .forEach(newPlayers::remove);
        }
    }

    /** Whether the player can be decided here: not if the row is held elsewhere, or had its turn in this batch. */
    boolean takeTurn(long uid) {
        return (players.containsKey(uid) || newPlayers.contains(uid)) && served.add(uid);
    }

    /** Runs the decision, and says whether it changes anything. */
    boolean decide(long uid, Decision decision) {
        PlayerState player = players.get(uid);
        Optional<Change> decided = decision.decide(new View(player != null ? player : PlayerState.blank(uid)));
        decided.ifPresent(change -> {
            changes.add(change);
            change.stock().forEach(level -> changedStock.put(level.prizeId(), level));
        });
        return decided.isPresent();
    }

    /** Rows that can collide go first and in order, so that two transactions wait instead of deadlocking. */
    void write() throws SQLException {
        changes.sort(Comparator.comparingLong(change -> change.player().uid()));
        List<PlayerState> inserted = new ArrayList<>();
        List<PlayerState> updated = new ArrayList<>();
        changes.forEach(
                change -> (newPlayers.contains(change.player().uid()) ? inserted : updated).add(change.player()));
        List<String> keys = all(Change::claimedKeys);
        keys.sort(null);
        session.insert(PlayerRow.TABLE, campaignId, inserted);
        session.insert(LedgerRow.CLAIMS, campaignId, keys);
        session.overwrite(PlayerRow.TABLE, campaignId, updated);
        session.insert(RecordRow.TABLE, campaignId, all(Change::records));
        session.insert(PayoutRow.TABLE, campaignId, all(Change::payouts));
        session.insert(LedgerRow.TABLE, campaignId, all(Change::entries));
        session.overwrite(StockRow.TABLE, campaignId, List.copyOf(changedStock.values()));
    }

    private <T> List<T> all(Function<Change, List<T>> part) {
        List<T> rows = new ArrayList<>();
        changes.forEach(change -> rows.addAll(part.apply(change)));
        return rows;
    }

    private <T> List<T> list(Sql query, Table.Mapper<T> mapper) {
        try {
            return session.list(query, mapper);
        } catch (SQLException e) {
            throw new Faults.Unchecked(e);
        }
    }

    private final class View implements PlayerView {
        private final PlayerState player;

        View(PlayerState player) {
            this.player = player;
        }

        @Override
        public PlayerState player() {
            return player;
        }

        /** Locks all of the campaign's stock at once, in order. Locking prize by prize, as drawn, would deadlock. */
        @Override
        public StockLevel stock(String prizeId) {
            if (!stockRead) {
                stockRead = true;
                String lock = waitsForStock ? session.dialect.forUpdate() : session.dialect.skipLocked();
                String query = StockRow.TABLE.select("ORDER BY prize_id" + lock);
                list(Sql.of(query, campaignId), StockRow::read).forEach(level -> stock.put(level.prizeId(), level));
            }
            StockLevel level = changedStock.getOrDefault(prizeId, stock.get(prizeId));
            if (level == null && !waitsForStock) {
                throw new Detour(true);
            }
            if (level == null) {
                throw new SetupException("The row of a stocked prize is missing from lucky_reward_stock; restore it");
            }
            return level;
        }

        @Override
        public Optional<SpinRecord> record(String spinId) {
            String query = RecordRow.TABLE.select("AND uid = ? AND spin_id = ?");
            return history(Sql.of(query, campaignId, player.uid(), spinId), RecordRow::read).stream()
                    .findFirst();
        }

        @Override
        public Map<String, Long> wins(WinPeriod period) {
            return history(RecordRow.wins(campaignId, player.uid(), period), RecordRow::readWins).stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        }

        @Override
        public List<LedgerEntry> entries(String keyHash) {
            return history(
                    Sql.of(LedgerRow.TABLE.select("AND uid = ? AND key_hash = ?"), campaignId, player.uid(), keyHash),
                    LedgerRow::read);
        }

        @Override
        public List<LedgerEntry> revokes() {
            return history(
                    Sql.of(LedgerRow.TABLE.select("AND uid = ? AND kind = 'REVOKE'"), campaignId, player.uid()),
                    LedgerRow::read);
        }

        @Override
        public boolean isClaimed(String keyHash) {
            // A new player is not locked, so the claim may be this very player's, committed a moment ago. Ignoring it
            // is safe: inserting the player then fails, and the decision runs again with the row locked.
            String query = LedgerRow.CLAIMS.select("AND key_hash = ?");
            if (newPlayers.contains(player.uid())) {
                query += " AND NOT EXISTS (SELECT 1 FROM lucky_reward_player WHERE campaign = ? AND uid = ?)";
                return !lookUp(Sql.of(query, campaignId, keyHash, campaignId, player.uid()), Table.Row::text)
                        .isEmpty();
            }
            return !lookUp(Sql.of(query, campaignId, keyHash), Table.Row::text).isEmpty();
        }

        /** A new player has no history, whatever has been committed since the row was looked for. */
        private <T> List<T> history(Sql query, Table.Mapper<T> mapper) {
            return newPlayers.contains(player.uid()) ? List.of() : lookUp(query, mapper);
        }

        private <T> List<T> lookUp(Sql query, Table.Mapper<T> mapper) {
            if (!allowsLookups) {
                throw new Detour(false);
            }
            return list(query, mapper);
        }
    }
}

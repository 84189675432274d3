package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.StockLevel;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One campaign's stock within one transaction. Nothing is locked until a draw asks, and then only the rows that the
 * batch is expected to need. Only that first query may wait: waiting for one prize after another would deadlock.
 */
final class LockedStock {
    /** Past so many queries, as for a pity rule over many stocked prizes, one query of all rows is cheaper. */
    private static final int MAX_QUERIES = 64;

    private final SharedRows shared;
    private final String campaignId;
    private final boolean waits;
    private final Set<String> expected = new TreeSet<>();
    private final Set<String> asked = new HashSet<>();
    private final Map<String, Revised<StockLevel>> stored = new HashMap<>();
    private final Map<String, SharedRows.StockChange> changed = new TreeMap<>();
    private int queries;

    LockedStock(SharedRows shared, String campaignId, boolean waits) {
        this.shared = shared;
        this.campaignId = campaignId;
        this.waits = waits;
    }

    void expect(Set<String> prizeIds) {
        expected.addAll(prizeIds);
    }

    /** The prize's level, counting the earlier changes of this transaction. Empty if it is locked elsewhere. */
    Optional<StockLevel> level(String prizeId) {
        if (!stored.containsKey(prizeId) && asked.add(prizeId)) {
            lock(prizeId);
        }
        Revised<StockLevel> level = stored.get(prizeId);
        if (level == null && waits && expected.contains(prizeId)) {
            throw new SetupException("The row of a stocked prize is missing from lucky_reward_stock; restore it");
        }
        SharedRows.StockChange change = changed.get(prizeId);
        return change != null
                ? Optional.of(change.after())
                : Optional.ofNullable(level).map(Revised::value);
    }

    /** Takes note of a level that follows from one that {@link #level} gave. */
    void change(StockLevel level) {
        changed.put(
                level.prizeId(),
                new SharedRows.StockChange(campaignId, Objects.requireNonNull(stored.get(level.prizeId())), level));
    }

    void forgetChanges() {
        changed.clear();
    }

    Collection<SharedRows.StockChange> changes() {
        return changed.values();
    }

    private void lock(String prizeId) {
        Session session = shared.session();
        Dialect dialect = session.dialect();
        List<Revised<StockLevel>> levels;
        if (++queries == 1) {
            expected.add(prizeId);
            asked.addAll(expected);
            levels = select(expected, " ORDER BY prize_id" + (waits ? dialect.forUpdate() : dialect.skipLocked()));
        } else if (queries == MAX_QUERIES) {
            levels = session.query(StockRow.TABLE.select(dialect.skipLocked()))
                    .bind("campaign", campaignId)
                    .map(StockRow::readRevised)
                    .list();
        } else {
            levels = select(Set.of(prizeId), dialect.skipLocked());
        }
        levels.forEach(level -> stored.putIfAbsent(level.value().prizeId(), level));
    }

    private List<Revised<StockLevel>> select(Set<String> prizeIds, String lock) {
        Session session = shared.session();
        return session.select(
                List.copyOf(prizeIds),
                some -> session.dialect().selectStock(campaignId, some).followedBy(lock),
                StockRow::readRevised);
    }
}

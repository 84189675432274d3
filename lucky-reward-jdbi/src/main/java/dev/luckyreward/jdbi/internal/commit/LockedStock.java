package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.StockLevel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One campaign's stock within one transaction. It is locked and read only if a draw asks for it. */
final class LockedStock {
    private final Session session;
    private final String campaignId;
    private final boolean waits;
    private final Map<String, Revised<StockLevel>> stored = new HashMap<>();
    private final Map<String, Revised<StockLevel>> changed = new TreeMap<>();
    private boolean read;

    LockedStock(Session session, String campaignId, boolean waits) {
        this.session = session;
        this.campaignId = campaignId;
        this.waits = waits;
    }

    /** The prize's level, counting the earlier changes of this transaction. */
    StockLevel level(String prizeId) {
        if (!read) {
            lockAll();
        }
        Revised<StockLevel> level = changed.getOrDefault(prizeId, stored.get(prizeId));
        if (level != null) {
            return level.value();
        }
        if (waits) {
            throw new SetupException("The row of a stocked prize is missing from lucky_reward_stock; restore it");
        }
        throw new Detour(Route.WAITS_FOR_STOCK);
    }

    /** Takes note of a level that follows from one that {@link #level} gave. */
    void change(StockLevel level) {
        if (!read) {
            lockAll();
        }
        changed.put(
                level.prizeId(),
                Objects.requireNonNull(stored.get(level.prizeId())).followedBy(level));
    }

    void write() {
        session.upsert(StockRow.WRITE, campaignId, List.copyOf(changed.values()));
    }

    /** All at once and in order, since waiting for one prize after another, as they are drawn, would deadlock. */
    private void lockAll() {
        read = true;
        String lock = waits ? session.dialect().forUpdate() : session.dialect().skipLocked();
        session.query(StockRow.TABLE.select("ORDER BY prize_id" + lock))
                .bind("campaign", campaignId)
                .map(StockRow::readRevised)
                .forEach(level -> stored.put(level.value().prizeId(), level));
    }
}

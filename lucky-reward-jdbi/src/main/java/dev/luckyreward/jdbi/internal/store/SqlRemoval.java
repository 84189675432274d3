package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.DormantRow;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.OpeningRow;
import dev.luckyreward.jdbi.internal.table.OwnerlessRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.List;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.Update;

/** Erases or purges a player, under the lock on their row, and keeps what the books need with no uid. */
final class SqlRemoval {
    private static final String KEEP_WINS = """
            INSERT INTO lucky_reward_erased_win
                (campaign_no, won_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount, extra_rewards)
            SELECT campaign_no, spun_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount, extra_rewards
            FROM lucky_reward_spin_record WHERE uid = :uid AND campaign_no = :campaignNo""";

    private static final String KEEP_SPINS = """
            INSERT INTO lucky_reward_erased_spins (campaign_no, granted, spent, lapsed, revoked)
            VALUES (:campaignNo, :granted, :spent, :lapsed, :revoked)""";

    private final Session session;
    private final String campaignId;
    private final long uid;
    private final Revised<PlayerState> stored;

    SqlRemoval(Session session, String campaignId, long uid) {
        this.session = session;
        this.campaignId = campaignId;
        this.uid = uid;
        this.stored = bound(session.query(PlayerRow.TABLE.select(
                        "AND uid = :uid" + session.dialect().forUpdate())))
                .map(PlayerRow::readRevised)
                .findOne()
                .orElseGet(() -> Revised.absent(PlayerState.blank(uid)));
    }

    /** Does {@link BookStore#erase} in the session's transaction. */
    boolean erase(BookStore.Closing closing) {
        if (!stored.isAbsent()
                && (stored.value().sequence() != closing.sequence() || !isAt(closing.purgedSequence()))) {
            return false;
        }
        // Fields that this release does not know may be personal, so they go too.
        session.upsert(
                PlayerRow.WRITE,
                campaignId,
                List.of(new Revised<>(stored.value().asErased(), stored.revision() + 1)));
        session.insert(OwnerlessRow.TABLE, campaignId, closing.purgedWins());
        bound(session.update(KEEP_WINS)).execute();
        session.update(KEEP_SPINS)
                .bindMap(InCampaign.arguments(campaignId))
                .bind("granted", closing.spins().granted())
                .bind("spent", closing.spins().spent())
                .bind("lapsed", closing.spins().lapsed())
                .bind("revoked", closing.spins().revoked())
                .execute();
        for (Table<?> table : List.of(OpeningRow.TABLE, DormantRow.TABLE, RecordRow.TABLE, LedgerRow.TABLE)) {
            delete(table, "").execute();
        }
        return true;
    }

    /** Does {@link BookStore#purge} in the session's transaction. */
    boolean purge(BookStore.Purged purged) {
        if (stored.isAbsent() || !isAt(purged.purgedSequence())) {
            return false;
        }
        session.upsert(PlayerRow.WRITE, campaignId, List.of(stored.followedBy(stored.value())));
        long last = purged.opening().sequence();
        delete(RecordRow.TABLE, " AND seq <= :last").bind("last", last).execute();
        if (!purged.entries().isEmpty()) {
            String sequences = purged.entries().stream()
                    .map(entry -> Long.toString(entry.sequence()))
                    .collect(Collectors.joining(","));
            delete(LedgerRow.TABLE, " AND seq IN (" + sequences + ")").execute();
        }
        delete(OpeningRow.TABLE, "").execute();
        session.insert(OpeningRow.TABLE, campaignId, List.of(purged.opening()));
        session.insert(OwnerlessRow.TABLE, campaignId, purged.wins());
        return true;
    }

    /** Whether the player is no tombstone, and is purged up to this step. */
    private boolean isAt(long purgedSequence) {
        return !stored.value().erased()
                && purgedSequence
                        == bound(session.query(OpeningRow.OF_PLAYER))
                                .map((row, context) -> row.getLong("seq"))
                                .findOne()
                                .orElse(0L);
    }

    private Update delete(Table<?> table, String further) {
        return bound(session.update(
                "DELETE FROM " + table.name() + " WHERE uid = :uid AND " + table.inCampaign() + further));
    }

    private <S extends SqlStatement<S>> S bound(S statement) {
        return statement.bindMap(InCampaign.arguments(campaignId)).bind("uid", uid);
    }
}

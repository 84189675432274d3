package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.List;

/** Erases a player, and keeps what the books need with no uid. No row passes through this JVM. */
final class SqlErasure {
    private static final String KEEP_WINS = """
            INSERT INTO lucky_reward_erased_win
                (campaign_no, won_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount, extra_rewards)
            SELECT campaign_no, spun_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount, extra_rewards
            FROM lucky_reward_spin_record WHERE uid = :uid AND campaign_no = :campaignNo""";

    private static final String KEEP_SPINS = """
            INSERT INTO lucky_reward_erased_spins (campaign_no, granted, spent, lapsed, revoked)
            VALUES (:campaignNo, :granted, :spent, :lapsed, :revoked)""";

    private SqlErasure() {}

    /** Does {@link BookStore#erase} in the session's transaction. */
    static boolean erase(Session session, String campaignId, long uid, long sequence, Spins closingBooks) {
        Revised<PlayerState> stored = session.query(PlayerRow.TABLE.select(
                        "AND uid = :uid" + session.dialect().forUpdate()))
                .bindMap(InCampaign.arguments(campaignId))
                .bind("uid", uid)
                .map(PlayerRow::readRevised)
                .findOne()
                .orElseGet(() -> Revised.absent(PlayerState.blank(uid)));
        if (!stored.isAbsent() && (stored.value().erased() || stored.value().sequence() != sequence)) {
            return false;
        }
        // Fields that this release does not know may be personal, so they go too.
        session.upsert(
                PlayerRow.WRITE, campaignId, List.of(new Revised<>(PlayerState.tombstone(uid), stored.revision() + 1)));
        session.update(KEEP_WINS)
                .bind("uid", uid)
                .bindMap(InCampaign.arguments(campaignId))
                .execute();
        session.update(KEEP_SPINS)
                .bindMap(InCampaign.arguments(campaignId))
                .bind("granted", closingBooks.granted())
                .bind("spent", closingBooks.spent())
                .bind("lapsed", closingBooks.lapsed())
                .bind("revoked", closingBooks.revoked())
                .execute();
        for (Table<?> table : List.of(RecordRow.TABLE, LedgerRow.TABLE)) {
            session.update("DELETE FROM " + table.name() + " WHERE uid = :uid AND " + table.inCampaign())
                    .bind("uid", uid)
                    .bindMap(InCampaign.arguments(campaignId))
                    .execute();
        }
        return true;
    }
}

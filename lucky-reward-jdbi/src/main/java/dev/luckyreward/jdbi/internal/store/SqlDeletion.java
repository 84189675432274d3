package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.port.BookStore;
import java.util.List;

/** Deletes the rows of a campaign, from the first table that still has any. */
final class SqlDeletion {
    private static final List<String> TABLES = List.of(
            "lucky_reward_spin_record",
            "lucky_reward_payout",
            "lucky_reward_ledger",
            "lucky_reward_player",
            "lucky_reward_grant_key",
            "lucky_reward_erased_win",
            "lucky_reward_erased_spins",
            "lucky_reward_stock",
            "lucky_reward_withdrawn_version",
            "lucky_reward_campaign_setting");

    private SqlDeletion() {}

    /** Does {@link BookStore#deleteSome} in the session's transaction. */
    static int deleteSome(Session session, String campaignId, int limit) {
        for (String table : TABLES) {
            String condition =
                    "campaign = :campaign" + (table.equals(PayoutRow.TABLE.name()) ? " AND state = 'PAID'" : "");
            int deleted = session.update(session.dialect().deleteSome(table, condition))
                    .bind("campaign", campaignId)
                    .bind("limit", limit)
                    .execute();
            if (deleted > 0) {
                return deleted;
            }
        }
        return 0;
    }
}

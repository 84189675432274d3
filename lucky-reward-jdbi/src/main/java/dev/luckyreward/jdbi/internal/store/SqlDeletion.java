package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.port.BookStore;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Deletes the rows of a campaign, from the first table that still has any. */
public final class SqlDeletion {
    /** What play has written, but for payouts, which stay until they are paid. */
    public static final List<String> PLAY_TABLES = List.of(
            "lucky_reward_spin_record",
            PaidCounts.TABLE,
            "lucky_reward_ledger",
            "lucky_reward_player",
            "lucky_reward_opening_balance",
            "lucky_reward_dormant_counts",
            "lucky_reward_grant_key",
            "lucky_reward_erased_win",
            "lucky_reward_erased_spins",
            "lucky_reward_stock");

    /** These go last, since a campaign is found by its versions. */
    public static final List<String> VERSION_TABLES = List.of(
            "lucky_reward_history",
            "lucky_reward_version_tag",
            "lucky_reward_campaign_setting",
            "lucky_reward_version");

    static final List<String> TABLES =
            Stream.concat(PLAY_TABLES.stream(), VERSION_TABLES.stream()).toList();

    private static final Set<String> NUMBERED = Set.of(
            "lucky_reward_spin_record",
            "lucky_reward_ledger",
            "lucky_reward_player",
            "lucky_reward_opening_balance",
            "lucky_reward_dormant_counts",
            "lucky_reward_grant_key",
            "lucky_reward_key_holder",
            "lucky_reward_erased_win",
            "lucky_reward_erased_spins");

    private SqlDeletion() {}

    /** Does {@link BookStore#deleteSome} on these tables, in the session's transaction. */
    public static int deleteSome(Session session, List<String> tables, String campaignId, int limit) {
        for (String table : tables) {
            String condition = NUMBERED.contains(table) ? "campaign_no = :campaignNo" : "campaign = :campaign";
            int deleted = session.update(session.dialect().deleteSome(table, condition))
                    .bindMap(InCampaign.arguments(campaignId))
                    .bind("limit", limit)
                    .execute();
            if (deleted > 0) {
                return deleted;
            }
        }
        return 0;
    }
}

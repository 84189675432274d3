package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.DormantRow;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.OpeningRow;
import dev.luckyreward.jdbi.internal.table.OwnerlessRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.SettingRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.jdbi.internal.table.VersionRow;
import dev.luckyreward.port.BookStore;
import java.util.List;
import java.util.stream.Stream;

/** Deletes the rows of a campaign, from the first table that still has any. */
public final class SqlDeletion {
    /** What play has written, but for payouts, which stay until they are paid. */
    public static final List<Table<?>> PLAY_TABLES = List.of(
            RecordRow.TABLE,
            new Table<>(PaidCounts.TABLE, List.of("campaign"), List.of()),
            LedgerRow.TABLE,
            PlayerRow.TABLE,
            OpeningRow.TABLE,
            DormantRow.TABLE,
            LedgerRow.CLAIMS,
            OwnerlessRow.TABLE,
            new Table<>("lucky_reward_erased_spins", List.of("campaign_no"), List.of()),
            StockRow.TABLE);

    /** These go last, since a campaign is found by its versions. */
    public static final List<Table<?>> VERSION_TABLES =
            List.of(VersionRow.HISTORY, VersionRow.TAGS, SettingRow.TABLE, VersionRow.TABLE);

    static final List<Table<?>> TABLES =
            Stream.concat(PLAY_TABLES.stream(), VERSION_TABLES.stream()).toList();

    private SqlDeletion() {}

    /** Does {@link BookStore#deleteSome} on these tables, in the session's transaction. */
    public static int deleteSome(Session session, List<Table<?>> tables, String campaignId, int limit) {
        for (Table<?> table : tables) {
            int deleted = session.update(session.dialect().deleteSome(table.name(), table.inCampaign()))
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

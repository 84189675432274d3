package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.SettingRow;
import dev.luckyreward.jdbi.internal.table.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.statement.Query;

/** Queries over all campaigns. Each seeks to the rows that it wants by the primary key, which starts with the campaign. */
public final class SqlListing {
    /** SQLite nests a chain of ORs, to a depth of 1,000 at most. */
    private static final int VERSIONS_PER_QUERY = 700;

    public static final int IDS_PER_QUERY = 5_000;

    private SqlListing() {}

    /** Holds one definition in memory at a time. */
    static void definitions(
            Session session, Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink) {
        for (var page : pages(List.copyOf(versionByCampaign.entrySet()), VERSIONS_PER_QUERY)) {
            Query query = session.stream("SELECT " + SettingRow.TABLE.allColumns() + " FROM " + SettingRow.TABLE.name()
                    + " WHERE " + String.join(" OR ", Collections.nCopies(page.size(), "campaign = ? AND version = ?"))
                    + " ORDER BY campaign");
            for (int i = 0; i < page.size(); i++) {
                query.bind(2 * i, page.get(i).getKey())
                        .bind(2 * i + 1, page.get(i).getValue());
            }
            Map<String, Map<String, String>> current = new HashMap<>();
            query.map(InCampaign.reader(SettingRow::read)).forEach(row -> {
                if (!current.containsKey(row.campaignId())) {
                    current.forEach(sink);
                    current.clear();
                }
                current.computeIfAbsent(row.campaignId(), id -> new HashMap<>())
                        .put(row.value().name(), row.value().value());
            });
            current.forEach(sink);
        }
    }

    /** The id of every campaign that was ever stored. */
    public static List<String> everyId(Session session) {
        return session.query("SELECT campaign FROM lucky_reward_campaign")
                .mapTo(String.class)
                .list();
    }

    /** Those of the campaigns that have a row with this uid in the table. */
    public static Set<String> campaignsWith(Session session, Table<?> table, List<String> campaignIds, long uid) {
        Map<Long, String> byNumber = campaignIds.stream().collect(Collectors.toMap(InCampaign::number, id -> id));
        Set<String> found = new HashSet<>();
        for (List<Long> page : pages(List.copyOf(byNumber.keySet()), IDS_PER_QUERY)) {
            session.query("SELECT DISTINCT campaign_no FROM " + table.name()
                            + " WHERE campaign_no IN (<numbers>) AND uid = :uid")
                    .bindList("numbers", page)
                    .bind("uid", uid)
                    .mapTo(long.class)
                    .forEach(number -> found.add(byNumber.get(number)));
        }
        return found;
    }

    public static <T> List<List<T>> pages(List<T> all, int size) {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + size)))
                .toList();
    }
}

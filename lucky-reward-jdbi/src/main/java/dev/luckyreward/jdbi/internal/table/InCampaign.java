package dev.luckyreward.jdbi.internal.table;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.mapper.RowMapper;

/** A row, or the key of one, with the campaign that it belongs to. One statement can so serve several campaigns. */
public record InCampaign<T>(String campaignId, T value) {
    private static final long PRIME = (1L << 53) - 111;

    /**
     * The number that stands for a campaign in the tables that grow with play. It follows from the id alone, so a shard
     * needs no table of campaigns. Migration 3 computes the same in SQL, and publishing refuses an id whose number is taken.
     */
    public static long number(String campaignId) {
        long number = 0;
        for (int i = 0; i < campaignId.length(); i++) {
            number = (number * 131 + campaignId.charAt(i)) % PRIME;
        }
        return number;
    }

    /** The arguments {@code :campaign} and {@code :campaignNo}. */
    public static Map<String, Object> arguments(String campaignId) {
        return Map.of("campaign", campaignId, "campaignNo", number(campaignId));
    }

    public static <T> List<InCampaign<T>> all(String campaignId, List<T> values) {
        return values.stream().map(value -> new InCampaign<>(campaignId, value)).toList();
    }

    /** Reads a value together with the campaign of its row. */
    public static <T> RowMapper<InCampaign<T>> reader(RowMapper<T> value) {
        return (row, context) -> new InCampaign<>(row.getString("campaign"), value.map(row, context));
    }

    /** The same for a table with {@code campaign_no}, whose rows were asked for by these keys. */
    public static <T> RowMapper<InCampaign<T>> reader(Collection<? extends InCampaign<?>> keys, RowMapper<T> value) {
        Map<Long, String> ids = new HashMap<>();
        keys.forEach(key -> ids.put(number(key.campaignId()), key.campaignId()));
        return (row, context) ->
                new InCampaign<>(Objects.requireNonNull(ids.get(row.getLong("campaign_no"))), value.map(row, context));
    }

    /** Another value in the same campaign. */
    public <V> InCampaign<V> with(V other) {
        return new InCampaign<>(campaignId, other);
    }
}

package dev.luckyreward.jdbi.internal.table;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.mapper.RowMapper;

/** A row, or the key of one, with the campaign that it belongs to. One statement can so serve several campaigns. */
public record InCampaign<T>(String campaignId, T value) {
    public static <T> List<InCampaign<T>> all(String campaignId, List<T> values) {
        return values.stream().map(value -> new InCampaign<>(campaignId, value)).toList();
    }

    /** Reads a value together with the campaign of its row. */
    public static <T> RowMapper<InCampaign<T>> reader(RowMapper<T> value) {
        return (row, context) -> new InCampaign<>(row.getString("campaign"), value.map(row, context));
    }

    /** Another value in the same campaign. */
    public <V> InCampaign<V> with(V other) {
        return new InCampaign<>(campaignId, other);
    }

    /** The player that a row belongs to. */
    public static InCampaign<Long> player(ResultSet row) throws SQLException {
        return new InCampaign<>(row.getString("campaign"), row.getLong("uid"));
    }
}

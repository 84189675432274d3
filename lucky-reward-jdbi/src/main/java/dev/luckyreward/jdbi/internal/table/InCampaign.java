package dev.luckyreward.jdbi.internal.table;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A row, or the key of one, with the campaign that it belongs to. One statement can so serve several campaigns. */
public record InCampaign<T>(String campaignId, T value) {
    public static <T> List<InCampaign<T>> all(String campaignId, List<T> values) {
        return values.stream().map(value -> new InCampaign<>(campaignId, value)).toList();
    }

    /** The player that a row belongs to. */
    public static InCampaign<Long> player(ResultSet row) throws SQLException {
        return new InCampaign<>(row.getString("campaign"), row.getLong("uid"));
    }
}

package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.session.Session;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** How many payouts were paid, by the hour of their wins. Each process adds to rows of its own, so none waits for another. */
final class PaidCounts {
    static final String TABLE = "lucky_reward_paid_count";

    private static final long WRITER = new SecureRandom().nextLong();

    private PaidCounts() {}

    /** Should two threads insert at once, one transaction fails as a conflict and runs again. */
    static void add(Session session, String campaignId, Instant hour, long paid) {
        List<Object> row = List.of(paid, campaignId, hour.toEpochMilli(), WRITER);
        String update = "UPDATE " + TABLE + " SET paid = paid + ? WHERE campaign = ? AND won_hour = ? AND writer = ?";
        if (paid > 0 && session.update(new BulkStatement(update, row)) == 0) {
            session.update(new BulkStatement(
                    "INSERT INTO " + TABLE + " (paid, campaign, won_hour, writer) VALUES (?, ?, ?, ?)", row));
        }
    }

    static Map<Instant, Long> byHour(Session session, String campaignId) {
        return session.query(
                        "SELECT won_hour, SUM(paid) FROM " + TABLE + " WHERE campaign = :campaign GROUP BY won_hour")
                .bind("campaign", campaignId)
                .map((row, context) -> Map.entry(Instant.ofEpochMilli(row.getLong(1)), row.getLong(2)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }
}

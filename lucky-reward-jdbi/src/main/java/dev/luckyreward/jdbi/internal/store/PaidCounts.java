package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Map;

/** How many payouts were paid, by the hour of their wins. Each process adds to rows of its own, so none waits for another. */
final class PaidCounts {
    static final String TABLE = "lucky_reward_paid_count";

    private static final long WRITER = new SecureRandom().nextLong();

    private PaidCounts() {}

    /** Should two threads insert at once, one transaction fails as a conflict and runs again. */
    static void add(Session session, String campaignId, Instant hour, long paid) {
        Map<String, Object> row =
                Map.of("campaign", campaignId, "hour", hour.toEpochMilli(), "writer", WRITER, "paid", paid);
        String update = "UPDATE " + TABLE + " SET paid = paid + :paid"
                + " WHERE campaign = :campaign AND won_hour = :hour AND writer = :writer";
        if (paid > 0 && session.update(update).bindMap(row).execute() == 0) {
            session.update("INSERT INTO " + TABLE
                            + " (campaign, won_hour, writer, paid) VALUES (:campaign, :hour, :writer, :paid)")
                    .bindMap(row)
                    .execute();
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

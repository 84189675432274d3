package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.StalledWrites;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * The payout queue in SQL. Queries spell the state out, which lets PostgreSQL use its index of unpaid rows.
 *
 * @param deliveries runs the work of dispatchers
 * @param operations runs the work of operators
 * @param stalledWrites is told when a claim finds overdue payouts locked
 */
public record SqlPayouts(TaskQueue deliveries, TaskQueue operations, StalledWrites stalledWrites)
        implements PayoutStore {
    private static final String DUE = "AND state = 'PENDING' AND due_time <= :dueBy ORDER BY due_time LIMIT ";

    /** Binds the states instead, which keeps it on the primary key however short the queue was when it was planned. */
    private static final String SETTLE = """
            UPDATE lucky_reward_payout SET state = :state, due_time = :dueAt, last_error = :error
            WHERE uid = :uid AND campaign = :campaign AND seq = :seq AND cause = :cause AND part = :part
                AND state <> :paid AND (:isPaid = 1 OR (state <> :parked AND attempts = :attempts))""";

    private static final String BACKLOG = """
            SELECT COUNT(*) AS pending, MIN(won_at) AS oldest,
                (SELECT COUNT(*) FROM lucky_reward_payout WHERE campaign = :campaign AND state = 'PARKED') AS parked
            FROM lucky_reward_payout WHERE campaign = :campaign AND state = 'PENDING'""";

    @Override
    public CompletableFuture<List<Payout>> claim(
            String campaignId, Instant dueBy, Instant leaseEnd, int limit, Call call) {
        return deliveries.write(call, session -> {
            // This read takes no lock, so it also sees a payout that the next one skips.
            List<Payout> oldest = due(session, campaignId, dueBy, "1");
            if (oldest.isEmpty()) {
                return List.of();
            }
            List<Payout> free =
                    due(session, campaignId, dueBy, limit + session.dialect().skipLocked());
            if (free.size() < limit
                    && !free.contains(oldest.get(0))
                    && oldest.get(0).dueAt().plus(StalledWrites.LONG_WAIT).isBefore(dueBy)) {
                stalledWrites.endAny();
            }
            List<Payout> claimed =
                    free.stream().map(payout -> payout.claimedUntil(leaseEnd)).toList();
            session.upsert(PayoutRow.CLAIM, campaignId, claimed);
            return claimed;
        });
    }

    private static List<Payout> due(Session session, String campaignId, Instant dueBy, String limitAndLock) {
        return session.query(PayoutRow.TABLE.select(DUE + limitAndLock))
                .bind("campaign", campaignId)
                .bind("dueBy", dueBy.toEpochMilli())
                .map(PayoutRow::read)
                .list();
    }

    @Override
    public CompletableFuture<?> settle(String campaignId, List<Payout> payouts, Call call) {
        return deliveries.write(call, session -> {
            PreparedBatch batch = session.batch(SETTLE);
            for (Payout payout : payouts) {
                batch.bind("state", payout.state().name())
                        .bind("dueAt", payout.dueAt().toEpochMilli())
                        .bind("error", payout.lastError())
                        .bind("uid", payout.uid())
                        .bind("campaign", campaignId)
                        .bind("seq", payout.sequence())
                        .bind("cause", payout.cause().name())
                        .bind("part", payout.part())
                        .bind("paid", Payout.State.PAID.name())
                        .bind("isPaid", payout.state() == Payout.State.PAID ? 1 : 0)
                        .bind("parked", Payout.State.PARKED.name())
                        .bind("attempts", payout.attempts())
                        .add();
            }
            return batch.execute();
        });
    }

    @Override
    public CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call) {
        return operations.query(
                call,
                session -> session.query(BACKLOG)
                        .bind("campaign", campaignId)
                        .map((row, context) -> {
                            long pending = row.getLong("pending");
                            Instant oldest = pending == 0 ? null : Instant.ofEpochMilli(row.getLong("oldest"));
                            return new PayoutBacklog(pending, oldest, row.getLong("parked"));
                        })
                        .one());
    }

    @Override
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, Call call) {
        return operations.query(
                call,
                session -> session.query(PayoutRow.TABLE.select("AND state = 'PARKED' ORDER BY due_time LIMIT :limit"))
                        .bind("campaign", campaignId)
                        .bind("limit", limit)
                        .map(PayoutRow::read)
                        .list());
    }

    @Override
    public CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call) {
        String sql = "UPDATE lucky_reward_payout SET state = 'PENDING', attempts = 0, due_time = :dueAt"
                + " WHERE campaign = :campaign AND state = 'PARKED'" + (key == null ? "" : " AND payout_key = :key");
        return operations.write(
                call,
                session -> session.update(sql)
                        .bind("dueAt", dueAt.toEpochMilli())
                        .bind("campaign", campaignId)
                        .bind("key", key)
                        .execute());
    }
}

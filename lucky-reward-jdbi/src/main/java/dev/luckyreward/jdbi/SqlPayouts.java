package dev.luckyreward.jdbi;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The payout queue in SQL. Queries spell the state out, which lets PostgreSQL use its index of unpaid rows. */
record SqlPayouts(Workers workers) implements PayoutStore {
    /** Binds the states instead, which keeps it on the primary key however short the queue was when it was planned. */
    private static final String SETTLE = "UPDATE lucky_reward_payout SET state = ?, due_time = ?, last_error = ?"
            + " WHERE uid = ? AND campaign = ? AND seq = ? AND cause = ?"
            + " AND state <> ? AND (? = 1 OR (state <> ? AND attempts = ?))";

    @Override
    public CompletableFuture<List<Payout>> claim(
            String campaignId, Instant dueBy, Instant leaseEnd, int limit, Call call) {
        return workers.write(call, session -> {
            String due = PayoutRow.TABLE.select(
                    "AND state = 'PENDING' AND due_time <= ? ORDER BY due_time LIMIT ?" + session.dialect.skipLocked());
            List<Payout> claimed = session.list(
                    Sql.of(due, campaignId, dueBy.toEpochMilli(), limit),
                    row -> PayoutRow.read(row).claimedUntil(leaseEnd));
            session.overwrite(PayoutRow.TABLE, campaignId, claimed);
            return claimed;
        });
    }

    @Override
    public CompletableFuture<?> settle(String campaignId, List<Payout> payouts, Call call) {
        return workers.write(call, session -> {
            for (Payout payout : payouts) {
                session.send(Sql.of(
                        SETTLE,
                        payout.state().name(),
                        payout.dueAt().toEpochMilli(),
                        payout.lastError(),
                        payout.uid(),
                        campaignId,
                        payout.sequence(),
                        payout.cause().name(),
                        Payout.State.PAID.name(),
                        payout.state() == Payout.State.PAID ? 1 : 0,
                        Payout.State.PARKED.name(),
                        payout.attempts()));
            }
            return payouts;
        });
    }

    @Override
    public CompletableFuture<PayoutBacklog> backlog(String campaignId, Call call) {
        Sql query = Sql.of(
                "SELECT COUNT(*), MIN(won_at),"
                        + " (SELECT COUNT(*) FROM lucky_reward_payout WHERE campaign = ? AND state = 'PARKED')"
                        + " FROM lucky_reward_payout WHERE campaign = ? AND state = 'PENDING'",
                campaignId,
                campaignId);
        return workers.list(call, query, row -> {
                    long pending = row.number();
                    Instant oldest = row.instant();
                    return new PayoutBacklog(pending, pending == 0 ? null : oldest, row.number());
                })
                .thenApply(rows -> rows.get(0));
    }

    @Override
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, Call call) {
        String query = PayoutRow.TABLE.select("AND state = 'PARKED' ORDER BY due_time LIMIT ?");
        return workers.list(call, Sql.of(query, campaignId, limit), PayoutRow::read);
    }

    @Override
    public CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call) {
        String all = "UPDATE lucky_reward_payout SET state = 'PENDING', attempts = 0, due_time = ?"
                + " WHERE campaign = ? AND state = 'PARKED'";
        Sql update = key == null
                ? Sql.of(all, dueAt.toEpochMilli(), campaignId)
                : Sql.of(all + " AND payout_key = ?", dueAt.toEpochMilli(), campaignId, key);
        return workers.write(call, session -> session.update(update));
    }
}

package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.StalledWrites;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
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
    private static final String DUE =
            "AND state = 'PENDING' AND due_from BETWEEN :dueFrom AND :dueBy ORDER BY due_from LIMIT ";

    private static final String EARLIEST_DUE = "SELECT campaign, (SELECT due_from FROM lucky_reward_payout"
            + " WHERE campaign = known.campaign " + DUE + "1) AS earliest FROM lucky_reward_campaign known";

    private static final String BACKLOG = """
            SELECT COUNT(*) AS pending, MIN(won_at) AS oldest,
                (SELECT COUNT(*) FROM lucky_reward_payout WHERE campaign = :campaign AND state = 'PARKED') AS parked
            FROM lucky_reward_payout WHERE campaign = :campaign AND state = 'PENDING'""";

    private static final RowMapper<InCampaign<Instant>> DUE_TIME =
            InCampaign.reader((row, context) -> Instant.ofEpochMilli(row.getLong("due_from")));

    @Override
    public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
        return deliveries.query(
                call,
                session -> session.dialect().subqueriesReadRanges()
                        ? earliest(session.query(EARLIEST_DUE), dueFrom, dueBy)
                        : earliestAmong(session, SqlListing.everyId(session), dueFrom, dueBy));
    }

    /** Those of all campaigns, since one that is marked as deleted may still owe a payout. */
    public CompletableFuture<List<String>> campaignIds(Call call) {
        return deliveries.query(call, SqlListing::everyId);
    }

    /** Like {@link #earliestDue}, on a database that has no table of campaigns. */
    public CompletableFuture<Map<String, Instant>> earliestAmong(
            List<String> campaignIds, Instant dueFrom, Instant dueBy, Call call) {
        return deliveries.query(call, session -> earliestAmong(session, campaignIds, dueFrom, dueBy));
    }

    /** With the campaigns named, every plan keeps to the payouts that are due. */
    private static Map<String, Instant> earliestAmong(
            Session session, List<String> campaignIds, Instant dueFrom, Instant dueBy) {
        Map<String, Instant> earliest = new HashMap<>();
        session.select(
                        campaignIds,
                        some -> {
                            List<Object> values = new ArrayList<>(some);
                            values.addAll(List.of(dueFrom.toEpochMilli(), dueBy.toEpochMilli()));
                            return new BulkStatement(
                                    "SELECT campaign, MIN(due_from) AS due_from FROM lucky_reward_payout"
                                            + session.dialect().byIndex("ix_lucky_reward_payout_due")
                                            + " WHERE campaign IN (?" + ",?".repeat(some.size() - 1) + ")"
                                            + " AND state = 'PENDING' AND due_from BETWEEN ? AND ? GROUP BY campaign",
                                    values);
                        },
                        DUE_TIME)
                .forEach(due -> earliest.put(due.campaignId(), due.value()));
        return earliest;
    }

    private static Map<String, Instant> earliest(Query query, Instant dueFrom, Instant dueBy) {
        return query.bind("dueFrom", dueFrom.toEpochMilli())
                .bind("dueBy", dueBy.toEpochMilli())
                .reduceResultSet(new HashMap<String, Instant>(), (earliest, row, context) -> {
                    long millis = row.getLong("earliest");
                    if (!row.wasNull()) {
                        earliest.put(row.getString("campaign"), Instant.ofEpochMilli(millis));
                    }
                    return earliest;
                });
    }

    @Override
    public CompletableFuture<List<PayoutClaim>> claim(
            List<Request> requests, Instant dueBy, Instant leaseEnd, Call call) {
        return deliveries.write(call, session -> {
            List<PayoutClaim> claims = new ArrayList<>();
            for (Request request : requests) {
                List<PayoutClaim> found = lock(session, request, dueBy, leaseEnd);
                if (!found.isEmpty()) {
                    session.upsert(PayoutRow.CLAIM, request.campaignId(), found);
                    List<String> gone = removeGone(session, request.campaignId());
                    found.stream()
                            .filter(claim -> !gone.contains(claim.payout().key()))
                            .forEach(claims::add);
                }
            }
            return claims;
        });
    }

    /** Only where locks are ignored can another node pay a payout between the claim's read and its write. */
    private static List<String> removeGone(Session session, String campaignId) {
        String rows = " FROM lucky_reward_payout WHERE campaign = :campaign AND state = '" + PayoutRow.GONE + "'";
        List<String> keys = session.query("SELECT payout_key" + rows)
                .bind("campaign", campaignId)
                .mapTo(String.class)
                .list();
        if (!keys.isEmpty()) {
            session.update("DELETE" + rows).bind("campaign", campaignId).execute();
        }
        return keys;
    }

    /** The due times of the payouts that {@link #claim} would take. It takes no lock. */
    public CompletableFuture<List<InCampaign<Instant>>> dueTimes(List<Request> requests, Instant dueBy, Call call) {
        return deliveries.query(
                call, session -> session.select(requests, some -> selectDueTimes(some, dueBy), DUE_TIME));
    }

    private static BulkStatement selectDueTimes(List<Request> requests, Instant dueBy) {
        StringJoiner text = new StringJoiner(" UNION ALL ");
        List<Object> values = new ArrayList<>();
        for (Request request : requests) {
            text.add("(SELECT campaign, due_from FROM lucky_reward_payout WHERE campaign = ? AND state = 'PENDING'"
                    + " AND due_from BETWEEN ? AND ? ORDER BY due_from LIMIT ?)");
            values.addAll(List.of(request.campaignId(), request.dueFrom().toEpochMilli(), dueBy.toEpochMilli(), (long)
                    request.limit()));
        }
        return new BulkStatement(text.toString(), values);
    }

    private List<PayoutClaim> lock(Session session, Request request, Instant dueBy, Instant leaseEnd) {
        List<PayoutClaim> free = due(
                        session, request, dueBy, ":limit" + session.dialect().skipLocked())
                .bind("limit", request.limit())
                .map(PayoutRow.claimReader(request.campaignId(), leaseEnd))
                .list();
        Instant overdue = dueBy.minus(StalledWrites.LONG_WAIT);
        if (free.size() < request.limit() && request.dueFrom().isBefore(overdue)) {
            // This read takes no lock, so it also sees a payout that the first one skipped.
            due(session, request, overdue, "1")
                    .map(PayoutRow.claimReader(request.campaignId(), leaseEnd))
                    .findOne()
                    .filter(oldest -> !free.contains(oldest))
                    .ifPresent(skipped -> stalledWrites.endAny());
        }
        return free;
    }

    private static Query due(Session session, Request request, Instant dueBy, String limitAndLock) {
        return session.query(PayoutRow.select(DUE + limitAndLock))
                .bindMap(InCampaign.arguments(request.campaignId()))
                .bind("dueFrom", request.dueFrom().toEpochMilli())
                .bind("dueBy", dueBy.toEpochMilli());
    }

    @Override
    public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
        return deliveries.write(call, session -> {
            SqlSettlement.settle(session, claims);
            return claims;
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
    public CompletableFuture<List<Payout>> parked(String campaignId, int limit, long offset, Call call) {
        return operations.query(
                call,
                session -> session.query(PayoutRow.select(
                                "AND state = 'PARKED' ORDER BY due_from, payout_key LIMIT :limit OFFSET :offset"))
                        .bind("offset", offset)
                        .bindMap(InCampaign.arguments(campaignId))
                        .bind("limit", limit)
                        .map(PayoutRow.reader(campaignId))
                        .list());
    }

    @Override
    public CompletableFuture<Integer> redrive(String campaignId, @Nullable String key, Instant dueAt, Call call) {
        String sql = "UPDATE lucky_reward_payout SET state = 'PENDING', attempts = 0, due_from = :dueAt"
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

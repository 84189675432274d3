package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.Table.Column;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * Stores the outcomes of claimed payouts, with one statement for those of each claim. The rows of a claim share their
 * due time, so the index of due payouts finds them side by side.
 */
final class SqlSettlement {
    /** Keeps a statement under every driver's limit on arguments. */
    private static final int ROWS_PER_STATEMENT = 512;

    private static final List<Column<PayoutClaim>> OUTCOME = List.of(
            new Column<>("state", claim -> claim.payout().state().name()),
            new Column<>("attempts", claim -> (long) claim.payout().attempts()),
            new Column<>("due_time", claim -> claim.payout().dueAt().toEpochMilli()),
            new Column<>("last_error", claim -> claim.payout().lastError()));

    private static final Column<PayoutClaim> UNSETTLED_CLAIMS =
            new Column<>("unsettled_claims", claim -> (long) claim.unsettledClaims());

    /** Binds the state, which keeps it on the primary key however short the queue was when it was planned. */
    private static final String PAID_LATE = """
            UPDATE lucky_reward_payout SET state = :paid, attempts = :attempts, due_time = :dueAt, last_error = :error
            WHERE uid = :uid AND campaign = :campaign AND seq = :seq AND cause = :cause AND part = :part AND state <> :paid""";

    private record Group(String campaignId, Instant leaseEnd, boolean paid) {
        static Group of(PayoutClaim claim) {
            return new Group(
                    claim.payout().campaignId(),
                    claim.leaseEnd(),
                    claim.payout().state() == Payout.State.PAID);
        }
    }

    private SqlSettlement() {}

    /** Does {@link PayoutStore#settle} in the session's transaction. */
    static void settle(Session session, List<PayoutClaim> claims) {
        Map<Group, List<PayoutClaim>> groups =
                claims.stream().collect(Collectors.groupingBy(Group::of, LinkedHashMap::new, Collectors.toList()));
        groups.forEach((group, all) -> {
            for (int from = 0; from < all.size(); from += ROWS_PER_STATEMENT) {
                List<PayoutClaim> rows = all.subList(from, Math.min(all.size(), from + ROWS_PER_STATEMENT));
                if (updateHeld(session, group, rows) < rows.size() && group.paid()) {
                    markPaidLate(session, rows);
                }
            }
        });
    }

    /** Updates the rows that the claim still holds, and counts them. */
    private static int updateHeld(Session session, Group group, List<PayoutClaim> rows) {
        Map<String, Object> arguments = new HashMap<>();
        StringJoiner keys = new StringJoiner(",");
        // The last key is repeated up to a power of two, so that there are few texts to parse and to plan.
        for (int i = 0; i < Integer.highestOneBit(2 * rows.size() - 1); i++) {
            keys.add(":key" + i);
            arguments.put(
                    "key" + i, rows.get(Math.min(i, rows.size() - 1)).payout().key());
        }
        StringJoiner assignments = new StringJoiner(", ");
        OUTCOME.forEach(column -> assignments.add(assignment(column, rows, arguments)));
        // A paid row keeps its count, which fails a claim that read the row before it was paid.
        if (!group.paid()) {
            assignments.add(assignment(UNSETTLED_CLAIMS, rows, arguments));
        }
        return session.update("UPDATE lucky_reward_payout SET " + assignments
                        + " WHERE campaign = :campaign AND state = 'PENDING' AND due_time = :leaseEnd"
                        + " AND payout_key IN (" + keys + ")")
                .bind("campaign", group.campaignId())
                .bind("leaseEnd", group.leaseEnd().toEpochMilli())
                .bindMap(arguments)
                .execute();
    }

    /** Sets the column to the first row's value, with a case for each row that differs. */
    private static String assignment(
            Column<PayoutClaim> column, List<PayoutClaim> rows, Map<String, Object> arguments) {
        String name = column.name();
        Object first = column.value().apply(rows.get(0));
        arguments.put(name, first);
        StringBuilder cases = new StringBuilder();
        for (int i = 1; i < rows.size(); i++) {
            Object value = column.value().apply(rows.get(i));
            if (!value.equals(first)) {
                arguments.put(name + i, value);
                cases.append(" WHEN :key")
                        .append(i)
                        .append(" THEN :")
                        .append(name)
                        .append(i);
            }
        }
        return name + " = " + (cases.isEmpty() ? ":" + name : "CASE payout_key" + cases + " ELSE :" + name + " END");
    }

    /** For payouts that were paid after their lease had gone to another claim. */
    private static void markPaidLate(Session session, List<PayoutClaim> rows) {
        PreparedBatch batch = session.batch(PAID_LATE);
        for (PayoutClaim claim : rows) {
            Payout payout = claim.payout();
            batch.bind("paid", payout.state().name())
                    .bind("attempts", payout.attempts())
                    .bind("dueAt", payout.dueAt().toEpochMilli())
                    .bind("error", payout.lastError())
                    .bind("uid", payout.uid())
                    .bind("campaign", payout.campaignId())
                    .bind("seq", payout.sequence())
                    .bind("cause", payout.cause().name())
                    .bind("part", payout.part())
                    .add();
        }
        batch.execute();
    }
}

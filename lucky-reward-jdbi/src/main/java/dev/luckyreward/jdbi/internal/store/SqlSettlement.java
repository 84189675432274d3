package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.Table.Column;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Stores the outcomes of claimed payouts, with one statement for those of each lease. Their rows share their due time,
 * so the index of due payouts finds them side by side.
 */
final class SqlSettlement {
    /** Keeps a statement under every driver's limit on arguments. */
    private static final int ROWS_PER_STATEMENT = 512;

    private static final List<Column<PayoutClaim>> OUTCOME = List.of(
            new Column<>("state", claim -> claim.payout().state().name()),
            new Column<>("attempts", claim -> (long) claim.payout().attempts()),
            new Column<>("due_from", claim -> claim.payout().dueAt().toEpochMilli()),
            new Column<>("last_error", claim -> claim.payout().lastError()),
            new Column<>("unsettled_claims", claim -> (long) claim.unsettledClaims()));

    private record Hour(String campaignId, Instant start) {
        static final Comparator<Hour> ORDER =
                Comparator.comparing(Hour::campaignId).thenComparing(Hour::start);
    }

    private record Group(Hour won, Instant leaseEnd, boolean paid) {
        static Group of(PayoutClaim claim) {
            Payout payout = claim.payout();
            return new Group(
                    new Hour(payout.campaignId(), BookStore.hourOf(payout)),
                    claim.leaseEnd(),
                    payout.state() == Payout.State.PAID);
        }
    }

    private SqlSettlement() {}

    /** Does {@link PayoutStore#settle} in the session's transaction. */
    static void settle(Session session, List<PayoutClaim> claims) {
        Map<Hour, Long> paid = new TreeMap<>(Hour.ORDER);
        claims.stream().collect(Collectors.groupingBy(Group::of)).forEach((group, all) -> {
            for (List<PayoutClaim> rows : SqlListing.pages(all, ROWS_PER_STATEMENT)) {
                long changed = changeHeld(session, group, rows);
                if (group.paid()) {
                    // Some were paid after their lease had gone to another claim.
                    for (int i = 0; i < rows.size() && changed < rows.size(); i++) {
                        changed += delete(session, rows.get(i).payout());
                    }
                    paid.merge(group.won(), changed, Long::sum);
                }
            }
        });
        paid.forEach((hour, count) -> PaidCounts.add(session, hour.campaignId(), hour.start(), count));
    }

    /** Deletes or updates the rows that the lease still holds, and counts them. */
    private static int changeHeld(Session session, Group group, List<PayoutClaim> rows) {
        List<Object> values = new ArrayList<>();
        String change = group.paid()
                ? "DELETE FROM lucky_reward_payout"
                : OUTCOME.stream()
                        .map(column -> assignment(column, rows, values))
                        .collect(Collectors.joining(", ", "UPDATE lucky_reward_payout SET ", ""));
        Collections.addAll(values, group.won().campaignId(), group.leaseEnd().toEpochMilli());
        List<PayoutClaim> keys = BulkStatement.padded(rows);
        keys.forEach(claim -> values.add(claim.payout().key()));
        return session.update(new BulkStatement(
                change + " WHERE campaign = ? AND state = 'PENDING' AND due_from = ? AND payout_key IN (?"
                        + ",?".repeat(keys.size() - 1) + ")",
                values));
    }

    /** Sets the column to the first row's value, with a case for each row that differs. */
    private static String assignment(Column<PayoutClaim> column, List<PayoutClaim> rows, List<Object> values) {
        Object first = column.value().apply(rows.get(0));
        StringBuilder cases = new StringBuilder();
        for (PayoutClaim row : rows) {
            Object value = column.value().apply(row);
            if (!value.equals(first)) {
                Collections.addAll(values, row.payout().key(), value);
                cases.append(" WHEN ? THEN ?");
            }
        }
        values.add(first);
        return column.name() + " = " + (cases.isEmpty() ? "?" : "CASE payout_key" + cases + " ELSE ? END");
    }

    private static int delete(Session session, Payout payout) {
        return session.update(
                        "DELETE FROM lucky_reward_payout"
                                + " WHERE campaign = :campaign AND uid = :uid AND seq = :seq AND cause = :cause AND part = :part")
                .bind("campaign", payout.campaignId())
                .bind("uid", payout.uid())
                .bind("seq", payout.sequence())
                .bind("cause", payout.cause().name())
                .bind("part", payout.part())
                .execute();
    }
}

package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A lone spin that was decided on the row that this node last saw, which saves the locking read.
 *
 * <p>It is written only if that row is still stored and no one holds it. The whole row is compared, since a revision can
 * come twice, as after a failover that lost a commit. A guess that fails has waited for nothing and written nothing.
 */
record Guess(InCampaign<Long> player, Revised<PlayerState> seen, Change change) {
    /** Empty unless the decision needs only that row and writes one record. A refusal is never given from memory. */
    static Optional<Guess> decide(PendingUpdate update, Revised<PlayerState> seen) {
        try {
            return update.decision
                    .decide(rowAlone(seen.value()))
                    .filter(Guess::isOneSpin)
                    .map(change -> new Guess(update.player, seen, change));
        } catch (RuntimeException needsTheStoredRow) {
            return Optional.empty();
        }
    }

    private static boolean isOneSpin(Change change) {
        return change.records().size() == 1
                && change.equals(new Change(
                        change.player(), change.records(), change.payouts(), List.of(), List.of(), List.of()));
    }

    Revised<PlayerState> next() {
        return seen.followedBy(change.player());
    }

    /** Says whether the guess was right. Where the driver pipelines, this is one round trip that also commits. */
    boolean write(Session session, TimeLimit limit) throws SQLException {
        BulkStatement unchanged = BulkStatement.fromRow(PlayerRow.TABLE, player.with(seen))
                .followedBy(session.dialect().skipLocked());
        InCampaign<SpinRecord> record = player.with(change.records().get(0));
        List<InCampaign<Payout>> payouts = InCampaign.all(player.campaignId(), change.payouts());
        if (session.dialect().pipelines()) {
            BulkStatement ifSeen = new BulkStatement(" FROM seen", List.of());
            List<BulkStatement> parts = new ArrayList<>();
            parts.add(unchanged.within("WITH seen AS (SELECT 1", ")"));
            parts.add(BulkStatement.insertIf(RecordRow.TABLE, record, ifSeen).within(", spin AS (", ")"));
            for (InCampaign<Payout> payout : payouts) {
                parts.add(BulkStatement.insertIf(PayoutRow.TABLE, payout, ifSeen)
                        .within(", payout" + parts.size() + " AS (", ")"));
            }
            parts.add(BulkStatement.insertIf(PlayerRow.TABLE, player.with(next()), ifSeen)
                    .within(" ", session.dialect().onConflict(PlayerRow.WRITE) + " RETURNING 1"));
            return session.commitAlone(BulkStatement.join("", parts), limit);
        }
        session.begin(limit);
        if (session.update(BulkStatement.insertIf(RecordRow.TABLE, record, unchanged)) == 0) {
            return false;
        }
        session.upsert(PlayerRow.WRITE, List.of(player.with(next())));
        session.insert(PayoutRow.TABLE, payouts);
        return true;
    }

    /** A view that ends the decision at any other question, even one to which the interface has a default answer. */
    private static PlayerView rowAlone(PlayerState player) {
        return (PlayerView) Proxy.newProxyInstance(
                PlayerView.class.getClassLoader(), new Class<?>[] {PlayerView.class}, (view, method, arguments) -> {
                    if (method.getName().equals("player")) {
                        return player;
                    }
                    throw new Reroute(Route.ORDINARY);
                });
    }
}

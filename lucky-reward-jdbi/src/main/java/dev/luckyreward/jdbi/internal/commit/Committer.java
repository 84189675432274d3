package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * Takes batches to their end on one connection: every update is committed, answered, failed or queued again. No update
 * may fail the others, so a batch that fails is halved until the culprit stands alone.
 */
final class Committer {
    private final GroupCommit queues;
    private final Route route;
    private final Database database;
    private final Session session;
    private final SharedRows.Source sharedRows;

    Committer(GroupCommit queues, Route route, Database database, Session session, SharedRows.Source sharedRows) {
        this.queues = queues;
        this.route = route;
        this.database = database;
        this.session = session;
        this.sharedRows = sharedRows;
    }

    void commit(List<PendingUpdate> batch) {
        if (session.isBroken()) {
            batch.forEach(update -> queues.retry(update, route));
            return;
        }
        List<PendingUpdate> open = new ArrayList<>(batch);
        boolean commitSent = false;
        Call first = batch.get(0).call();
        SharedRows shared = sharedRows.of(session, first);
        try {
            Guess guess = batch.size() == 1 ? guess(batch.get(0), shared) : null;
            if (guess != null && first.beginCommit()) {
                commitSent = session.dialect().pipelines();
                boolean right = guess.write(session, TimeLimit.forBatch(first.remaining()));
                session.lastSeen().tried(guess.player(), right);
                commitSent = right;
                if (right) {
                    session.commit();
                    session.lastSeen().remember(guess.player(), guess.next());
                    batch.get(0).result().complete(1);
                    return;
                }
                first.rolledBack();
            }
            session.begin(TimeLimit.forBatch(first.remaining()));
            BatchTransaction transaction = new BatchTransaction(session, shared, batch, route);
            decide(transaction, open, batch.size());
            // Whoever has given up is left out before anything is written. From here on no one can give up.
            while (!open.stream().allMatch(update -> update.call().beginCommit())) {
                open.forEach(update -> update.call().rolledBack());
                // Later draws may have counted on the stock that a caller who has left took.
                transaction.forgetDecisions();
                decide(transaction, open, batch.size());
            }
            if (open.isEmpty()) {
                session.rollback();
                return;
            }
            List<InCampaign<Revised<PlayerState>>> written = transaction.write();
            shared.commitFirst();
            commitSent = true;
            session.commit();
            written.forEach(row ->
                    session.lastSeen().remember(row.with(row.value().value().uid()), row.value()));
            open.forEach(update -> update.result().complete(batch.size()));
        } catch (SQLException | RuntimeException e) {
            shared.rollbackAfter(e);
            session.rollbackAfter(e);
            if (commitSent && !database.provesRollback(e)) {
                // Each call stays marked as committing, so core looks into what became of it.
                open.forEach(update -> update.fail(e));
            } else {
                afterRollback(open, e);
            }
        } finally {
            shared.close();
        }
    }

    /** SQLite has no round trip to save, and a shard gets only the simplest SQL. */
    private @Nullable Guess guess(PendingUpdate update, SharedRows shared) {
        Revised<PlayerState> seen = session.lastSeen().guess(update.player);
        return seen != null
                        && session.dialect().writesInParallel()
                        && shared instanceof SameTransaction
                        && update.takeGuess()
                ? Guess.decide(update, seen).orElse(null)
                : null;
    }

    /** Leaves in the list only the updates that have a change to commit. */
    private void decide(BatchTransaction transaction, List<PendingUpdate> open, int batchSize) {
        for (PendingUpdate update : List.copyOf(open)) {
            if (!hasChange(transaction, update, batchSize)) {
                open.remove(update);
            }
        }
    }

    /** Decides the update. One with nothing to commit here is answered, or queued again, at once. */
    private boolean hasChange(BatchTransaction transaction, PendingUpdate update, int batchSize) {
        try {
            if (transaction.isLockedElsewhere(update)) {
                queues.skip(update, route);
            } else if (!update.call().isWanted() || !transaction.takeTurn(update)) {
                queues.retry(update, route);
            } else if (transaction.decide(update)) {
                return true;
            } else {
                update.result().complete(batchSize);
            }
        } catch (Reroute reroute) {
            queues.send(update, reroute.route);
        } catch (JdbiException e) {
            // A query of the decision failed, and with it the whole transaction.
            throw e;
        } catch (RuntimeException refusal) {
            update.result().completeExceptionally(refusal);
        }
        return false;
    }

    /** Deals with a failure that is certain to have committed nothing. */
    private void afterRollback(List<PendingUpdate> batch, Exception failure) {
        batch.forEach(update -> update.call().rolledBack());
        ErrorKind kind = database.kindOf(failure);
        if (kind == ErrorKind.TIMEOUT) {
            // Serving the updates one by one finds those that need the lock.
            batch.forEach(update -> queues.send(update, Route.ALONE));
        } else if (batch.size() > 1 && !session.isBroken()) {
            commit(batch.subList(0, batch.size() / 2));
            commit(batch.subList(batch.size() / 2, batch.size()));
        } else {
            for (PendingUpdate update : batch) {
                if (kind.isTransient() && update.retries.survivesFailure()) {
                    queues.retry(update, route);
                } else {
                    update.fail(failure);
                }
            }
        }
    }
}

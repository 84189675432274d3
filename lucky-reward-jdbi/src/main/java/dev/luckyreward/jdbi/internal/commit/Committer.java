package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.JdbiException;

/**
 * Takes batches to their end on one connection: every update is committed, answered, failed or queued again. No update
 * may fail the others, so a batch that fails is halved until the culprit stands alone.
 */
final class Committer {
    private final GroupCommit queues;
    private final Route route;
    private final Database database;
    private final Session session;

    Committer(GroupCommit queues, Route route, Database database, Session session) {
        this.queues = queues;
        this.route = route;
        this.database = database;
        this.session = session;
    }

    void commit(List<PendingUpdate> batch) {
        if (session.isBroken()) {
            batch.forEach(update -> queues.retry(update, route));
            return;
        }
        List<PendingUpdate> open = new ArrayList<>(batch);
        boolean commitSent = false;
        try {
            SharedTransaction transaction = begin(batch);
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
            transaction.write();
            commitSent = true;
            session.commit();
        } catch (SQLException | RuntimeException e) {
            session.rollbackAfter(e);
            if (commitSent && !database.provesRollback(e)) {
                // Each call stays marked as committing, so core looks into what became of it.
                open.forEach(update -> update.fail(e));
            } else {
                afterRollback(open, e);
            }
            return;
        }
        open.forEach(update -> update.result().complete(batch.size()));
    }

    private SharedTransaction begin(List<PendingUpdate> batch) throws SQLException {
        // Half the time left, so that the other half remains for finding out about a commit that got no reply.
        session.begin(TimeLimit.givingUpAfter(batch.get(0).call().remaining().dividedBy(2)));
        return new SharedTransaction(session, batch, route);
    }

    /** Leaves in the list only the updates that have a change to commit. */
    private void decide(SharedTransaction transaction, List<PendingUpdate> open, int batchSize) {
        for (PendingUpdate update : List.copyOf(open)) {
            if (!hasChange(transaction, update, batchSize)) {
                open.remove(update);
            }
        }
    }

    /** Decides the update. One with nothing to commit here is answered, or queued again, at once. */
    private boolean hasChange(SharedTransaction transaction, PendingUpdate update, int batchSize) {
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
        } catch (Detour detour) {
            queues.send(update, detour.route);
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
            queues.timedOut(batch);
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

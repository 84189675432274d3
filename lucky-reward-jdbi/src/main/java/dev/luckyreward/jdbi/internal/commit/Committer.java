package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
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

    /** Commits updates of one campaign. */
    void commit(List<PendingUpdate> batch) {
        if (session.isBroken()) {
            batch.forEach(update -> queues.retry(update, route));
            return;
        }
        List<PendingUpdate> open = new ArrayList<>(batch);
        boolean commitSent = false;
        long startNanos = System.nanoTime();
        try {
            SharedTransaction transaction = begin(batch);
            for (PendingUpdate update : batch) {
                if (!hasChange(transaction, update, batch.size())) {
                    open.remove(update);
                }
            }
            transaction.write();
            if (open.isEmpty()
                    || !open.stream().allMatch(update -> update.call().beginCommit())) {
                session.rollback();
                redoWithoutTheLate(open, Duration.ofNanos(System.nanoTime() - startNanos));
                return;
            }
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
        List<Long> uids = batch.stream().map(update -> update.uid).toList();
        return new SharedTransaction(session, batch.get(0).campaignId, uids, route);
    }

    /** Decides the update. One with nothing to commit here is answered, or queued again, at once. */
    private boolean hasChange(SharedTransaction transaction, PendingUpdate update, int batchSize) {
        try {
            if (transaction.isLockedElsewhere(update.uid)) {
                queues.skip(update, route);
            } else if (!update.call().isWanted() || !transaction.takeTurn(update.uid)) {
                queues.retry(update, route);
            } else if (transaction.decide(update.uid, update.decision)) {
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

    /**
     * A caller gave up just before the commit, and later draws may have counted on the stock that it took, so the batch
     * is decided again. Callers that are about to give up are dropped too, or under overload every batch would end so.
     */
    private void redoWithoutTheLate(List<PendingUpdate> batch, Duration attempt) {
        List<PendingUpdate> inTime = new ArrayList<>();
        for (PendingUpdate update : batch) {
            update.call().rolledBack();
            if (update.call().isWanted() && update.call().remaining().compareTo(attempt.multipliedBy(2)) > 0) {
                inTime.add(update);
            } else {
                update.fail(new TimeoutException("The deadline is too near to commit"));
            }
        }
        if (!inTime.isEmpty()) {
            commit(inTime);
        }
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

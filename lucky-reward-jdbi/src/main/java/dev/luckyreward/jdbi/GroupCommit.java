package dev.luckyreward.jdbi;

import dev.luckyreward.port.Batcher;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Jdbi;

/**
 * Commits many players' updates in one transaction, which is where the speed comes from.
 *
 * <p>A lane takes whatever is queued, locks those players in one read, lets core decide for each, writes each table
 * with one statement, and commits. Nobody is answered with a change before that commit.
 *
 * <p>No update may hold up the others. A player's row that is locked elsewhere is skipped and queued again. Draws that
 * expect to need stock, or find it locked, have a side lane that waits its turn; so have grants, which need queries of
 * their own. A batch that fails is halved until the culprit stands alone, and one that waited too long for a lock is
 * served one by one, on the side.
 */
final class GroupCommit implements AutoCloseable {
    /** One lane decides and writes while the other waits for the disk. More only make the batches smaller. */
    private static final int LANES = 2;

    private static final int MAX_BATCH = 256;
    /** A lane keeps its connection between batches that follow this closely, since setting one up costs round trips. */
    private static final Duration LINGER = Duration.ofMillis(5);
    /** It gives the connection back this often even so, for whoever waits on a small pool. */
    private static final Duration MAX_HOLD = Duration.ofMillis(250);
    /** Longer than a wait for a lock, which must end as an error and not as a lost connection. */
    private static final Duration MIN_SILENCE = Duration.ofMillis(Dialect.LOCK_WAIT * 1_000 + 400);

    private final Jdbi jdbi;
    private final Dialect dialect;
    private final Workers workers;
    private final Batcher<Update> main;
    private final Batcher<Update> forStock;
    private final Batcher<Update> forLookups;
    private final Batcher<Update> oneByOne;

    GroupCommit(Jdbi jdbi, Dialect dialect, Workers workers) {
        this.workers = workers;
        this.jdbi = jdbi;
        this.dialect = dialect;
        this.main = lanes(dialect.writesInParallel() ? LANES : 1, MAX_BATCH, false);
        this.forStock = lanes(1, MAX_BATCH, true);
        this.forLookups = lanes(1, 32, true);
        this.oneByOne = lanes(2, 1, true);
    }

    private Batcher<Update> lanes(int count, int maxBatch, boolean onTheSide) {
        return new Batcher<>("lucky-reward-commit", count, maxBatch, (batch, queue) -> serve(batch, queue, onTheSide));
    }

    void submit(Update update) {
        (dialect.writesInParallel() && update.decision.expectsStock() ? forStock : main).submit(update);
    }

    private void serve(List<Update> first, Batcher<Update> queue, boolean onTheSide) {
        workers.sweepIfDue();
        List<Update> batch = first;
        try (Session session = Session.open(jdbi, dialect, Session.Mode.WRITE, MIN_SILENCE)) {
            Lane lane = new Lane(session, queue, onTheSide);
            Call hold = Call.within(dialect.writesInParallel() ? MAX_HOLD : Duration.ZERO);
            while (!batch.isEmpty()) {
                lane.serve(batch);
                batch = hold.isWanted() && !session.isBroken() ? queue.next(LINGER) : List.of();
            }
        } catch (SQLException | RuntimeException | Error e) {
            fail(batch, e);
        }
    }

    private static void fail(List<Update> batch, Throwable failure) {
        Throwable reported = Faults.withoutValues(failure);
        batch.forEach(update -> update.result().completeExceptionally(reported));
    }

    @Override
    public void close() {
        main.close();
        forStock.close();
        forLookups.close();
        oneByOne.close();
    }

    /** One thread's work on one connection. */
    private final class Lane {
        private final Session session;
        private final Batcher<Update> queue;
        private final boolean onTheSide;

        Lane(Session session, Batcher<Update> queue, boolean onTheSide) {
            this.session = session;
            this.queue = queue;
            this.onTheSide = onTheSide;
        }

        void serve(List<Update> batch) {
            batch.stream()
                    .collect(Collectors.groupingBy(update -> update.campaignId))
                    .values()
                    .forEach(this::commit);
        }

        private void commit(List<Update> batch) {
            if (session.isBroken()) {
                batch.forEach(this::later);
                return;
            }
            List<Update> open = new ArrayList<>(batch);
            boolean sent = false;
            long start = System.nanoTime();
            try {
                SharedTransaction transaction = begin(batch);
                for (Update update : batch) {
                    if (!hasChange(transaction, update, batch.size())) {
                        open.remove(update);
                    }
                }
                transaction.write();
                if (open.isEmpty()
                        || !open.stream().allMatch(update -> update.call().beginCommit())) {
                    session.rollback();
                    redoWithoutTheLate(open, Duration.ofNanos(System.nanoTime() - start));
                    return;
                }
                sent = true;
                session.commit();
            } catch (SQLException | RuntimeException e) {
                session.rollback();
                if (sent && Faults.sqlError(e).filter(dialect::provesRollback).isEmpty()) {
                    fail(open, e);
                } else {
                    recover(open, e);
                }
                return;
            }
            open.forEach(update -> update.result().complete(batch.size()));
        }

        private SharedTransaction begin(List<Update> batch) throws SQLException {
            // Half the time left, so that the other half remains for finding out about a commit that got no reply.
            Duration silence = batch.get(0).call().remaining().dividedBy(2);
            session.timeout(silence.compareTo(MIN_SILENCE) > 0 ? silence : MIN_SILENCE);
            List<Long> uids = batch.stream().map(update -> update.uid).toList();
            return new SharedTransaction(session, batch.get(0).campaignId, uids, onTheSide);
        }

        /** An update with nothing to commit here is answered, or queued again, at once. */
        private boolean hasChange(SharedTransaction transaction, Update update, int batchSize) {
            try {
                if (!update.call().isWanted() || !transaction.takeTurn(update.uid)) {
                    later(update);
                } else if (transaction.decide(update.uid, update.decision)) {
                    return true;
                } else {
                    update.result().complete(batchSize);
                }
            } catch (SharedTransaction.Detour detour) {
                (detour.forStock ? forStock : forLookups).submit(update);
            } catch (Faults.Unchecked e) {
                throw e;
            } catch (RuntimeException refusal) {
                update.result().completeExceptionally(refusal);
            }
            return false;
        }

        /**
         * Someone gave up just now, and later draws may have counted on that one's stock. Those who are about to give up
         * are dropped too, or under overload every batch would end like this.
         */
        private void redoWithoutTheLate(List<Update> batch, Duration attempt) {
            List<Update> inTime = new ArrayList<>();
            for (Update update : batch) {
                update.call().rolledBack();
                if (update.call().isWanted() && update.call().remaining().compareTo(attempt.multipliedBy(2)) > 0) {
                    inTime.add(update);
                } else {
                    fail(List.of(update), new TimeoutException("The deadline is too near to commit"));
                }
            }
            if (!inTime.isEmpty()) {
                commit(inTime);
            }
        }

        /** Nothing of the batch was committed. */
        private void recover(List<Update> batch, Exception failure) {
            batch.forEach(update -> update.call().rolledBack());
            Dialect.Trouble trouble = Faults.trouble(dialect, failure);
            if (session.isBroken() || batch.isEmpty()) {
                fail(batch, failure);
            } else if (trouble == Dialect.Trouble.LOCK_TIMEOUT) {
                batch.forEach(oneByOne::submit);
            } else if (batch.size() > 1) {
                commit(batch.subList(0, batch.size() / 2));
                commit(batch.subList(batch.size() / 2, batch.size()));
            } else if (trouble == Dialect.Trouble.CONFLICT && batch.get(0).survivesConflict()) {
                later(batch.get(0));
            } else {
                fail(batch, failure);
            }
        }

        private void later(Update update) {
            queue.retry(update, update.nextPause());
        }
    }
}

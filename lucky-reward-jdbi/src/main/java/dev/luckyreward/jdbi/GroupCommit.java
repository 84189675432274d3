package dev.luckyreward.jdbi;

import dev.luckyreward.port.Batcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository.Decision;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Jdbi;

/**
 * Commits many players' updates in one transaction, which is where the speed comes from.
 *
 * <p>A lane takes whatever is queued, locks those players in one read, lets core decide for each, writes each table with
 * one statement, and commits. Nobody is answered with a change before that commit. So that one player cannot hurt the
 * rest, a row that is locked elsewhere is skipped and queued again, and a batch that fails is halved until the culprit
 * stands alone.
 */
final class GroupCommit implements AutoCloseable {
    private static final int LANES = Integer.getInteger("lanes", 2);
    private static final int MAX_BATCH = Integer.getInteger("batch", 256);
    private static final int MAX_CONFLICTS = 8;
    /** A lane keeps its connection between batches that follow this closely, since setting one up costs round trips. */
    private static final Duration LINGER = Duration.ofMillis(5);
    /** It gives the connection back this often even so, for whoever waits on a small pool. */
    private static final Duration MAX_HOLD = Duration.ofMillis(250);
    /** Longer than a wait for a lock, which must end as an error and not as a lost connection. */
    private static final Duration MIN_SILENCE = Duration.ofMillis(Dialect.LOCK_WAIT * 1_000 + 400);

    private static final class Update implements Batcher.Job {
        final String campaignId;
        final long uid;
        final Decision decision;
        final Call call;
        final CompletableFuture<Integer> result = new CompletableFuture<>();
        int delays;
        int conflicts;

        Update(String campaignId, long uid, Decision decision, Call call) {
            this.campaignId = campaignId;
            this.uid = uid;
            this.decision = decision;
            this.call = call;
        }

        @Override
        public Call call() {
            return call;
        }

        @Override
        public CompletableFuture<Integer> result() {
            return result;
        }
    }

    private final Jdbi jdbi;
    private final Dialect dialect;
    private final Batcher<Update> queue;

    GroupCommit(Jdbi jdbi, Dialect dialect) {
        this.jdbi = jdbi;
        this.dialect = dialect;
        this.queue = new Batcher<>(
                "lucky-reward-commit",
                dialect.writesInParallel() ? LANES : 1,
                MAX_BATCH,
                (batch, from) -> serve(batch));
    }

    CompletableFuture<Integer> submit(String campaignId, long uid, Decision decision, Call call) {
        Update update = new Update(campaignId, uid, decision, call);
        queue.submit(update);
        return update.result;
    }

    private void serve(List<Update> first) {
        List<Update> batch = first;
        try (Session session = Session.open(jdbi, dialect, Session.Mode.WRITE, MIN_SILENCE)) {
            Call hold = Call.within(dialect.writesInParallel() ? MAX_HOLD : Duration.ZERO);
            while (!batch.isEmpty()) {
                for (List<Update> ofCampaign : batch.stream()
                        .collect(Collectors.groupingBy(update -> update.campaignId))
                        .values()) {
                    commit(session, ofCampaign);
                }
                batch = hold.isWanted() && !session.isBroken() ? queue.next(LINGER) : List.of();
            }
        } catch (SQLException | RuntimeException e) {
            fail(batch, e);
        }
    }

    private void commit(Session session, List<Update> batch) {
        if (session.isBroken()) {
            batch.forEach(this::later);
            return;
        }
        List<Update> open = new ArrayList<>(batch);
        boolean sent = false;
        try {
            // Half the time left, so that the other half remains for finding out about a commit that got no reply.
            Duration silence = batch.get(0).call.remaining().dividedBy(2);
            session.timeout(silence.compareTo(MIN_SILENCE) > 0 ? silence : MIN_SILENCE);
            SharedTransaction transaction = new SharedTransaction(
                    session,
                    batch.get(0).campaignId,
                    batch.stream().map(update -> update.uid).toList());
            for (Update update : batch) {
                if (!hasChange(transaction, update, batch.size())) {
                    open.remove(update);
                }
            }
            transaction.write();
            if (open.isEmpty() || !open.stream().allMatch(update -> update.call.beginCommit())) {
                // Someone gave up just now, and later draws may have counted on that one's stock.
                session.rollback();
                open.forEach(update -> update.call.rolledBack());
                open.forEach(update -> queue.retry(update, Duration.ZERO));
                return;
            }
            sent = true;
            session.commit();
        } catch (SQLException | RuntimeException e) {
            session.rollback();
            if (sent && !Faults.sqlError(e).filter(dialect::provesRollback).isPresent()) {
                fail(open, e);
            } else {
                recover(session, open, e);
            }
            return;
        }
        open.forEach(update -> update.result.complete(batch.size()));
    }

    /** An update with nothing to commit here is answered, or queued again, at once. */
    private boolean hasChange(SharedTransaction transaction, Update update, int batchSize) {
        try {
            if (!transaction.takeTurn(update.uid) || !update.call.isWanted()) {
                later(update);
            } else if (transaction.decide(update.uid, update.decision)) {
                return true;
            } else {
                update.result.complete(batchSize);
            }
        } catch (Faults.Unchecked e) {
            throw e;
        } catch (RuntimeException refusal) {
            update.result.completeExceptionally(refusal);
        }
        return false;
    }

    /** Nothing of the batch was committed. */
    private void recover(Session session, List<Update> batch, Exception failure) {
        batch.forEach(update -> update.call.rolledBack());
        if (session.isBroken()) {
            fail(batch, failure);
        } else if (batch.size() > 1 && Faults.trouble(dialect, failure) != Dialect.Trouble.LOCK_TIMEOUT) {
            commit(session, batch.subList(0, batch.size() / 2));
            commit(session, batch.subList(batch.size() / 2, batch.size()));
        } else {
            for (Update update : batch) {
                if (Faults.isTransient(dialect, failure) && ++update.conflicts <= MAX_CONFLICTS) {
                    later(update);
                } else {
                    fail(List.of(update), failure);
                }
            }
        }
    }

    /** The pause grows from about 1 ms to about 25, and is random so that the same updates do not meet again. */
    private void later(Update update) {
        long longest = 1_000_000L << Math.min(update.delays++, 5);
        queue.retry(update, Duration.ofNanos(ThreadLocalRandom.current().nextLong(longest / 2, longest)));
    }

    private static void fail(List<Update> batch, Exception failure) {
        Throwable reported = Faults.withoutValues(failure);
        batch.forEach(update -> update.result.completeExceptionally(reported));
    }

    @Override
    public void close() {
        queue.close();
    }
}

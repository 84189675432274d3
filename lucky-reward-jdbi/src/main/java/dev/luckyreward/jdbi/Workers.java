package dev.luckyreward.jdbi;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.Session.Mode;
import dev.luckyreward.port.Batcher;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jdbi.v3.core.Jdbi;

/** Runs all work other than player updates, each piece on its own connection and never on the caller's thread. */
final class Workers implements AutoCloseable {
    private static final int ATTEMPTS = 10;
    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(500);

    @FunctionalInterface
    interface Work<T> {
        T run(Session session) throws SQLException;
    }

    private record Task<T>(Mode mode, Work<T> work, Call call, CompletableFuture<T> result, int attempt)
            implements Batcher.Job {}

    private final Jdbi jdbi;
    private final Dialect dialect;
    private final Batcher<Task<?>> queue;
    private volatile Call untilNextSweep = Call.within(SWEEP_INTERVAL);

    Workers(Jdbi jdbi, Dialect dialect, int threads) {
        this.jdbi = jdbi;
        this.dialect = dialect;
        this.queue = new Batcher<>("lucky-reward-sql", threads, 1, (tasks, from) -> serve(tasks.get(0), from));
    }

    <T> CompletableFuture<List<T>> list(Call call, Sql query, Table.Mapper<T> mapper) {
        return submit(Mode.QUERY, call, session -> session.list(query, mapper));
    }

    <T> CompletableFuture<T> snapshot(Call call, Work<T> work) {
        return submit(Mode.SNAPSHOT, call, work);
    }

    /** The work runs again, in a new transaction, after a conflict that is certain to have committed nothing. */
    <T> CompletableFuture<T> write(Call call, Work<T> work) {
        sweepIfDue();
        return submit(Mode.WRITE, call, session -> {
            session.begin();
            T answer = work.run(session);
            if (!call.beginCommit()) {
                throw new UnavailableException("Nothing was written: the caller gave up");
            }
            try {
                session.commit();
            } catch (SQLException e) {
                if (dialect.provesRollback(e)) {
                    call.rolledBack();
                }
                throw e;
            }
            return answer;
        });
    }

    /** Called by whoever is about to write, since a stalled write may hold the rows. No one waits for the sweep. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void sweepIfDue() {
        if (!untilNextSweep.isWanted()) {
            Call call = Call.within(SWEEP_INTERVAL);
            untilNextSweep = call;
            dialect.endStalledWrites().ifPresent(query -> list(call, Sql.of(query), Table.Row::text));
        }
    }

    private <T> CompletableFuture<T> submit(Mode mode, Call call, Work<T> work) {
        Task<T> task = new Task<>(mode, work, call, new CompletableFuture<>(), 1);
        queue.submit(task);
        return task.result;
    }

    private <T> void serve(Task<T> task, Batcher<Task<?>> from) {
        try (Session session =
                Session.open(jdbi, dialect, task.mode, task.call.remaining().plusMillis(250))) {
            task.result.complete(task.work.run(session));
        } catch (SQLException | RuntimeException e) {
            if (task.mode == Mode.WRITE
                    && task.attempt < ATTEMPTS
                    && !task.call.mayHaveWritten()
                    && Faults.isTransient(dialect, e)) {
                from.retry(
                        new Task<>(task.mode, task.work, task.call, task.result, task.attempt + 1),
                        Duration.ofMillis(ThreadLocalRandom.current().nextLong(1, 20)));
            } else {
                task.result.completeExceptionally(Faults.withoutValues(e));
            }
        }
    }

    @Override
    public void close() {
        queue.close();
    }
}

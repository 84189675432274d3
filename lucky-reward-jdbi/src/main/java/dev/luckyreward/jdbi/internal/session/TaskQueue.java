package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jdbi.v3.core.JdbiException;

/**
 * Runs tasks on a few threads of its own, each task on a borrowed connection. Every kind of work has its own queue, so
 * that one kind can take only so many connections, and never keeps another waiting for a thread.
 */
public final class TaskQueue implements AutoCloseable {
    private record Task<T>(
            Access access, Function<Session, T> work, Call call, CompletableFuture<T> result, Retries retries)
            implements Batcher.Job {}

    private final SchemaVersion schema = new SchemaVersion();
    private final Database database;
    private final Batcher<Task<?>> queue;

    /** Makes the queue; no thread starts yet. */
    public TaskQueue(String name, int threads, Database database) {
        this.database = database;
        this.queue = new Batcher<>("lucky-reward-" + name, threads, 1, (tasks, from) -> serve(tasks.get(0), from));
    }

    /** Runs work that only reads. Each of its queries sees what was committed when that query began. */
    public <T> CompletableFuture<T> query(Call call, Function<Session, T> work) {
        return submit(Access.QUERY, call, work);
    }

    /** Runs work whose queries all see one moment. */
    public <T> CompletableFuture<T> snapshot(Call call, Function<Session, T> work) {
        return submit(Access.SNAPSHOT, call, work);
    }

    /** Runs work in a transaction, and commits it. It runs again after a transient error that committed nothing. */
    public <T> CompletableFuture<T> write(Call call, Function<Session, T> work) {
        return submit(Access.WRITE, call, session -> {
            schema.requireRecently(session);
            T answer = work.apply(session);
            if (!call.beginCommit()) {
                throw new UnavailableException("Nothing was written: the caller gave up");
            }
            try {
                session.commit();
            } catch (JdbiException e) {
                if (database.provesRollback(e)) {
                    call.rolledBack();
                }
                throw e;
            }
            return answer;
        });
    }

    /** Runs work as {@link #write} would, and rolls it back. */
    public <T> CompletableFuture<T> tryOut(Call call, Function<Session, T> work) {
        return submit(Access.WRITE, call, work);
    }

    private <T> CompletableFuture<T> submit(Access access, Call call, Function<Session, T> work) {
        Task<T> task = new Task<>(access, work, call, new CompletableFuture<>(), new Retries());
        queue.submit(task);
        return task.result;
    }

    private <T> void serve(Task<T> task, Batcher<Task<?>> from) {
        try (Session session = database.open(task.access, task.call)) {
            run(task, session);
        } catch (SQLException | RuntimeException e) {
            ErrorKind kind = task.access == Access.WRITE ? database.kindOf(e) : ErrorKind.OTHER;
            if (kind.isTransient() && !task.call.mayHaveWritten() && task.retries.survivesFailure()) {
                from.retry(task, task.retries.nextPause());
            } else {
                task.result.completeExceptionally(SqlErrors.withoutValues(e));
            }
        }
    }

    private static <T> void run(Task<T> task, Session session) throws SQLException {
        try {
            session.begin(TimeLimit.atLeast(task.call.remaining()));
            task.result.complete(task.work.apply(session));
        } catch (JdbiException e) {
            session.rollbackAfter(e);
            throw e;
        }
    }

    @Override
    public void close() {
        queue.close();
    }
}

package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jdbi.v3.core.JdbiException;

/**
 * Answers the reads of one kind that wait together from one query, as {@code GroupCommit} does for writes. A read never
 * joins a query that has already begun, so it sees every commit that ended before it was asked, on any node.
 *
 * @param <K> what a read asks for
 * @param <V> its answer
 */
public final class SharedReads<K, V> implements AutoCloseable {
    /** Reads for many callers at once. */
    @FunctionalInterface
    public interface Reader<K, V> {
        /** Gives the answer for any of these keys. */
        Function<K, V> read(Session session, List<K> keys);
    }

    private record Read<K, V>(K key, int rows, Call call, CompletableFuture<V> result) implements Batcher.Job {}

    private final Reader<K, V> reader;
    private final Batcher<Read<K, V>> queue;

    public SharedReads(String name, int threads, int maxRows, Database database, Reader<K, V> reader) {
        this.reader = reader;
        this.queue = new Batcher<>(
                "lucky-reward-" + name,
                threads,
                maxRows,
                (batch, from) -> database.serve(Access.QUERY, batch, from, this::serve));
    }

    /** Queues a read of about so many rows, or refuses it at once under overload. */
    public CompletableFuture<V> read(K key, int rows, Call call) {
        Read<K, V> read = new Read<>(key, rows, call, new CompletableFuture<>());
        queue.offer(read);
        return read.result;
    }

    private void serve(Session session, List<Read<K, V>> batch) {
        List<K> keys = new ArrayList<>(batch.size());
        Duration longest = Duration.ZERO;
        for (Read<K, V> read : batch) {
            keys.add(read.key);
            Duration left = read.call.remaining();
            longest = left.compareTo(longest) > 0 ? left : longest;
        }
        try {
            session.begin(TimeLimit.atLeast(longest));
            Function<K, V> answers = reader.read(session, keys);
            batch.forEach(read -> read.result.complete(answers.apply(read.key)));
            session.rollback();
        } catch (SQLException | JdbiException e) {
            session.rollbackAfter(e);
            session.endAfterThisBatch();
            Throwable failure = SqlErrors.withoutValues(e);
            batch.forEach(read -> read.result.completeExceptionally(failure));
        } catch (RuntimeException unreadableRow) {
            // It must fail no read but its own.
            session.rollback();
            if (batch.size() == 1) {
                batch.get(0).result.completeExceptionally(unreadableRow);
            } else {
                serve(session, batch.subList(0, batch.size() / 2));
                serve(session, batch.subList(batch.size() / 2, batch.size()));
            }
        }
    }

    @Override
    public void close() {
        queue.close();
    }
}

package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.JdbiException;

/**
 * Answers the reads that wait together with one query for each kind, as {@code GroupCommit} does for writes. A read never
 * joins a query that has already begun, so it sees every commit that ended before it was asked, on any node.
 */
public final class SharedReads implements AutoCloseable {
    /** The second helps only while a batch is full or slow, as on a cold disk or a connection that fell silent. */
    private static final int THREADS = 2;

    private static final int MAX_ROWS = 1_280;

    /** What any read counts for, so that a batch has at most 256. */
    private static final int MIN_ROWS = 5;

    /**
     * One kind of read. Reads share a query if they have the same instance.
     *
     * @param <K> what a read asks for
     * @param <V> its answer
     */
    @FunctionalInterface
    public interface Reader<K, V> {
        /** Gives the answer for any of these keys. */
        Function<K, V> read(Session session, List<K> keys);
    }

    private record Read<K, V>(Reader<K, V> reader, K key, int rows, Call call, CompletableFuture<V> result)
            implements Batcher.Job {}

    private final Batcher<Read<?, ?>> queue;

    public SharedReads(String name, Database database) {
        this.queue = new Batcher<>(
                "lucky-reward-" + name,
                THREADS,
                MAX_ROWS,
                (batch, from) -> database.serve(Access.QUERY, batch, from, SharedReads::serve));
    }

    /** Queues a read of about so many rows, or refuses it at once under overload. */
    public <K, V> CompletableFuture<V> read(Reader<K, V> reader, K key, int rows, Call call) {
        Read<K, V> read = new Read<>(reader, key, Math.max(rows, MIN_ROWS), call, new CompletableFuture<>());
        queue.offer(read);
        return read.result;
    }

    @SuppressWarnings("unchecked") // Reads with the same reader have the same types.
    private static void serve(Session session, List<Read<?, ?>> batch) {
        batch.stream()
                .map(read -> (Read<Object, Object>) read)
                .collect(Collectors.groupingBy(Read::reader, LinkedHashMap::new, Collectors.toList()))
                .forEach((reader, reads) -> answer(session, reader, reads));
    }

    private static <K, V> void answer(Session session, Reader<K, V> reader, List<Read<K, V>> reads) {
        List<K> keys = new ArrayList<>(reads.size());
        Duration longest = Duration.ZERO;
        for (Read<K, V> read : reads) {
            keys.add(read.key);
            Duration left = read.call.remaining();
            longest = left.compareTo(longest) > 0 ? left : longest;
        }
        try {
            session.begin(TimeLimit.atLeast(longest));
            Function<K, V> answers = reader.read(session, keys);
            reads.forEach(read -> read.result.complete(answers.apply(read.key)));
            session.rollback();
        } catch (SQLException | JdbiException e) {
            session.rollbackAfter(e);
            session.endAfterThisBatch();
            Throwable failure = SqlErrors.withoutValues(e);
            reads.forEach(read -> read.result.completeExceptionally(failure));
        } catch (RuntimeException unreadableRow) {
            // It must fail no read but its own.
            session.rollback();
            if (reads.size() == 1) {
                reads.get(0).result.completeExceptionally(unreadableRow);
            } else {
                answer(session, reader, reads.subList(0, reads.size() / 2));
                answer(session, reader, reads.subList(reads.size() / 2, reads.size()));
            }
        }
    }

    @Override
    public void close() {
        queue.close();
    }
}

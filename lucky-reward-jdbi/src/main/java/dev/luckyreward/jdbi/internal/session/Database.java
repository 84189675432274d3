package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.dialect.Dialects;
import dev.luckyreward.jdbi.internal.dialect.ErrorKind;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.port.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The host's database: its connections, through a {@code Jdbi} that is the library's own, and its dialect. */
public final class Database {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    /** How long a thread keeps its connection for a next batch. */
    private static final Duration LINGER = Duration.ofMillis(50);

    /** Meanwhile it looks this often whether another of the library's threads is waiting for the pool. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(5);

    /** It gives the connection back this often even so, for whoever waits on a small pool. */
    private static final Duration MAX_HOLD = Duration.ofMillis(250);

    private final ConnectionSource source;
    private final Jdbi jdbi;
    private final Dialect dialect;
    private final StalledWrites stalledWrites;
    private final LastSeen lastSeen = new LastSeen();
    private final RateLimit probes = new RateLimit(Duration.ofMillis(100));
    private final RateLimit warnings = new RateLimit(Duration.ofMinutes(1));
    private final AtomicInteger borrowing = new AtomicInteger();
    private volatile boolean hasMetReadOnly;

    public Database(ConnectionSource source, Dialect dialect) {
        this.source = source;
        this.dialect = dialect;
        this.stalledWrites = new StalledWrites(dialect);
        this.jdbi = source.newJdbi().setTransactionHandler(new BorrowedTransactions(dialect));
    }

    /** Connects once, to see which database this is. */
    public static Database on(ConnectionSource source) throws SQLException {
        try (Handle handle = source.newJdbi().open()) {
            Dialect dialect = Dialects.detect(handle);
            if (handle.isInTransaction()) {
                handle.commit();
            }
            return new Database(source, dialect);
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    public StalledWrites stalledWrites() {
        return stalledWrites;
    }

    LastSeen lastSeen() {
        return lastSeen;
    }

    boolean isLogged() {
        return source.isLogged();
    }

    /** Borrows a connection, which may take as long as the pool allows. The call's time left limits its statements. */
    public Session open(Access access, Call call) throws SQLException {
        Session session = new Session(this, borrow(), access);
        try {
            session.setUp(TimeLimit.atLeast(call.remaining()));
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /**
     * Serves this batch on one connection, and those that follow it closely, since setting a connection up costs round
     * trips. If that fails, so do the jobs in hand.
     */
    public <J extends Batcher.Job> void serve(
            Access access, List<J> first, Batcher<J> queue, BiConsumer<Session, List<J>> server) {
        List<J> batch = first;
        try (Session session = open(access, first.get(0).call())) {
            Deadline giveBack = Deadline.after(dialect.writesInParallel() ? MAX_HOLD : Duration.ZERO);
            while (!batch.isEmpty()) {
                server.accept(session, batch);
                batch = giveBack.hasPassed() || !session.takesAnotherBatch() ? List.of() : linger(queue);
            }
        } catch (SQLException | RuntimeException | Error e) {
            Throwable failure = SqlErrors.withoutValues(e);
            batch.forEach(job -> job.result().completeExceptionally(failure));
        }
    }

    private <J extends Batcher.Job> List<J> linger(Batcher<J> queue) {
        Deadline end = Deadline.after(LINGER);
        List<J> batch;
        do {
            batch = queue.next(POLL_INTERVAL);
        } while (batch.isEmpty() && borrowing.get() == 0 && !queue.isClosed() && !end.hasPassed());
        return batch;
    }

    private Handle borrow() {
        borrowing.incrementAndGet();
        try {
            return jdbi.open();
        } finally {
            borrowing.decrementAndGet();
        }
    }

    public ErrorKind kindOf(Throwable failure) {
        return SqlErrors.find(failure).map(dialect::kindOf).orElse(ErrorKind.OTHER);
    }

    /** Whether this failure of a commit proves that nothing was committed. */
    public boolean provesRollback(Throwable failure) {
        return SqlErrors.find(failure).filter(dialect::provesRollback).isPresent();
    }

    void metReadOnlyConnection() {
        hasMetReadOnly = true;
        if (warnings.tryAcquire()) {
            LOG.warn("Discarding pooled connections that cannot write, as after a failover");
        }
    }

    /**
     * Whether a connection that has only read should now be tested for writing. A read works on a former primary too,
     * so once there has been a failover, some are tested lest readers stay on that server.
     */
    boolean wantsProbe() {
        return hasMetReadOnly && probes.tryAcquire();
    }
}

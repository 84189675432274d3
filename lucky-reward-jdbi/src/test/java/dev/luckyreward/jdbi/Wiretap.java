package dev.luckyreward.jdbi;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;

/** Sits between the repository and a real pool, to hold back its writers and to disturb a commit. */
final class Wiretap {
    /** Runs in place of the next commit that holds a spin record. */
    interface CommitFault {
        Object instead(Spy.Invocation commit, Connection connection) throws Throwable;
    }

    final DataSource dataSource;
    /** What the database answered to statements that failed. */
    final Queue<SQLException> errors = new ConcurrentLinkedQueue<>();

    /** The text of every statement that was prepared. */
    final Set<String> statements = ConcurrentHashMap.newKeySet();

    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    final AtomicInteger heldWriters = new AtomicInteger();
    final AtomicInteger recordInserts = new AtomicInteger();

    private final DataSource pool;
    private final AtomicInteger borrowed = new AtomicInteger();
    private final AtomicReference<CommitFault> nextCommit = new AtomicReference<>();
    private volatile UnaryOperator<String> rewrite = UnaryOperator.identity();
    private volatile CountDownLatch gate = new CountDownLatch(0);

    Wiretap(DataSource pool) {
        this.pool = pool;
        this.dataSource = Spy.on(DataSource.class, pool, call -> call.is("getConnection") ? borrow() : call.proceed());
    }

    /** Writers wait for their connection, since the server would end a transaction that was kept waiting. */
    void holdWriters() {
        awaitEveryConnection();
        closeGate();
    }

    void awaitEveryConnection() {
        Caller.until("every connection is back", () -> borrowed.get() == 0);
    }

    void closeGate() {
        gate = new CountDownLatch(1);
    }

    void releaseWriters() {
        gate.countDown();
    }

    /** Passes the text of each statement through this function before the driver gets it. */
    void rewrite(UnaryOperator<String> rewrite) {
        this.rewrite = rewrite;
    }

    void atNextCommit(CommitFault fault) {
        nextCommit.set(fault);
    }

    void loseNextCommitReply() {
        atNextCommit((commit, connection) -> {
            commit.proceed();
            throw cut(connection);
        });
    }

    void cutBeforeNextCommit() {
        atNextCommit((commit, connection) -> {
            throw cut(connection);
        });
    }

    boolean faultHasStruck() {
        return nextCommit.get() == null;
    }

    /** Closes the real connection, and returns what a driver would throw. */
    SQLException cut(Connection connection) throws SQLException {
        connection.unwrap(Connection.class).close();
        if (pool instanceof HikariDataSource hikari && hikari.getJdbcUrl().startsWith("jdbc:sqlite:")) {
            // Its errors have no SQL state, by which the pool would know.
            hikari.evictConnection(connection);
        }
        return new SQLException("The connection was cut", "08006");
    }

    private Connection borrow() throws SQLException, InterruptedException {
        threads.add(Thread.currentThread());
        if (Thread.currentThread().getName().equals("lucky-reward-commit")) {
            heldWriters.incrementAndGet();
            try {
                gate.await();
            } finally {
                heldWriters.decrementAndGet();
            }
        }
        Connection connection = pool.getConnection();
        borrowed.incrementAndGet();
        return Spy.on(Connection.class, connection, new Line(connection));
    }

    private final class Line implements Spy.Interceptor {
        private final Connection connection;
        private boolean holdsRecord;

        Line(Connection connection) {
            this.connection = connection;
        }

        @Override
        public Object intercept(Spy.Invocation call) throws Throwable {
            if (call.is("prepareStatement")) {
                String text = rewrite.apply((String) call.arguments()[0]);
                call.arguments()[0] = text;
                statements.add(text);
                return Spy.on(
                        PreparedStatement.class,
                        call.proceed(),
                        use -> use.method().getName().startsWith("execute") ? execute(text, use) : use.proceed());
            }
            if (call.is("close")) {
                borrowed.decrementAndGet();
            } else if (call.is("rollback")) {
                holdsRecord = false;
            }
            return call.is("commit") ? commit(call) : call.proceed();
        }

        /** On PostgreSQL the COMMIT travels at the end of the last statement. */
        private Object execute(String text, Spy.Invocation call) throws Throwable {
            if (text.contains("INTO lucky_reward_spin_record")) {
                holdsRecord = true;
                recordInserts.incrementAndGet();
            }
            try {
                return text.endsWith("COMMIT") ? commit(call) : call.proceed();
            } catch (SQLException e) {
                errors.add(e);
                throw e;
            }
        }

        private Object commit(Spy.Invocation call) throws Throwable {
            CommitFault fault = holdsRecord ? nextCommit.getAndSet(null) : null;
            holdsRecord = false;
            return fault == null ? call.proceed() : fault.instead(call, connection);
        }
    }
}

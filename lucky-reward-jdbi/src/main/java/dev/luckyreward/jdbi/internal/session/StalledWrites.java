package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.port.Call;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the writes of nodes that fell silent, on a database that has no time-out for them. It has no timer: it looks only
 * when it is told that a write of this node has been kept waiting.
 */
public final class StalledWrites implements AutoCloseable {
    /** A row that stays locked for this long is held by more than an ordinary commit. */
    public static final Duration LONG_WAIT = Duration.ofMillis(500);

    private static final Logger LOG = LoggerFactory.getLogger(StalledWrites.class);
    private static final Duration LOOK_DEADLINE = Duration.ofSeconds(2);

    private record Found(int pid, @Nullable String client, long silentMillis, boolean ended) {}

    private final Dialect dialect;
    private final TaskQueue queue;
    private final RateLimit looks = new RateLimit(Duration.ofMillis(200));
    private final RateLimit warnings = new RateLimit(Duration.ofMinutes(1));

    public StalledWrites(Database database) {
        this.dialect = database.dialect();
        this.queue = new TaskQueue("stalled-writes", 1, database, () -> {});
    }

    /** For a write that has been kept waiting. Returns at once; the write finds its rows free when it tries again. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void endAny() {
        Optional<String> query = dialect.endStalledWrites();
        if (query.isPresent() && looks.tryAcquire()) {
            queue.query(
                            Call.within(LOOK_DEADLINE),
                            session -> session.query(query.get())
                                    .map(StalledWrites::read)
                                    .list())
                    .whenComplete((found, failure) -> {
                        if (failure == null) {
                            found.forEach(this::report);
                        } else {
                            cannot(String.valueOf(failure.getMessage()));
                        }
                    });
        }
    }

    private static Found read(ResultSet row, StatementContext context) throws SQLException {
        return new Found(row.getInt("pid"), row.getString("client"), row.getLong("silent_ms"), row.getBoolean("ended"));
    }

    private void report(Found write) {
        if (write.ended()) {
            LOG.warn(
                    "Ended a stalled write: server process {}, whose client at {} had been silent for {} ms",
                    write.pid(),
                    write.client(),
                    write.silentMillis());
        } else {
            cannot("server process " + write.pid() + " belongs to another database user, or has just ended."
                    + " Let all nodes connect as one user");
        }
    }

    private void cannot(String reason) {
        if (warnings.tryAcquire()) {
            LOG.warn("Cannot end stalled writes, though a write is being kept waiting: {}", reason);
        }
    }

    @Override
    public void close() {
        queue.close();
    }
}

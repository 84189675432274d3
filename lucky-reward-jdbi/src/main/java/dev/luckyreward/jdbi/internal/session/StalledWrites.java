package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the writes of nodes that fell silent, on a database that has no time-out for them. It has no timer and no
 * thread. Once a write of this node has been kept waiting, the next writer to give its connection back looks for them.
 */
public final class StalledWrites {
    /** A row that stays locked for this long is held by more than an ordinary commit. */
    public static final Duration LONG_WAIT = Duration.ofMillis(500);

    private static final Logger LOG = LoggerFactory.getLogger(StalledWrites.class);

    private record Found(int pid, @Nullable String client, long silentMillis, boolean ended) {}

    private final Optional<String> query;
    private final AtomicBoolean requested = new AtomicBoolean();
    private final RateLimit looks = new RateLimit(Duration.ofMillis(200));
    private final RateLimit warnings = new RateLimit(Duration.ofMinutes(1));

    StalledWrites(Dialect dialect) {
        this.query = dialect.endStalledWrites();
    }

    /** For a write that has been kept waiting. Returns at once; the write finds its rows free when it tries again. */
    public void endAny() {
        if (query.isPresent() && looks.tryAcquire()) {
            requested.set(true);
        }
    }

    boolean isRequested() {
        return requested.get();
    }

    /** Does what was requested, on a session that has finished its work. Never throws. */
    void endOn(Session session) {
        try {
            if (requested.getAndSet(false)) {
                session.begin(TimeLimit.atLeast(Duration.ZERO));
                session.query(query.orElseThrow()).map(StalledWrites::read).forEach(this::report);
            }
        } catch (SQLException | RuntimeException e) {
            cannot(String.valueOf(SqlErrors.withoutValues(e).getMessage()));
        }
        session.rollback();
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
}

package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.internal.batch.BatchHints;
import dev.luckyreward.internal.batch.Batcher;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.StalledWrites;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Commits many players' updates, of any campaigns, in one transaction, which is where the speed comes from.
 *
 * <p>A thread takes whatever is queued, locks those players in one read, lets core decide for each, writes each table
 * with one statement, and commits. Nobody is answered with a change before that commit.
 *
 * <p>This class keeps the queues, one for each {@link Route}. {@link Committer} takes a batch to its end, and
 * {@link BatchTransaction} has the SQL.
 */
public final class GroupCommit implements AutoCloseable {

    private final StalledWrites stalledWrites;
    private final boolean parallel;
    private final Map<Route, Batcher<PendingUpdate>> queues = new EnumMap<>(Route.class);
    private final StockTurn stockTurn = new StockTurn();

    public GroupCommit(Database database, SharedRows.Source sharedRows) {
        this.stalledWrites = database.stalledWrites();
        this.parallel = database.dialect().writesInParallel();
        for (Route route : Route.values()) {
            int threads = parallel ? route.threads : 1;
            queues.put(
                    route,
                    new Batcher<>(
                            "lucky-reward-commit",
                            threads,
                            Route.BATCH_ROWS,
                            (batch, queue) -> database.serve(
                                    Access.WRITE,
                                    batch,
                                    queue,
                                    (session, updates) -> new Committer(this, route, database, session, sharedRows)
                                            .commit(updates))));
        }
    }

    /** Does {@link SpinRepository#admits}. A draw needs room in every queue that its rolls could send it to. */
    public boolean admits(String campaignId, boolean hasKey, Call call) {
        if (hasKey && parallel) {
            return queue(Route.LOOKS_UP).admits(call);
        }
        return queue(Route.ORDINARY).admits(call)
                && queue(Route.EXPECTS_STOCK).admits(call)
                && (!stockTurn.belongsTo(campaignId)
                        || queue(Route.WAITS_FOR_STOCK).admits(call));
    }

    /** Does {@link SpinRepository#update}. */
    public CompletableFuture<Integer> update(String campaignId, long uid, SpinRepository.Decision decision, Call call) {
        PendingUpdate update = new PendingUpdate(campaignId, uid, decision, call);
        if (parallel && BatchHints.of(decision).keyHash().isPresent()) {
            send(update, Route.LOOKS_UP);
        } else if (parallel && !update.prizeIds.isEmpty()) {
            send(update, stockTurn.belongsTo(campaignId) ? Route.WAITS_FOR_STOCK : Route.EXPECTS_STOCK);
        } else {
            send(update, Route.ORDINARY);
        }
        return update.result();
    }

    /** Queues the update. If it may not wait for its stock, it tries for that again and again without waiting. */
    void send(PendingUpdate update, Route route) {
        if (route == Route.WAITS_FOR_STOCK && !stockTurn.admit(update)) {
            skip(update, Route.EXPECTS_STOCK);
        } else {
            queue(route).submit(update.on(route));
        }
    }

    /** Queues the update again after a pause, because a row that it needs is locked elsewhere. */
    void skip(PendingUpdate update, Route route) {
        if (update.noteSkipped().compareTo(StalledWrites.LONG_WAIT) >= 0) {
            stalledWrites.endAny();
        }
        retry(update, route);
    }

    /** Queues the update again after a pause. */
    void retry(PendingUpdate update, Route route) {
        queue(route).retry(update.on(route), update.retries.nextPause());
    }

    private Batcher<PendingUpdate> queue(Route route) {
        return Objects.requireNonNull(queues.get(route));
    }

    @Override
    public void close() {
        queues.values().forEach(Batcher::close);
    }
}

package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.jdbi.internal.commit.GroupCommit;
import dev.luckyreward.jdbi.internal.schema.Schema;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.StalledWrites;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.store.SqlBooks;
import dev.luckyreward.jdbi.internal.store.SqlCampaigns;
import dev.luckyreward.jdbi.internal.store.SqlPayouts;
import dev.luckyreward.jdbi.internal.store.SqlPlayers;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PayoutStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockFilter;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/**
 * The repository for PostgreSQL, MySQL, MariaDB and SQLite. Make one for each database, and share it among engines.
 *
 * <p>All SQL runs on the repository's own threads, so it never joins a transaction of the caller's. They are daemons,
 * and end when idle.
 */
public final class JdbiSpinRepository implements SpinRepository, AutoCloseable {
    private final StalledWrites stalledWrites;
    private final GroupCommit updates;
    private final List<TaskQueue> queues = new ArrayList<>();
    private final SqlPlayers players;
    private final CampaignStore campaigns;
    private final PayoutStore payouts;
    private final BookStore books;

    private JdbiSpinRepository(Database database) {
        this.stalledWrites = new StalledWrites(database);
        this.updates = new GroupCommit(database, stalledWrites);
        TaskQueue operations = queue("operations", 2, database);
        this.players = new SqlPlayers(database);
        this.campaigns = new SqlCampaigns(queue("campaign-reads", 2, database), operations);
        this.payouts = new SqlPayouts(queue("payout-writes", 2, database), operations, stalledWrites);
        this.books = new SqlBooks(queue("reports", 2, database));
    }

    private TaskQueue queue(String name, int threads, Database database) {
        TaskQueue queue = new TaskQueue(name, threads, database, stalledWrites::endAny);
        queues.add(queue);
        return queue;
    }

    /**
     * A repository on the host's connection pool. It runs no DDL.
     *
     * @throws SetupException if the database is not a supported one, or the schema is missing or older
     */
    public static JdbiSpinRepository create(DataSource dataSource) {
        Objects.requireNonNull(dataSource, "dataSource");
        return new JdbiSpinRepository(Schema.requireCurrent(() -> Database.on(dataSource)));
    }

    /**
     * A repository on the connections of the host's {@code Jdbi}, which must be able to open several at once. Its
     * {@code SqlLogger} sees every statement. Its other settings do not apply to them.
     *
     * @throws SetupException if the database is not a supported one, or the schema is missing or older
     */
    public static JdbiSpinRepository create(Jdbi jdbi) {
        Objects.requireNonNull(jdbi, "jdbi");
        return new JdbiSpinRepository(Schema.requireCurrent(() -> Database.on(jdbi)));
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        return updates.update(campaignId, uid, decision, call);
    }

    @Override
    public boolean admits(String campaignId, boolean looksUp, Call call) {
        return updates.admits(campaignId, looksUp, call);
    }

    @Override
    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return players.player(campaignId, uid, call);
    }

    @Override
    public CompletableFuture<List<StockLevel>> stock(String campaignId, StockFilter filter, Call call) {
        return players.stock(campaignId, filter, call);
    }

    @Override
    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return players.records(campaignId, uid, beforeSequence, limit, call);
    }

    @Override
    public CompletableFuture<Map<String, Long>> wins(String campaignId, long uid, WinPeriod period, Call call) {
        return players.wins(campaignId, uid, period, call);
    }

    @Override
    public CampaignStore campaigns() {
        return campaigns;
    }

    @Override
    public PayoutStore payouts() {
        return payouts;
    }

    @Override
    public BookStore books() {
        return books;
    }

    /** Finishes or refuses every waiting call, and ends the threads. The host's pool stays open. */
    @Override
    public void close() {
        updates.close();
        players.close();
        queues.forEach(TaskQueue::close);
        stalledWrites.close();
    }
}

package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PayoutStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/**
 * The repository for PostgreSQL, MySQL, MariaDB and SQLite. Make one for each database, and share it among engines.
 *
 * <p>All SQL runs on the repository's own threads, so it never joins a transaction of the caller's. They are daemons,
 * and end when idle.
 */
public final class JdbiSpinRepository implements SpinRepository, AutoCloseable {
    private final Dialect dialect;
    private final GroupCommit updates;
    private final Workers workers;
    /** A spin may wait for a read of its campaign, which so must not queue behind players' reads or a report. */
    private final Workers campaignWorkers;

    private JdbiSpinRepository(Jdbi jdbi, Dialect dialect) {
        this.dialect = dialect;
        this.workers = new Workers(jdbi, dialect, 6);
        this.campaignWorkers = new Workers(jdbi, dialect, 2);
        this.updates = new GroupCommit(jdbi, dialect, campaignWorkers);
    }

    /**
     * A repository on the host's connection pool. It runs no DDL.
     *
     * @throws SetupException if the database is of another kind, or the schema is missing or older
     */
    public static JdbiSpinRepository create(DataSource dataSource) {
        return create(Jdbi.create(dataSource));
    }

    /**
     * A repository on the connections of the host's {@code Jdbi}, which must be able to open several at once.
     *
     * @throws SetupException if the database is of another kind, or the schema is missing or older
     */
    public static JdbiSpinRepository create(Jdbi jdbi) {
        return new JdbiSpinRepository(jdbi, LuckyRewardSchema.requireCurrent(jdbi));
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        Update update = new Update(campaignId, uid, decision, call);
        updates.submit(update);
        return update.result();
    }

    @Override
    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return workers.list(call, Sql.of(PlayerRow.TABLE.select("AND uid = ?"), campaignId, uid), PlayerRow::read)
                .thenApply(rows -> rows.isEmpty() ? PlayerState.blank(uid) : rows.get(0));
    }

    @Override
    public CompletableFuture<List<StockLevel>> stock(String campaignId, Call call) {
        return workers.list(call, Sql.of(StockRow.TABLE.select(""), campaignId), StockRow::read);
    }

    @Override
    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        String query = RecordRow.TABLE.select("AND uid = ? AND seq < ? ORDER BY seq DESC LIMIT ?");
        return workers.list(call, Sql.of(query, campaignId, uid, beforeSequence, limit), RecordRow::read);
    }

    @Override
    public CompletableFuture<Map<String, Long>> wins(String campaignId, long uid, WinPeriod period, Call call) {
        return workers.list(call, RecordRow.wins(campaignId, uid, period), RecordRow::readWins)
                .thenApply(rows -> rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    @Override
    public CampaignStore campaigns() {
        return new SqlCampaigns(campaignWorkers);
    }

    @Override
    public PayoutStore payouts() {
        return new SqlPayouts(workers);
    }

    @Override
    public BookStore books() {
        return new SqlBooks(workers, dialect);
    }

    /** Finishes or refuses every waiting call, and ends the threads. The host's pool stays open. */
    @Override
    public void close() {
        updates.close();
        workers.close();
        campaignWorkers.close();
    }
}

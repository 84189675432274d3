package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.internal.batch.StockFilter;
import dev.luckyreward.jdbi.internal.repository.DatabaseStores;
import dev.luckyreward.jdbi.internal.repository.Stores;
import dev.luckyreward.jdbi.internal.schema.Schema;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import dev.luckyreward.jdbi.internal.shards.ShardedStores;
import dev.luckyreward.jdbi.internal.shards.ShardingSphere;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PayoutStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.TextIdStore;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/**
 * The repository for PostgreSQL, MySQL, MariaDB and SQLite. Make one for each database, and share it among engines.
 *
 * <p>All SQL runs on the repository's own threads, so it never joins a transaction of the caller's. They are daemons,
 * and end when idle.
 */
public final class JdbiSpinRepository implements SpinRepository, AutoCloseable {
    private final Stores stores;

    private JdbiSpinRepository(ConnectionSource source) {
        this.stores = Schema.onOwnThread(() -> {
            Optional<ShardingSphere> engine = ShardingSphere.behind(source);
            Stores opened = engine.isPresent()
                    ? new ShardedStores(engine.get())
                    : new DatabaseStores(Schema.requireCurrent(source));
            opened.shared().campaigns().hashMigratedVersions();
            return opened;
        });
    }

    /**
     * A repository on the host's connection pool, or on its ShardingSphere data source. It runs no DDL.
     *
     * @throws SetupException if the database is not a supported one, or the schema is missing or older
     */
    public static JdbiSpinRepository create(DataSource dataSource) {
        Objects.requireNonNull(dataSource, "dataSource");
        return new JdbiSpinRepository(ConnectionSource.of(dataSource));
    }

    /**
     * A repository on the connections of the host's {@code Jdbi}, which must be able to open several at once. Its
     * {@code SqlLogger} sees every statement. Its other settings do not apply to them.
     *
     * @throws SetupException if the database is not a supported one, or the schema is missing or older
     */
    public static JdbiSpinRepository create(Jdbi jdbi) {
        Objects.requireNonNull(jdbi, "jdbi");
        return new JdbiSpinRepository(ConnectionSource.of(jdbi));
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        return stores.of(uid).updates().update(campaignId, uid, decision, call);
    }

    @Override
    public boolean admits(String campaignId, long uid, boolean hasKey, Call call) {
        return stores.of(uid).updates().admits(campaignId, hasKey, call);
    }

    @Override
    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return stores.of(uid).players().player(campaignId, uid, call);
    }

    @Override
    public CompletableFuture<List<StockLevel>> stock(String campaignId, Predicate<StockLevel> wanted, Call call) {
        return wanted instanceof StockFilter filter
                ? stores.shared().players().stock(campaignId, filter, call)
                : SpinRepository.super.stock(campaignId, wanted, call);
    }

    @Override
    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return stores.of(uid).players().records(campaignId, uid, beforeSequence, limit, call);
    }

    @Override
    public CompletableFuture<Instant> check(Call call) {
        return stores.check(call);
    }

    @Override
    public CampaignStore campaigns() {
        return stores.campaigns();
    }

    @Override
    public PayoutStore payouts() {
        return stores.payouts();
    }

    @Override
    public Optional<TextIdStore> textIds() {
        return Optional.of(stores.shared().textIds());
    }

    @Override
    public BookStore books() {
        return stores.books();
    }

    /** Finishes or refuses every waiting call, and ends the threads. The host's pool stays open. */
    @Override
    public void close() {
        stores.close();
    }
}

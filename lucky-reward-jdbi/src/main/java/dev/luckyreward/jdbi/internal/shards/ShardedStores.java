package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.SetupException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.internal.commit.SharedRows;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.repository.DatabaseStores;
import dev.luckyreward.jdbi.internal.repository.Stores;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PayoutStore;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Gives each shard its own queues. A batch then holds players of one shard, so it commits whole, and a shard that is
 * down or slow holds up no other. Which shard a player is on is asked of the engine's rules.
 *
 * <p>{@link SharedDatabase} commits stock and grant keys ahead of a batch, and {@link StockHolds} settles that stock
 * afterwards. {@link ShardedPayouts} and {@link ShardedBooks} ask every shard, and put the answers together.
 */
public final class ShardedStores implements Stores {
    private final Layout layout;
    private final Map<String, DatabaseStores> shards = new LinkedHashMap<>();
    private final DatabaseStores shared;
    private final StockHolds holds;
    private final PayoutStore payouts;
    private final BookStore books;

    /** Refuses rules or schemas that do not fit. */
    public ShardedStores(ShardingSphere engine) throws SQLException, ReflectiveOperationException {
        this.layout = Layout.of(engine);
        Map<String, Dialect> dialects = ShardSchemas.check(engine, layout);
        Function<String, Database> connect =
                name -> new Database(engine.connectionsTo(name), Objects.requireNonNull(dialects.get(name)));

        Database common = connect.apply(layout.shared());
        for (String name : layout.shards()) {
            shards.put(
                    name,
                    new DatabaseStores(
                            connect.apply(name),
                            (players, call) -> new SharedDatabase(common, players, call),
                            campaignId -> {}));
        }
        List<DatabaseStores> all = List.copyOf(shards.values());
        this.shared = new DatabaseStores(common, SharedRows::inSameTransaction, this::settleHolds);
        this.holds = new StockHolds(shared, all);
        this.payouts = new ShardedPayouts(shared, all, this::of);
        this.books = new ShardedBooks(
                shared,
                all,
                layout.dataSources().stream()
                        .map(name -> shards.getOrDefault(name, shared))
                        .toList(),
                this::of);
    }

    private void settleHolds(String campaignId) {
        holds.settleSoon(campaignId);
    }

    @Override
    public DatabaseStores of(long uid) {
        DatabaseStores shard = shards.get(layout.route().apply(uid));
        if (shard == null) {
            throw new SetupException("ShardingSphere's rules send this uid to none of " + layout.shards());
        }
        return shard;
    }

    @Override
    public DatabaseStores shared() {
        return shared;
    }

    @Override
    public CampaignStore campaigns() {
        return shared.campaigns();
    }

    @Override
    public PayoutStore payouts() {
        return payouts;
    }

    @Override
    public BookStore books() {
        return books;
    }

    @Override
    public CompletableFuture<Instant> check(Call call) {
        // A dead server is often silent, so each gets less time than the caller, who can then be told which it is.
        long nanos = call.remaining().toNanos() / 10 * 9;
        return Futures.all(
                        layout.dataSources(),
                        name -> shards.getOrDefault(name, shared)
                                .check(call)
                                .orTimeout(nanos, TimeUnit.NANOSECONDS)
                                .exceptionally(failure -> {
                                    throw named(name, Objects.requireNonNullElse(failure.getCause(), failure));
                                }))
                .thenApply(times -> times.get(layout.dataSources().indexOf(layout.shared())));
    }

    private static RuntimeException named(String name, Throwable cause) {
        String message = "Data source '" + name + "': " + Objects.requireNonNullElse(cause.getMessage(), "no answer");
        return cause instanceof SetupException
                ? new SetupException(message, cause)
                : new UnavailableException(message, cause);
    }

    @Override
    public void close() {
        shards.values().forEach(DatabaseStores::close);
        shared.close();
    }
}

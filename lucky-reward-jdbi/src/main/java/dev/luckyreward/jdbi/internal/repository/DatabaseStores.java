package dev.luckyreward.jdbi.internal.repository;

import dev.luckyreward.jdbi.internal.commit.GroupCommit;
import dev.luckyreward.jdbi.internal.commit.SharedRows;
import dev.luckyreward.jdbi.internal.schema.Schema;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.SharedReads;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.store.SqlBooks;
import dev.luckyreward.jdbi.internal.store.SqlCampaigns;
import dev.luckyreward.jdbi.internal.store.SqlPayouts;
import dev.luckyreward.jdbi.internal.store.SqlPlayers;
import dev.luckyreward.jdbi.internal.store.SqlTextIds;
import dev.luckyreward.port.Call;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The queues and stores of one database. A queue that is never used starts no thread. */
public final class DatabaseStores implements Stores {
    private final Database database;
    private final GroupCommit updates;
    private final List<TaskQueue> queues = new ArrayList<>();
    private final SqlPlayers players;
    private final SqlCampaigns campaigns;
    private final SqlPayouts payouts;
    private final SqlBooks books;
    private final SqlTextIds textIds;
    private final TaskQueue checks;

    /** For a database that holds everything. */
    public DatabaseStores(Database database) {
        this(database, SharedRows::inSameTransaction, campaignId -> {});
    }

    /**
     * For a database that is one of several.
     *
     * @param onRead is told each campaign that is read, which is a few times a second while it is played
     */
    public DatabaseStores(Database database, SharedRows.Source sharedRows, Consumer<String> onRead) {
        this.database = database;
        this.updates = new GroupCommit(database, sharedRows);
        TaskQueue operations = newQueue("operations", 2);
        this.players =
                new SqlPlayers(new SharedReads("player-reads", database), new SharedReads("record-reads", database));
        this.campaigns = new SqlCampaigns(newQueue("campaign-reads", 2), operations, newQueue("pauses", 2), onRead);
        this.payouts = new SqlPayouts(newQueue("payout-writes", 2), operations, database.stalledWrites());
        this.textIds = new SqlTextIds(players.reads(), newQueue("text-ids", 2));
        this.books = new SqlBooks(newQueue("reports", 2));
        this.checks = newQueue("health", 1);
    }

    /** A further queue on this database, which closes with the others. */
    public TaskQueue newQueue(String name, int threads) {
        TaskQueue queue = new TaskQueue(name, threads, database);
        queues.add(queue);
        return queue;
    }

    public Database database() {
        return database;
    }

    public GroupCommit updates() {
        return updates;
    }

    public SqlTextIds textIds() {
        return textIds;
    }

    public SqlPlayers players() {
        return players;
    }

    @Override
    public DatabaseStores of(long uid) {
        return this;
    }

    @Override
    public DatabaseStores shared() {
        return this;
    }

    @Override
    public SqlCampaigns campaigns() {
        return campaigns;
    }

    @Override
    public SqlPayouts payouts() {
        return payouts;
    }

    @Override
    public SqlBooks books() {
        return books;
    }

    @Override
    public CompletableFuture<Instant> check(Call call) {
        return Schema.check(database, checks, call);
    }

    @Override
    public void close() {
        updates.close();
        players.reads().close();
        players.recordReads().close();
        queues.forEach(TaskQueue::close);
    }
}

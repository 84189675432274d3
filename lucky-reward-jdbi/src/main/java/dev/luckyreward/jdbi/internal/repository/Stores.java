package dev.luckyreward.jdbi.internal.repository;

import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PayoutStore;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Says which queue or store serves a call: on one database always the same, and on shards that of the player. */
public interface Stores extends AutoCloseable {
    /** Where this player's rows are. */
    DatabaseStores of(long uid);

    /** Where the rows are that players share. */
    DatabaseStores shared();

    CampaignStore campaigns();

    PayoutStore payouts();

    BookStore books();

    /** Tries every database, and gives the time of the one that holds the campaigns. */
    CompletableFuture<Instant> check(Call call);

    @Override
    void close();
}

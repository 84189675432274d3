package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.jdbi.internal.commit.SharedRows;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.StockLevel;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.ConnectionException;
import org.jspecify.annotations.Nullable;

/**
 * Stock and grant keys for a batch on a shard, in a transaction of their own that commits just before the batch. Both
 * are written before either commits, so only a fault between the two commits leaves anything behind, and that is safe:
 *
 * <ul>
 *   <li>A key that is tied to its player, with no spins added. That player's repeat completes the grant, and no one else
 *       can use the key.
 *   <li>Stock that is taken, with no win stored. {@link StockHolds} gives it back.
 * </ul>
 *
 * <p>A batch that needs neither borrows no connection here.
 */
final class SharedDatabase implements SharedRows {
    private static final String HOLDER = """
            SELECT holder.uid FROM lucky_reward_grant_key used LEFT JOIN lucky_reward_key_holder holder
                ON holder.campaign_no = used.campaign_no AND holder.key_hash = used.key_hash
            WHERE used.campaign_no = :campaignNo AND used.key_hash = :hash""";

    static final Table<Claim> HOLDERS = new Table<>(
            "lucky_reward_key_holder",
            List.of("campaign_no", "key_hash"),
            List.of(
                    Table.bytes("key_hash", claim -> claim.key().value()),
                    Table.number("uid", claim -> claim.player().value())));

    private final Database database;

    private final Session players;
    private final Call call;
    private final Set<Claim> tiedAlready = new HashSet<>(0);
    private @Nullable Session session;

    SharedDatabase(Database database, Session players, Call call) {
        this.database = database;

        this.players = players;
        this.call = call;
    }

    @Override
    public Session session() {
        if (session == null) {
            try {
                session = database.open(Access.WRITE, call);
                session.begin(TimeLimit.forBatch(call.remaining()));
            } catch (SQLException e) {
                throw new ConnectionException(e);
            }
        }
        return session;
    }

    /**
     * A key with no holder is that of an erased player, or was used before the players were sharded. An erasure that was
     * cut short leaves holders whose entries are gone.
     */
    @Override
    public boolean isTaken(Claim claim, boolean playerIsNew, boolean playerIsErased) {
        Optional<Boolean> isOwn = session()
                .query(HOLDER)
                .bindMap(InCampaign.arguments(claim.player().campaignId()))
                .bind("hash", claim.key().value())
                .map((row, context) ->
                        !playerIsErased && row.getLong("uid") == claim.player().value() && !row.wasNull())
                .findOne();
        if (isOwn.orElse(false)) {
            tiedAlready.add(claim);
        }
        return !isOwn.orElse(true);
    }

    /**
     * This comes between two writes on the shard, and so under the lock on the player's row. An erasure therefore either
     * comes first and fails the batch, or finds the holder's row to delete.
     */
    @Override
    public void writeClaims(List<Claim> claims) {
        List<Claim> fresh =
                claims.stream().filter(claim -> !tiedAlready.contains(claim)).toList();
        if (!fresh.isEmpty()) {
            session().insert(LedgerRow.CLAIMS, fresh.stream().map(Claim::key).toList());
            session()
                    .insert(
                            HOLDERS,
                            fresh.stream()
                                    .map(claim ->
                                            new InCampaign<>(claim.player().campaignId(), claim))
                                    .toList());
        }
    }

    /** The receipt is written on the shard before the hold can be seen, which {@link StockHolds} relies on. */
    @Override
    public void writeStock(List<StockChange> changes) {
        if (changes.isEmpty()) {
            return;
        }
        String holdId = StockHold.newId();
        changes.stream()
                .map(StockChange::campaignId)
                .distinct()
                .forEach(campaignId -> players.update(
                                "INSERT INTO lucky_reward_stock_receipt (campaign, hold_id) VALUES (:campaign, :hold)")
                        .bind("campaign", campaignId)
                        .bind("hold", holdId)
                        .execute());
        List<InCampaign<Revised<StockLevel>>> levels = new ArrayList<>();
        List<InCampaign<StockHold>> holds = new ArrayList<>();
        for (StockChange change : changes) {
            StockHold hold =
                    new StockHold(holdId, change.after().since(change.before().value()));
            StockLevel level = hold.isReturn() ? change.after().without(hold.wins()) : change.after();
            levels.add(new InCampaign<>(change.campaignId(), change.before().followedBy(level)));
            holds.add(new InCampaign<>(change.campaignId(), hold));
        }
        session().upsert(StockRow.WRITE, levels);
        session().insert(StockHold.TABLE, holds);
    }

    @Override
    public void commitFirst() {
        if (session != null) {
            session.commit();
        }
    }

    @Override
    public void rollbackAfter(Throwable failure) {
        if (session != null) {
            session.rollbackAfter(failure);
        }
        close();
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
            session = null;
        }
    }
}

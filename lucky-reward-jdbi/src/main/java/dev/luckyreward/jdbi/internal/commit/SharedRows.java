package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.StockLevel;
import java.util.List;
import java.util.Set;

/**
 * How one transaction of players reaches the rows that all players share: stock and grant keys. On one database they
 * are in that same transaction. On shards they are in another, which must commit first.
 */
public interface SharedRows extends AutoCloseable {
    static SharedRows inSameTransaction(Session players, Call call) {
        return new SameTransaction(players);
    }

    @FunctionalInterface
    interface Source {
        /** For the transaction that has begun in this session, and whose first caller this is. */
        SharedRows of(Session players, Call call);
    }

    /** A grant key that a player takes. */
    record Claim(InCampaign<Long> player, String keyHash) {
        public InCampaign<byte[]> key() {
            return player.with(LedgerRow.storedHash(keyHash));
        }
    }

    /** A stock row as it was locked, and as it is to be written. */
    record StockChange(String campaignId, Revised<StockLevel> before, StockLevel after) {
        public InCampaign<Revised<StockLevel>> row() {
            return new InCampaign<>(campaignId, before.followedBy(after));
        }
    }

    /** The session in which stock is locked. */
    Session session();

    /**
     * Some or all of these key hashes that no one has claimed. A key is claimed no later than its first ledger entry, so
     * a player who is already locked has no entry for them.
     */
    default Set<InCampaign<String>> unclaimed(List<InCampaign<String>> keyHashes) {
        return Set.of();
    }

    /** Whether the key cannot be claimed. The player has no ledger entry for it. */
    boolean isTaken(Claim claim, boolean playerIsNew, boolean playerIsErased);

    void writeClaims(List<Claim> claims);

    void writeStock(List<StockChange> changes);

    /** Runs once all is written, just before the players' commit. If it throws, the players are rolled back. */
    default void commitFirst() {}

    /** Frees at once what the failed transaction holds. */
    default void rollbackAfter(Throwable failure) {}

    @Override
    default void close() {}
}

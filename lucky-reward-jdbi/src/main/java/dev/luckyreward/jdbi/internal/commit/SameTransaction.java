package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Stock and grant keys in the players' own database, where one commit holds all. */
record SameTransaction(Session session) implements SharedRows {
    /**
     * A new player is not locked, so the claim may be this very player's, committed a moment ago. Ignoring it is safe:
     * writing the player then fails, and the decision runs again with the row locked.
     */
    private static final String UNLESS_STORED_SINCE =
            " AND NOT EXISTS (SELECT uid FROM lucky_reward_player WHERE campaign = :campaign AND uid = :uid)";

    @Override
    public Set<InCampaign<String>> unclaimed(List<InCampaign<String>> keyHashes) {
        Set<InCampaign<String>> unclaimed = new HashSet<>(keyHashes);
        session.select(
                        keyHashes,
                        some -> session.dialect().selectRows(LedgerRow.CLAIMS, LedgerRow.CLAIMS.allColumns(), some, ""),
                        InCampaign.reader((row, context) -> row.getString("key_hash")))
                .forEach(unclaimed::remove);
        return unclaimed;
    }

    @Override
    public boolean isTaken(Claim claim, boolean playerIsNew) {
        return session.query(LedgerRow.CLAIMS.select("AND key_hash = :hash" + (playerIsNew ? UNLESS_STORED_SINCE : "")))
                .bind("campaign", claim.player().campaignId())
                .bind("uid", claim.player().value())
                .bind("hash", claim.keyHash())
                .map((row, context) -> row.getString("key_hash"))
                .findOne()
                .isPresent();
    }

    @Override
    public void writeClaims(List<Claim> claims) {
        session.insert(LedgerRow.CLAIMS, claims.stream().map(Claim::key).toList());
    }

    @Override
    public void writeStock(List<StockChange> changes) {
        session.upsert(StockRow.WRITE, changes.stream().map(StockChange::row).toList());
    }
}

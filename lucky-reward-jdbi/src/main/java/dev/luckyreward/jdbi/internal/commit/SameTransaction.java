package dev.luckyreward.jdbi.internal.commit;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Stock and grant keys in the players' own database, where one commit holds all. */
record SameTransaction(Session session) implements SharedRows {
    /**
     * A new player is not locked, so the claim may be this very player's, committed a moment ago. Ignoring it is safe:
     * writing the player then fails, and the decision runs again with the row locked.
     */
    private static final String UNLESS_STORED_SINCE =
            " AND NOT EXISTS (SELECT uid FROM lucky_reward_player WHERE campaign_no = :campaignNo AND uid = :uid)";

    @Override
    public Set<InCampaign<String>> unclaimed(List<InCampaign<String>> keyHashes) {
        Set<InCampaign<String>> claimed = new HashSet<>(session.select(
                keyHashes.stream()
                        .map(hash -> hash.with(LedgerRow.storedHash(hash.value())))
                        .toList(),
                some -> session.dialect().selectRows(LedgerRow.CLAIMS, LedgerRow.CLAIMS.allColumns(), some, ""),
                InCampaign.reader(keyHashes, (row, context) -> HexFormat.of().formatHex(row.getBytes("key_hash")))));
        return keyHashes.stream()
                .filter(hash ->
                        !claimed.contains(hash.with(HexFormat.of().formatHex(LedgerRow.storedHash(hash.value())))))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean isTaken(Claim claim, boolean playerIsNew, boolean playerIsErased) {
        return session.query(LedgerRow.CLAIMS.select("AND key_hash = :hash" + (playerIsNew ? UNLESS_STORED_SINCE : "")))
                .bindMap(InCampaign.arguments(claim.player().campaignId()))
                .bind("uid", claim.player().value())
                .bind("hash", claim.key().value())
                .map((row, context) -> true)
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

package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What a player's calls read, with no lock. The methods are those of {@link dev.luckyreward.port.SpinRepository}. */
public record SqlPlayers(TaskQueue reads) {
    private static final String PLAYER = PlayerRow.TABLE.select("AND uid = :uid");
    private static final String STOCK = StockRow.TABLE.select("");
    private static final String RECORDS =
            RecordRow.TABLE.select("AND uid = :uid AND seq < :before ORDER BY seq DESC LIMIT :limit");

    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return reads.query(
                call,
                session -> session.query(PLAYER)
                        .bind("campaign", campaignId)
                        .bind("uid", uid)
                        .map(PlayerRow::read)
                        .findOne()
                        .orElseGet(() -> PlayerState.blank(uid)));
    }

    public CompletableFuture<List<StockLevel>> stock(String campaignId, Call call) {
        return reads.query(
                call,
                session -> session.query(STOCK)
                        .bind("campaign", campaignId)
                        .map(StockRow::read)
                        .list());
    }

    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return reads.query(
                call,
                session -> session.query(RECORDS)
                        .bind("campaign", campaignId)
                        .bind("uid", uid)
                        .bind("before", beforeSequence)
                        .bind("limit", limit)
                        .map(RecordRow::read)
                        .list());
    }

    public CompletableFuture<Map<String, Long>> wins(String campaignId, long uid, WinPeriod period, Call call) {
        return reads.query(
                call,
                session -> RecordRow.countWins(
                        session.query(RecordRow.COUNT_WINS)
                                .bind("campaign", campaignId)
                                .bind("uid", uid),
                        period));
    }
}

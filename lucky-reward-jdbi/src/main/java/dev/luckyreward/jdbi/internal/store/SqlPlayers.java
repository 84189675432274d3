package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.internal.batch.StockFilter;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.dialect.RecordPage;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.SharedReads;
import dev.luckyreward.jdbi.internal.session.SharedReads.Reader;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * What a player's calls read, with no lock. The methods are those of {@link dev.luckyreward.port.SpinRepository}.
 *
 * @param reads runs the reads of players and stock, whose rows are few and mostly cached
 * @param recordReads runs those of records, which would slow the others down
 */
public record SqlPlayers(SharedReads reads, SharedReads recordReads) {
    private static final Reader<InCampaign<Long>, PlayerState> PLAYERS = SqlPlayers::readPlayers;
    private static final Reader<InCampaign<StockFilter>, List<StockLevel>> STOCK = SqlPlayers::readStock;
    private static final Reader<RecordPage, List<SpinRecord>> PAGES = SqlRecordPages::read;

    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return reads.read(PLAYERS, new InCampaign<>(campaignId, uid), 1, call);
    }

    public CompletableFuture<List<StockLevel>> stock(String campaignId, StockFilter filter, Call call) {
        return reads.read(STOCK, new InCampaign<>(campaignId, filter), 1, call);
    }

    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return recordReads.read(
                PAGES, new RecordPage(new InCampaign<>(campaignId, uid), beforeSequence, limit), limit, call);
    }

    private static Function<InCampaign<Long>, PlayerState> readPlayers(Session session, List<InCampaign<Long>> keys) {
        Map<InCampaign<Long>, PlayerState> found = new HashMap<>();
        session.select(
                        keys,
                        some -> session.dialect().selectRows(PlayerRow.TABLE, PlayerRow.TABLE.allColumns(), some, ""),
                        InCampaign.reader(keys, PlayerRow::readRevised))
                .forEach(row -> {
                    InCampaign<Long> key = row.with(row.value().value().uid());
                    session.lastSeen().remember(key, row.value());
                    found.put(key, row.value().value());
                });
        return key -> Objects.requireNonNullElseGet(found.get(key), () -> PlayerState.blank(key.value()));
    }

    /** Players of one wheel ask the same, so there are few different keys. */
    private static Function<InCampaign<StockFilter>, List<StockLevel>> readStock(
            Session session, List<InCampaign<StockFilter>> keys) {
        Map<InCampaign<StockFilter>, List<StockLevel>> picked = new HashMap<>();
        keys.forEach(key -> picked.putIfAbsent(key, new ArrayList<>()));
        Set<InCampaign<String>> seen = new HashSet<>();
        for (InCampaign<StockLevel> level : session.select(
                List.copyOf(picked.keySet()), SqlPlayers::selectStock, InCampaign.reader(StockRow::read))) {
            // Two of the queries may find the same row.
            if (seen.add(level.with(level.value().prizeId()))) {
                picked.forEach((key, levels) -> {
                    if (key.campaignId().equals(level.campaignId())
                            && key.value().test(level.value())) {
                        levels.add(level.value());
                    }
                });
            }
        }
        return key -> Collections.unmodifiableList(Objects.requireNonNull(picked.get(key)));
    }

    private static BulkStatement selectStock(List<InCampaign<StockFilter>> keys) {
        StringJoiner text = new StringJoiner(
                " OR ", "SELECT " + StockRow.TABLE.allColumns() + " FROM lucky_reward_stock WHERE ", "");
        List<Object> values = new ArrayList<>();
        for (InCampaign<StockFilter> key : keys) {
            text.add("campaign = ? AND (won >= ? OR day_id >= ?)");
            values.addAll(List.of(
                    key.campaignId(), key.value().leastWon(), key.value().firstDay()));
        }
        return new BulkStatement(text.toString(), values);
    }
}

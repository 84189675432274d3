package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.dialect.RecordPage;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.SharedReads;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockFilter;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What a player's calls read, with no lock. The methods are those of {@link dev.luckyreward.port.SpinRepository}. */
public final class SqlPlayers implements AutoCloseable {
    private record Wins(InCampaign<Long> player, WinPeriod period) {}

    private final SharedReads<InCampaign<Long>, PlayerState> players;
    private final SharedReads<RecordPage, List<SpinRecord>> pages;
    private final SharedReads<InCampaign<StockFilter>, List<StockLevel>> stock;
    private final SharedReads<Wins, Map<String, Long>> wins;

    /** A second thread carries on while the first waits on a connection that has fallen silent. */
    public SqlPlayers(Database database) {
        this.players = new SharedReads<>("player-reads", 2, 256, database, SqlPlayers::readPlayers);
        this.pages = new SharedReads<>("record-reads", 2, 1_280, database, SqlRecordPages::read);
        this.stock = new SharedReads<>("stock-reads", 2, 256, database, SqlPlayers::readStock);
        this.wins = new SharedReads<>("win-reads", 2, 1, database, SqlPlayers::countWins);
    }

    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return players.read(new InCampaign<>(campaignId, uid), 1, call);
    }

    public CompletableFuture<List<StockLevel>> stock(String campaignId, StockFilter filter, Call call) {
        return stock.read(new InCampaign<>(campaignId, filter), 1, call);
    }

    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return pages.read(new RecordPage(new InCampaign<>(campaignId, uid), beforeSequence, limit), limit, call);
    }

    public CompletableFuture<Map<String, Long>> wins(String campaignId, long uid, WinPeriod period, Call call) {
        return wins.read(new Wins(new InCampaign<>(campaignId, uid), period), 1, call);
    }

    private static Function<InCampaign<Long>, PlayerState> readPlayers(Session session, List<InCampaign<Long>> keys) {
        Map<InCampaign<Long>, PlayerState> found = new HashMap<>();
        session.query(session.dialect().selectRows(PlayerRow.TABLE, PlayerRow.TABLE.allColumns(), keys, ""))
                .map(InCampaign.reader(PlayerRow::read))
                .forEach(row -> found.put(row.with(row.value().uid()), row.value()));
        return key -> Objects.requireNonNullElseGet(found.get(key), () -> PlayerState.blank(key.value()));
    }

    /** Players of one wheel ask the same, so there are few different keys. */
    private static Function<InCampaign<StockFilter>, List<StockLevel>> readStock(
            Session session, List<InCampaign<StockFilter>> keys) {
        StringJoiner text = new StringJoiner(
                " OR ", "SELECT " + StockRow.TABLE.allColumns() + " FROM lucky_reward_stock WHERE ", "");
        List<Object> values = new ArrayList<>();
        Map<InCampaign<StockFilter>, List<StockLevel>> picked = new HashMap<>();
        for (InCampaign<StockFilter> key : keys) {
            if (picked.putIfAbsent(key, new ArrayList<>()) == null) {
                text.add("campaign = ? AND (won >= ? OR day_id >= ?)");
                values.addAll(List.of(
                        key.campaignId(), key.value().leastWon(), key.value().firstDay()));
            }
        }
        session.query(new BulkStatement(text.toString(), values))
                .map(InCampaign.reader(StockRow::read))
                .forEach(level -> picked.forEach((key, levels) -> {
                    if (key.campaignId().equals(level.campaignId())
                            && key.value().picks(level.value())) {
                        levels.add(level.value());
                    }
                }));
        return key -> Collections.unmodifiableList(Objects.requireNonNull(picked.get(key)));
    }

    /** One at a time, since it reads a player's whole history. Only a cap that some version lacked needs it. */
    private static Function<Wins, Map<String, Long>> countWins(Session session, List<Wins> alone) {
        Wins wanted = alone.get(0);
        Map<String, Long> counts = RecordRow.countWins(
                session.query(RecordRow.COUNT_WINS)
                        .bind("campaign", wanted.player.campaignId())
                        .bind("uid", wanted.player.value()),
                wanted.period);
        return key -> counts;
    }

    @Override
    public void close() {
        players.close();
        pages.close();
        stock.close();
        wins.close();
    }
}

package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.PrizeTable;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** What a player can read. It rolls the player over exactly as a spin would, and stores nothing. */
record PlayerQueries(Context context) {

    PlayerStatus status(long uid) {
        return load(uid, Call.within(context.deadline())).status();
    }

    List<SpinRecord> records(long uid, int limit, long beforeSequence) {
        int size = Context.pageSize(limit);
        return context.await(
                call -> context.repository().records(context.campaignId(), uid, beforeSequence, size, call));
    }

    Odds odds(long uid, Function<Campaign, PrizeTable> which) {
        Call call = Call.within(context.deadline());
        Instant now = context.now();
        Catalog catalog = call.await(context.catalogs().forReading(now));
        Player player =
                new Player(catalog, call.await(context.repository().player(context.campaignId(), uid, call)), now);
        PrizeTable table = which.apply(player.campaign);
        List<StockLevel> stock = table.prizes().stream().anyMatch(Prize::stocked)
                ? call.await(context.repository().stock(context.campaignId(), call))
                : List.of();
        Function<String, StockLevel> levels = Limits.lookUp(stock);
        return table.odds(
                player.counters.misses(table),
                new Limits(
                                catalog,
                                player,
                                levels,
                                levels,
                                () -> call.await(
                                        context.repository().wins(context.campaignId(), uid, WinPeriod.EVER, call)))
                        ::availability);
    }

    private Player load(long uid, Call call) {
        Instant now = context.now();
        Catalog catalog = call.await(context.catalogs().forReading(now));
        PlayerState stored = call.await(context.repository().player(context.campaignId(), uid, call));
        return new Player(catalog, stored, now);
    }
}

package dev.luckyreward.internal.engine;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Player;
import dev.luckyreward.internal.rules.PrizeLimits;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** What a player can read. It rolls the player over exactly as a spin would, and stores nothing. */
public record PlayerQueries(CampaignRuntime runtime) {

    public PlayerStatus status(long uid) {
        return load(uid, Call.within(runtime.deadline())).status();
    }

    public List<SpinRecord> records(long uid, int limit, long beforeSequence) {
        int size = CampaignRuntime.pageSize(limit);
        return runtime.await(
                call -> runtime.repository().records(runtime.campaignId(), uid, beforeSequence, size, call));
    }

    public Odds odds(long uid, Function<Draws, DrawTable> which) {
        Call call = Call.within(runtime.deadline());
        Instant now = runtime.now();
        CampaignVersions versions = Blocking.await(call, runtime.versionCache().forReading(now));
        Player player = new Player(
                versions, Blocking.await(call, runtime.repository().player(runtime.campaignId(), uid, call)), now);
        DrawTable table = which.apply(player.draws);
        List<StockLevel> stock = table.hasStock()
                ? Blocking.await(call, runtime.repository().stock(runtime.campaignId(), call))
                : List.of();
        Function<String, StockLevel> levels = PrizeLimits.lookUp(stock);
        return table.odds(
                player.counters.misses(table),
                new PrizeLimits(
                                versions,
                                player,
                                levels,
                                levels,
                                () -> Blocking.await(
                                        call,
                                        runtime.repository().wins(runtime.campaignId(), uid, WinPeriod.EVER, call)))
                        ::availability);
    }

    private Player load(long uid, Call call) {
        Instant now = runtime.now();
        CampaignVersions versions = Blocking.await(call, runtime.versionCache().forReading(now));
        PlayerState stored = Blocking.await(call, runtime.repository().player(runtime.campaignId(), uid, call));
        return new Player(versions, stored, now);
    }
}

package dev.luckyreward.internal.engine;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Odds;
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
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a player can read. It rolls the player over exactly as a spin would, and stores nothing. */
public record PlayerQueries(CampaignRuntime runtime) {
    public PendingCall<PlayerStatus> status(long uid) {
        Instant now = runtime.now();
        return read(call -> runtime.versionCache()
                .forReading(now)
                .thenCombine(
                        stored(uid, call), (versions, stored) -> () -> new Player(versions, stored, now).status()));
    }

    public PendingCall<List<SpinRecord>> records(long uid, int limit, long beforeSequence) {
        int size = CampaignRuntime.pageSize(limit);
        return read(call -> runtime.repository()
                .records(runtime.campaignId(), uid, beforeSequence, size, call)
                .thenApply(records -> () -> records));
    }

    public PendingCall<Odds> odds(long uid, Function<Draws, DrawTable> which) {
        Instant now = runtime.now();
        return read(call -> runtime.versionCache()
                .forReading(now)
                .thenCompose(versions -> stored(uid, call).thenCompose(stored -> {
                    Player player = new Player(versions, stored, now);
                    DrawTable table = which.apply(player.draws);
                    CompletableFuture<List<StockLevel>> stock = table.hasStock()
                            ? runtime.repository().stock(runtime.campaignId(), call)
                            : CompletableFuture.completedFuture(List.of());
                    CompletableFuture<Map<String, Long>> wins = table.prizes().stream()
                                    .anyMatch(prize -> prize.capPerPlayer() != null
                                            && versions.everUncapped().contains(prize.id()))
                            ? runtime.repository().wins(runtime.campaignId(), uid, WinPeriod.EVER, call)
                            : CompletableFuture.completedFuture(Map.of());
                    return stock.thenCombine(wins, (levels, won) -> () -> {
                        Function<String, StockLevel> level = PrizeLimits.lookUp(levels);
                        return table.odds(
                                player.counters.misses(table),
                                new PrizeLimits(versions, player, level, level, () -> won)::availability);
                    });
                })));
    }

    private CompletableFuture<PlayerState> stored(long uid, Call call) {
        return runtime.repository().player(runtime.campaignId(), uid, call);
    }

    /** The work gives a supplier, so that the answer is worked out on the caller's thread and not the adapter's. */
    private <T> PendingCall<T> read(Function<Call, CompletableFuture<Supplier<T>>> work) {
        return new PendingCall<>(runtime.deadline()) {
            @Override
            @SuppressWarnings("FutureReturnValueIgnored")
            void start() {
                CompletableFuture.completedFuture(call).thenCompose(work).whenComplete((answer, failure) -> {
                    if (failure == null) {
                        end(answer);
                    } else {
                        fail(failure);
                    }
                });
            }
        };
    }
}

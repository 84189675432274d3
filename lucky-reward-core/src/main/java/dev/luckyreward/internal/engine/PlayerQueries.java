package dev.luckyreward.internal.engine;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Player;
import dev.luckyreward.internal.rules.PrizeLimits;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.WinPeriod;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a player can read. It rolls the player over exactly as a spin would, and stores nothing. */
public record PlayerQueries(CampaignRuntime runtime) {
    public PendingCall<PlayerStatus> status(long uid) {
        Instant now = runtime.now();
        return read(
                call -> stored(uid, call),
                (stored, call) -> runtime.versionCache()
                        .forPlaying(now)
                        .thenApply(versions -> () -> new Player(versions, stored, now).status()));
    }

    public PendingCall<List<SpinRecord>> records(long uid, int limit, long beforeSequence) {
        int size = CampaignRuntime.pageSize(limit);
        return read(
                call -> runtime.repository().records(runtime.campaignId(), uid, beforeSequence, size, call),
                (records, call) -> CompletableFuture.completedFuture(() -> records));
    }

    PendingCall<Odds> odds(long uid, Function<Player, DrawTable> which) {
        Instant now = runtime.now();
        return read(
                call -> stored(uid, call),
                (stored, call) -> runtime.versionCache().forPlaying(now).thenCompose(versions -> {
                    Player player = new Player(versions, stored, now);
                    player.beginCycle();
                    return odds(uid, versions, player, which.apply(player), call);
                }));
    }

    /** Reads all that the limits of the table's prizes may ask about, so that working out the odds waits for nothing. */
    private CompletableFuture<Supplier<Odds>> odds(
            long uid, CampaignVersions versions, Player player, DrawTable table, Call call) {
        SpinRepository repository = runtime.repository();
        CompletableFuture<List<StockLevel>> stock = table.hasStock()
                ? repository.stock(runtime.campaignId(), PrizeLimits.levelsNeeded(player, table), call)
                : CompletableFuture.completedFuture(List.of());
        Map<WinPeriod, CompletableFuture<Map<String, Long>>> wins = new HashMap<>();
        PrizeLimits.periodsNeeded(versions, player, table)
                .forEach(period -> wins.put(period, repository.wins(runtime.campaignId(), uid, period, call)));
        return CompletableFuture.allOf(wins.values().toArray(CompletableFuture<?>[]::new))
                .thenCombine(stock, (all, levels) -> () -> {
                    Function<String, StockLevel> level = PrizeLimits.lookUp(levels);
                    PrizeLimits limits = new PrizeLimits(
                            versions,
                            player,
                            level,
                            level,
                            period -> Objects.requireNonNull(wins.get(period)).join());
                    return player.draws.odds(table, player.counters, limits::availability);
                });
    }

    private CompletableFuture<PlayerState> stored(long uid, Call call) {
        return runtime.repository().player(runtime.campaignId(), uid, call);
    }

    /**
     * Nothing is chained to the first read until it has succeeded, which keeps a refusal under overload cheap. The rest
     * gives a supplier, so that the answer is worked out on the caller's thread and not the adapter's.
     */
    private <S, T> PendingCall<T> read(
            Function<Call, CompletableFuture<S>> first, BiFunction<S, Call, CompletableFuture<Supplier<T>>> rest) {
        return new PendingCall<>(runtime) {
            @Override
            void start() {
                step(() -> first.apply(call), found -> step(() -> rest.apply(found, call), this::end));
            }

            @SuppressWarnings("FutureReturnValueIgnored")
            private <V> void step(Supplier<CompletableFuture<V>> work, Consumer<V> then) {
                try {
                    work.get().handle((value, failure) -> {
                        if (failure == null) {
                            then.accept(value);
                        } else {
                            fail(failure);
                        }
                        return true;
                    });
                } catch (RuntimeException e) {
                    fail(e);
                }
            }
        };
    }
}

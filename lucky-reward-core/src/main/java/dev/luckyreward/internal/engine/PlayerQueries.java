package dev.luckyreward.internal.engine;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.internal.rules.CountUpkeep;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Player;
import dev.luckyreward.internal.rules.PrizeLimits;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a player can read. It rolls the player over exactly as a spin would, and stores none of that. */
public record PlayerQueries(CampaignRuntime runtime) {
    public PendingCall<PlayerStatus> status(long uid) {
        return ofPlayer(
                Operation.STATUS, uid, false, (player, call) -> CompletableFuture.completedFuture(player::status));
    }

    public PendingCall<List<SpinRecord>> records(long uid, int limit, long beforeSequence) {
        int size = CampaignRuntime.pageSize(limit);
        return read(
                Operation.RECORDS,
                call -> runtime.repository().records(runtime.campaignId(), uid, beforeSequence, size, call),
                (records, call) -> CompletableFuture.completedFuture(() -> records));
    }

    PendingCall<Quote> quote(long uid, String wheel, int spins) {
        return ofPlayer(Operation.QUOTE, uid, false, (player, call) -> {
            player.beginCycle();
            Quote quote = player.quote(wheel, spins);
            return CompletableFuture.completedFuture(() -> quote);
        });
    }

    PendingCall<Odds> odds(long uid, Function<Player, DrawTable> which) {
        return ofPlayer(Operation.ODDS, uid, true, (player, call) -> odds(player, which, call));
    }

    private CompletableFuture<Supplier<Odds>> odds(Player player, Function<Player, DrawTable> which, Call call) {
        player.beginCycle();
        DrawTable table = which.apply(player);
        CompletableFuture<List<StockLevel>> stock = table.hasStock()
                ? runtime.repository().stock(runtime.campaignId(), PrizeLimits.levelsNeeded(player, table), call)
                : CompletableFuture.completedFuture(List.of());
        return stock.thenApply(levels -> () -> {
            Function<String, StockLevel> level = PrizeLimits.lookUp(levels);
            return player.draws.odds(table, player.counters, new PrizeLimits(player, level, level)::availability);
        });
    }

    private <T> PendingCall<T> ofPlayer(
            Operation operation,
            long uid,
            boolean readsCaps,
            BiFunction<Player, Call, CompletableFuture<Supplier<T>>> answer) {
        Instant now = runtime.now();
        VersionCache cache = runtime.versionCache();
        Function<Call, CompletableFuture<PlayerState>> first = call -> {
            // On a quiet node the campaign must be read too, so that read runs beside the player's.
            var unused = cache.forReading(now);
            return stored(uid, call);
        };
        return read(operation, first, (stored, call) -> {
            return cache.loadingAsNeeded(() -> cache.forPlaying(now).thenCompose(versions -> {
                Player player = new Player(versions, stored, now);
                if (!CountUpkeep.isDue(player, stored, readsCaps)) {
                    return answer.apply(player, call);
                }
                return runtime.repository()
                        .update(
                                runtime.campaignId(),
                                uid,
                                view -> CountUpkeep.store(versions, view, now),
                                Call.within(call.remaining()))
                        .thenCompose(written -> stored(uid, call))
                        .thenCompose(fresh -> answer.apply(new Player(versions, fresh, now), call));
            }));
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
            Operation operation,
            Function<Call, CompletableFuture<S>> first,
            BiFunction<S, Call, CompletableFuture<Supplier<T>>> rest) {
        return new PendingCall<>(runtime, operation) {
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

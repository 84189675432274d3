package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Call;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs one piece of work on each of several shards. */
final class Futures {
    private Futures() {}

    /** Starts all at once, and gives their results in order when all have ended. It fails if any has failed. */
    static <S, T> CompletableFuture<List<T>> all(Collection<S> shards, Function<S, CompletableFuture<T>> work) {
        List<CompletableFuture<T>> started = shards.stream().map(work).toList();
        return CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
                .thenApply(
                        ended -> started.stream().map(CompletableFuture::join).toList());
    }

    /** The same for work that commits. Each shard commits by itself, so each gets a call of its own. */
    static <S, T> CompletableFuture<List<T>> allWrite(
            Collection<S> shards, Call call, BiFunction<S, Call, CompletableFuture<T>> work) {
        if (!call.beginCommit()) {
            return CompletableFuture.failedFuture(new UnavailableException("Nothing was written: the caller gave up"));
        }
        List<Call> parts = new ArrayList<>();
        return all(shards, shard -> {
                    Call part = Call.within(call.remaining());
                    parts.add(part);
                    return work.apply(shard, part);
                })
                .whenComplete((results, failure) -> {
                    if (parts.stream().filter(Call::giveUp).toList().size() == parts.size()) {
                        call.rolledBack();
                    }
                });
    }

    static <T> List<T> flat(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }

    /** The first of all these rows, in an order in which each shard has given its own first ones. */
    static <T> List<T> first(List<List<T>> lists, Comparator<T> order, long limit) {
        return flat(lists).stream().sorted(order).limit(limit).toList();
    }
}

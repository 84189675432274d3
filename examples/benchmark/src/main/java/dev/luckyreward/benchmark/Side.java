package dev.luckyreward.benchmark;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/** One side of a comparison: its own campaign and players, and a count of the wins that it was told of. */
final class Side {
    static final String SOURCE = "bench";
    /** The uids set aside for each side. */
    static final long ROOM = 100_000_000;

    private static final int SEEDING_THREADS = 256;

    final Campaign campaign;
    final SpinEngine engine;
    final long firstUid;
    private final AtomicLong players = new AtomicLong();
    private final LongAdder wins = new LongAdder();

    /** Thirty percent of spins pay an asset. If that is stocked, the stock never runs out. */
    Side(Servers servers, long firstUid, boolean stocked) {
        Prize gems = Prize.of("gems", 30, Reward.asset("gem", 5));
        this.firstUid = firstUid;
        this.campaign = Campaign.builder("bench-" + Long.toString(firstUid, 36))
                .cycle(Cycle.perPlayer(Duration.ofDays(30)))
                .dailySpins(1, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .wheel(
                        Prize.of("step", 60, Reward.progress(10)),
                        stocked ? gems.stock(1_000_000_000).fallback("step") : gems,
                        Prize.of("miss", 10, Reward.nothing()))
                .build();
        this.engine =
                SpinEngine.builder(campaign, servers.repository, servers.lock).build();
    }

    /** Adds players, each with an open chest and a million spins, until there are this many. */
    Side seed(long total) throws InterruptedException, ExecutionException {
        System.out.printf("Seeding %s up to %,d players%n", campaign.id(), total);
        PlayerImport player = PlayerImport.withKeptSpins(1_000_000).cycle(1, Instant.now(), 0, 0);
        Callable<Boolean> loop = () -> {
            for (long next; (next = players.getAndIncrement()) < total; ) {
                engine.operator().importPlayer(firstUid + next, player);
            }
            return true;
        };
        ExecutorService pool = Executors.newFixedThreadPool(SEEDING_THREADS);
        try {
            List<Future<Boolean>> loops = new ArrayList<>(pool.invokeAll(Collections.nCopies(SEEDING_THREADS, loop)));
            for (Future<Boolean> done : loops) {
                done.get();
            }
        } finally {
            pool.shutdownNow();
        }
        players.set(total);
        return this;
    }

    /** A random player that no other thread picks, so that no tap is refused. */
    long anyPlayer(int thread, int threads) {
        return firstUid + ThreadLocalRandom.current().nextLong(players.get() / threads) * threads + thread;
    }

    Load.Action spinning() {
        return spinning(uid -> engine.spin(uid, SOURCE));
    }

    Load.Action spinning(LongConsumer spin) {
        return (thread, threads) -> {
            spin.accept(anyPlayer(thread, threads));
            wins.increment();
        };
    }

    Load.Action opening(LongConsumer openChest) {
        return (thread, threads) -> {
            openChest.accept(firstUid + players.getAndIncrement());
            wins.increment();
        };
    }

    void spinFirstPlayer(int times) {
        for (int done = 0; done < times; done += SpinEngine.MAX_SPINS_AT_ONCE) {
            wins.add(engine.spin(firstUid, SOURCE, SpinEngine.MAX_SPINS_AT_ONCE).size());
        }
    }

    void checkBooks() {
        System.out.printf("Checking the books of %s%n", campaign.id());
        Reconciliation books = engine.operator().reconcile();
        long stored = engine.operator().totals(Instant.MIN, Instant.MAX).winsByPrize().values().stream()
                .mapToLong(Long::longValue)
                .sum();
        if (!books.balanced() || stored != wins.sum() || books.players() != players.get()) {
            throw new IllegalStateException("The books are off: " + wins.sum() + " wins were returned and " + stored
                    + " are stored; " + books.players() + " of " + players.get() + " players are stored; "
                    + books.discrepancies().stream().limit(5).toList());
        }
        System.out.printf(
                "  %,d wins returned, %,d stored, %,d players balanced%n", wins.sum(), stored, books.players());
    }
}

package dev.luckyreward.faults;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** The load on one game server. Calls come in bursts, so that even a light load forms batches. */
final class Players {
    /** Players 1 to this play on every node for the whole scenario. */
    static final int REGULARS = 8;

    private static final int TICK_MILLIS = 100;
    private static final int BURST = 6;
    private static final int MAX_UNDER_WAY = 24;
    private static final int MAX_CALLS = 20_000;

    private final SpinEngine engine;
    private final Journal.Writer journal;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
    private final Semaphore room = new Semaphore(MAX_UNDER_WAY);
    private final Thread purger;
    private long lastTick;
    private int calls;

    Players(SpinEngine engine, Journal.Writer journal) {
        this.engine = engine;
        this.journal = journal;
        this.purger = new Thread(() -> OldHistory.purge(engine.operator()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A load that stops is noticed by every scenario.
    void startLoad() {
        lastTick = System.nanoTime();
        ticker.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
        purger.start();
    }

    /** Makes one call, in the background. */
    void play(String source, Kind kind, long uid) {
        threads.execute(() -> call(source, kind, uid, 1));
    }

    void stop() throws InterruptedException {
        purger.interrupt();
        for (ExecutorService executor : List.of(ticker, threads)) {
            executor.shutdown();
            if (!executor.awaitTermination(1, TimeUnit.MINUTES)) {
                throw new IllegalStateException("A call never ended");
            }
        }
    }

    private void tick() {
        long now = System.nanoTime();
        long late = TimeUnit.NANOSECONDS.toMillis(now - lastTick) - TICK_MILLIS;
        lastTick = now;
        if (late > TICK_MILLIS) {
            journal.stall(late);
        }
        for (int i = 0; i < BURST && calls < MAX_CALLS && room.tryAcquire(); i++, calls++) {
            threads.execute(() -> {
                callAtRandom();
                room.release();
            });
        }
    }

    /** Newcomers come from a window that slides with the machine's monotonic clock, so all nodes meet the same ones. */
    private void callAtRandom() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long newcomer = 1_000 + TimeUnit.NANOSECONDS.toMillis(System.nanoTime()) / 250 + random.nextInt(12);
        long uid = random.nextBoolean() ? newcomer : 1 + random.nextInt(REGULARS);
        String source = Node.LOAD + UUID.randomUUID();
        switch (random.nextInt(10)) {
            case 0, 1 -> call(source, Kind.CHEST, uid, 1);
            case 2, 3 -> call(Node.GRANTS + UUID.randomUUID(), Kind.GRANT, uid, 3);
            case 4, 5 -> call(source, Kind.SPIN, uid, 3);
            default -> call(source, Kind.SPIN, uid, 1);
        }
    }

    private void call(String source, Kind kind, long uid, int count) {
        journal.call(new Attempt(source, kind, uid, count, Outcome.UNFINISHED, 0, List.of()));
        long start = System.nanoTime();
        Outcome outcome = kind == Kind.GRANT ? Outcome.GRANTED : Outcome.WON;
        List<String> details;
        try {
            details = switch (kind) {
                case CHEST -> wins(List.of(engine.openChest(uid, source)));
                case SPIN -> wins(engine.spin(uid, source, count));
                case GRANT ->
                    List.of(engine.grant(uid, Grant.kept(source, count)).name());
            };
        } catch (SpinRejectedException e) {
            outcome = Outcome.REFUSED;
            details = List.of(e.reason().name());
        } catch (LuckyRewardException e) {
            outcome = e.mayHaveWritten() ? Outcome.UNKNOWN : Outcome.NOTHING_WRITTEN;
            details = e instanceof OutcomeUnknownException doubt ? doubt.spinIds() : List.of(e.toString());
        } catch (RuntimeException e) {
            outcome = Outcome.CRASHED;
            details = List.of(e.toString());
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        journal.call(new Attempt(source, kind, uid, count, outcome, millis, details));
    }

    private static List<String> wins(List<SpinResult> results) {
        return results.stream()
                .map(won ->
                        Attempt.win(won.spinId(), won.prizeId(), won.reward().amount()))
                .toList();
    }
}

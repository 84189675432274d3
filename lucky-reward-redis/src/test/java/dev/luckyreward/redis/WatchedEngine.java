package dev.luckyreward.redis;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.SpinRepository.Decision;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** An engine on an in-memory repository whose updates can be counted and held. */
final class WatchedEngine {
    static final int SPINS = 5;

    private static final Campaign CAMPAIGN = Campaign.builder("wheel")
            .cycle(Cycle.perPlayer(Duration.ofDays(3)))
            .wheel(Prize.of("step", 1, Reward.progress(10)))
            .build();

    final AtomicInteger updates = new AtomicInteger();

    private final SpinRepository store = SpinRepository.inMemory();
    private final SpinEngine unwatched = SpinEngine.builder(CAMPAIGN, store, SpinLock.inProcess())
            .deadline(Attempts.PATIENCE)
            .build();
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

    /** Gives the player an open chest and {@link #SPINS} spins. */
    void seat(long uid) {
        unwatched.grant(uid, Grant.kept("seat-" + uid, SPINS));
        unwatched.openChest(uid, "test");
    }

    long spinsLeft(long uid) {
        return unwatched.status(uid).spinAvailable();
    }

    void holdUpdates() {
        gate = new CompletableFuture<>();
    }

    void releaseUpdates() {
        gate.complete(true);
    }

    SpinEngine under(SpinLock lock) {
        return under(lock, Attempts.PATIENCE);
    }

    SpinEngine under(SpinLock lock, Duration deadline) {
        SpinRepository watched = (SpinRepository) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SpinRepository.class}, (proxy, method, arguments) -> {
                    if (!method.getName().equals("update")) {
                        return method.invoke(store, arguments);
                    }
                    updates.incrementAndGet();
                    return gate.thenCompose(open -> store.update(
                            (String) arguments[0], (long) arguments[1], (Decision) arguments[2], (Call) arguments[3]));
                });
        return SpinEngine.builder(CAMPAIGN, watched, lock).deadline(deadline).build();
    }
}

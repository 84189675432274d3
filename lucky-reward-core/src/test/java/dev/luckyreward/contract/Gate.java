package dev.luckyreward.contract;

import static dev.luckyreward.contract.Waiting.eventually;

import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Holds updates back on their way to the store, until the test opens it. */
public final class Gate extends Relay {
    private final CompletableFuture<Boolean> open = new CompletableFuture<>();
    private final AtomicInteger arrivals = new AtomicInteger();

    public Gate(SpinRepository target) {
        super(target);
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        arrivals.incrementAndGet();
        return open.thenCompose(opened -> super.update(campaignId, uid, decision, call));
    }

    /** Starts the call, and returns once it waits here. */
    public <T> CompletableFuture<T> hold(Supplier<T> call) {
        CompletableFuture<T> result = Waiting.inBackground(call);
        eventually("the update arrives", () -> arrivals() > 0);
        return result;
    }

    public int arrivals() {
        return arrivals.get();
    }

    public void open() {
        open.complete(true);
    }
}

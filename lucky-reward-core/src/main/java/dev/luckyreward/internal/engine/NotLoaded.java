package dev.luckyreward.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Stops a rule, which cannot wait for the store, so that the engine reads something first and runs it again. */
public final class NotLoaded extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Supplier<CompletableFuture<?>> load;

    NotLoaded(Supplier<CompletableFuture<?>> load) {
        super(null, null, false, false);
        this.load = load;
    }
}

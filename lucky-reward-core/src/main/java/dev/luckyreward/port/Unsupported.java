package dev.luckyreward.port;

import dev.luckyreward.SetupException;
import java.util.concurrent.CompletableFuture;

/** What the optional methods of the ports do in a store that leaves them out. */
final class Unsupported {
    private Unsupported() {}

    static SetupException fault(String method) {
        return new SetupException("This call needs " + method + ", which the store does not implement");
    }

    static <T> CompletableFuture<T> failed(String method) {
        return CompletableFuture.failedFuture(fault(method));
    }
}

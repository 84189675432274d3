package dev.luckyreward;

import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.Optional;

/** What a rule decided: the caller's answer, which holds once the change is committed. */
record Ruling<T>(T answer, Optional<Change> change) {

    /** A function of its arguments alone. It may run again after a rollback, and throws to refuse. */
    @FunctionalInterface
    interface Rule<T> {
        Ruling<T> apply(Catalog catalog, PlayerView view, Instant now);

        default boolean expectsStock(Catalog catalog, Instant now) {
            return false;
        }
    }

    static <T> Ruling<T> writing(T answer, Change change) {
        return new Ruling<>(answer, Optional.of(change));
    }

    static <T> Ruling<T> unchanged(T answer) {
        return new Ruling<>(answer, Optional.empty());
    }
}

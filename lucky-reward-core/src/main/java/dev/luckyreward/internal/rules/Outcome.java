package dev.luckyreward.internal.rules;

import dev.luckyreward.port.Change;
import java.util.Optional;

/** What a rule decided: the caller's answer, which holds once the change is committed. */
public record Outcome<T>(T answer, Optional<Change> change) {

    static <T> Outcome<T> writing(T answer, Change change) {
        return new Outcome<>(answer, Optional.of(change));
    }

    public static <T> Outcome<T> unchanged(T answer) {
        return new Outcome<>(answer, Optional.empty());
    }

    /** The same answer with nothing to commit, for a preview. */
    public Outcome<T> withoutChange() {
        return unchanged(answer);
    }
}

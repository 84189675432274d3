package dev.luckyreward.internal.batch;

import dev.luckyreward.port.SpinRepository;
import java.util.Optional;

/** What the engine's decisions tell the SQL adapter ahead of time. It changes how they are batched, and no outcome. */
public interface BatchHints {
    BatchHints NONE = new BatchHints() {};

    static BatchHints of(SpinRepository.Decision decision) {
        return decision instanceof BatchHints hints ? hints : NONE;
    }

    /** A guess at a prize whose stock it will ask for, so that many can be locked at once. It may be wrong. */
    default Optional<String> expectedStock() {
        return Optional.empty();
    }

    /** The hash of a key that it is sure to look up, so that those can be queued apart and asked for at once. */
    default Optional<String> keyHash() {
        return Optional.empty();
    }

    /** Whether it is one draw with no key, which mostly needs nothing but the player's row. */
    default boolean isPlainDraw() {
        return false;
    }

    /** About how many records it will write, and at least 1. */
    default int rows() {
        return 1;
    }
}

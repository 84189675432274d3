package dev.luckyreward.internal.rules;

import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.Optional;

/** What one call asks of a player's row. It is a function of its arguments alone, because it may run again after a rollback. */
@FunctionalInterface
public interface PlayerCommand<T> {
    /** Decides the call, or throws to refuse it. */
    Outcome<T> apply(CampaignVersions versions, PlayerView view, Instant now);

    /** A guess at a prize whose stock {@link #apply} will ask for. */
    default Optional<String> expectedStock(CampaignVersions versions, Instant now) {
        return Optional.empty();
    }

    /** What to run instead while another tap holds the player's lock; empty if the call is simply refused. It draws nothing. */
    default Optional<PlayerCommand<T>> whileLocked() {
        return Optional.empty();
    }

    /** The most draws that it makes. */
    default int draws() {
        return 0;
    }
}

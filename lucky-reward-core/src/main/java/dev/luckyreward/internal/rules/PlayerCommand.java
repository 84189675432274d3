package dev.luckyreward.internal.rules;

import dev.luckyreward.port.PlayerView;
import java.time.Instant;

/** What one call asks of a player's row. It is a function of its arguments alone, because it may run again after a rollback. */
@FunctionalInterface
public interface PlayerCommand<T> {
    /** Decides the call, or throws to refuse it. */
    Outcome<T> apply(CampaignVersions versions, PlayerView view, Instant now);

    /** A guess at whether {@link #apply} will ask for stock. */
    default boolean expectsStock(CampaignVersions versions, Instant now) {
        return false;
    }
}

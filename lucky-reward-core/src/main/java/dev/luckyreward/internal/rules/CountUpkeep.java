package dev.luckyreward.internal.rules;

import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Brings into a player's row the counts that a new version reads. A draw does so itself, and a query asks here. */
public final class CountUpkeep {
    private CountUpkeep() {}

    public static boolean isDue(Player player, PlayerState stored, boolean readsCaps) {
        return player.draws.dormant().mayBeNeeded(player.counters)
                || (readsCaps && LateCaps.needRecount(player, stored));
    }

    /** Stores the counts and nothing else, so that the next query need not fetch them again. */
    public static Optional<Change> store(CampaignVersions versions, PlayerView view, Instant now) {
        PlayerState stored = view.player();
        Player player = new Player(versions, stored, now);
        if (!isDue(player, stored, true)) {
            return Optional.empty();
        }
        // The row keeps its time, so the counts must be those of its own day and cycle.
        Counters counts = Counters.of(stored.counters());
        Map<String, Long> dormant = player.draws.dormant().divide(counts, stored.cycle(), view);
        LateCaps.recount(player, view, counts, stored.seenAt(), stored.cycle());
        return Optional.of(Change.of(stored.withCounters(counts.stored())).withDormantCounts(dormant));
    }
}

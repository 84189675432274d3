package dev.luckyreward.internal.rules;

import dev.luckyreward.internal.rules.Counter.Period;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * Counts the wins that a player made before a prize had its cap. A row counts wins only under a cap, so it notes which
 * {@linkplain Outline#capsSince() caps} its counts are complete for, and the records are read once when those change.
 */
public final class LateCaps {
    private static final Counter COUNTED = new Counter(Counter.Kind.CAPS_COUNTED, "");

    private LateCaps() {}

    public static boolean needRecount(Player player, PlayerState stored) {
        return player.counters.get(COUNTED) != player.version.capsSince()
                && stored.cycle().cycleId() != 0
                && !player.draws.caps().isEmpty();
    }

    /** Stores the recount and nothing else, for a query that would otherwise repeat it each time. */
    public static Optional<Change> store(CampaignVersions versions, PlayerView view, Instant now) {
        PlayerState stored = view.player();
        Player player = new Player(versions, stored, now);
        if (!needRecount(player, stored)) {
            return Optional.empty();
        }
        Counters counts = Counters.of(stored.counters());
        // The row keeps its time, so the counts must be those of its own day and cycle.
        recount(player, view, counts, stored.seenAt(), stored.cycle());
        return Optional.of(Change.of(stored.withCounters(counts.stored())));
    }

    /** Makes the counts complete for the player's version. */
    static void recount(Player player, PlayerView view, Counters counts) {
        recount(player, view, counts, player.now, player.cycle());
    }

    private static void recount(Player player, PlayerView view, Counters counts, Instant at, CurrentCycle cycle) {
        if (needRecount(player, view.player())) {
            OpeningBalance opening = view.opening();
            Counters purged = Counters.of(Figure.WINS.allIn(opening));
            if (player.campaign.dayAt(at) != Figure.DAY.in(opening)) {
                purged.end(Period.DAY);
            }
            boolean inCycle = cycle.phase() != PlayerState.Phase.NO_CHEST;
            if (!inCycle || cycle.cycleId() != Figure.CYCLE.in(opening)) {
                purged.end(Period.CYCLE);
            }
            Map<Period, Map<String, Long>> recorded = new EnumMap<>(Period.class);
            for (Counter wins : player.draws.caps()) {
                long found = recorded.computeIfAbsent(wins.kind().lasts, period -> switch (period) {
                            case DAY ->
                                view.wins(player.campaign.day().orElseThrow().startOf(at), 0);
                            case CYCLE -> inCycle ? view.wins(Instant.EPOCH, cycle.cycleId()) : Map.of();
                            default -> view.wins(Instant.EPOCH, 0);
                        })
                        .getOrDefault(wins.of(), 0L);
                counts.set(wins, Math.max(found + purged.get(wins), counts.get(wins)));
            }
        }
        counts.set(COUNTED, player.version.capsSince());
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.internal.rules.Counter.Period;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;

/**
 * Counts the wins that a player made before a prize had its cap. A row counts wins only under a cap, so it notes which
 * {@linkplain Outline#capsSince() caps} its counts are complete for, and the records are read once when those change.
 */
final class LateCaps {
    private static final Counter COUNTED = new Counter(Counter.Kind.CAPS_COUNTED, "");

    /** The version whose caps were recounted. A lower one, on a node that lags, may have a cap that it had dropped. */
    private static final Counter COUNTED_UNDER = new Counter(Counter.Kind.CAPS_COUNTED, "version");

    private LateCaps() {}

    static boolean needRecount(Player player, PlayerState stored) {
        return (player.counters.get(COUNTED) != player.version.capsSince()
                        || player.counters.get(COUNTED_UNDER) > player.version.number())
                && stored.cycle().cycleId() != 0
                && !player.draws.caps().isEmpty();
    }

    /** Makes the counts complete for the player's version, as of this time and cycle. */
    static void recount(Player player, PlayerView view, Counters counts, Instant at, CurrentCycle cycle) {
        boolean recounts = needRecount(player, view.player());
        if (recounts) {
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
        if (recounts || counts.get(COUNTED) != player.version.capsSince()) {
            counts.set(COUNTED, player.version.capsSince());
            counts.set(COUNTED_UNDER, player.version.number());
        }
    }
}

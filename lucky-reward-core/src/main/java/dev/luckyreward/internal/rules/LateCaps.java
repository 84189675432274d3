package dev.luckyreward.internal.rules;

import dev.luckyreward.port.Change;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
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
        recount(player, view, counts);
        return Optional.of(Change.of(stored.withCounters(counts.stored())));
    }

    /** Makes the counts complete for the player's version. */
    static void recount(Player player, PlayerView view, Counters counts) {
        if (needRecount(player, view.player())) {
            Map<Counter.Kind, Map<String, Long>> recorded = new EnumMap<>(Counter.Kind.class);
            Counters purged = purgedWins(player, view.opening());
            for (Counter wins : player.draws.caps()) {
                long found = recorded.computeIfAbsent(wins.kind(), kind -> winsIn(kind.lasts, player, view))
                        .getOrDefault(wins.of(), 0L);
                counts.set(wins, Math.max(found + purged.get(wins), counts.get(wins)));
            }
        }
        counts.set(COUNTED, player.version.capsSince());
    }

    private static Counters purgedWins(Player player, OpeningBalance opening) {
        Counters wins = Counters.of(Figure.WINS.allIn(opening));
        if (player.today() != Figure.DAY.in(opening)) {
            wins.end(Counter.Period.DAY);
        }
        if (player.cycle().phase() == PlayerState.Phase.NO_CHEST
                || player.cycle().cycleId() != Figure.CYCLE.in(opening)) {
            wins.end(Counter.Period.CYCLE);
        }
        return wins;
    }

    private static Map<String, Long> winsIn(Counter.Period period, Player player, PlayerView view) {
        return switch (period) {
            case DAY -> view.wins(player.campaign.day().orElseThrow().startOf(player.now), 0);
            case CYCLE ->
                player.cycle().phase() == PlayerState.Phase.NO_CHEST
                        ? Map.of()
                        : view.wins(Instant.EPOCH, player.cycle().cycleId());
            default -> view.wins(Instant.EPOCH, 0);
        };
    }
}

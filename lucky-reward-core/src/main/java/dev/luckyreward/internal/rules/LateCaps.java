package dev.luckyreward.internal.rules;

import dev.luckyreward.internal.rules.Counter.Period;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Counts the wins that a player made before a prize had its cap. The player's row counts only the wins of capped
 * prizes, so when a version {@linkplain Outline#capsSince() adds a cap}, the player's records are counted once.
 */
final class LateCaps {
    private static final Counter COUNTED = new Counter(Counter.Kind.CAPS_COUNTED, "");

    /** The version whose caps were recounted. A lower one, on a node that lags, may have a cap that it had dropped. */
    private static final Counter COUNTED_UNDER = new Counter(Counter.Kind.CAPS_COUNTED, "version");

    /** 1 once an import or an operator has changed the player's wins, so that the ledger must be read too. */
    static final Counter IN_LEDGER = new Counter(Counter.Kind.CAPS_COUNTED, "ledger");

    private LateCaps() {}

    static boolean needRecount(Player player, PlayerState stored) {
        return (player.counters.get(COUNTED) != player.version.capsSince()
                        || player.counters.get(COUNTED_UNDER) > player.version.number())
                && (stored.cycle().cycleId() != 0 || player.counters.get(IN_LEDGER) > 0)
                && !player.draws.caps().isEmpty();
    }

    /** Makes the counts complete for the player's version, as of this time and cycle. */
    static void recount(Player player, PlayerView view, Counters counts, Instant at, CurrentCycle cycle) {
        boolean recounts = needRecount(player, view.player());
        if (recounts) {
            ToLongFunction<Counter> all = allWins(player, view, at, cycle);
            player.draws.caps().forEach(wins -> counts.set(wins, Math.max(all.applyAsLong(wins), counts.get(wins))));
        }
        if (recounts || counts.get(COUNTED) != player.version.capsSince()) {
            counts.set(COUNTED, player.version.capsSince());
            counts.set(COUNTED_UNDER, player.version.number());
        }
    }

    /** Gives a count of wins from the player's history: what was purged, what the ledger added, and the records. */
    static ToLongFunction<Counter> allWins(Player player, PlayerView view, Instant at, CurrentCycle cycle) {
        boolean inCycle = cycle.phase() != PlayerState.Phase.NO_CHEST;
        Counters known = new Counters();
        Addition add = (wins, day, cycleId) -> {
            Counters some = Counters.of(wins);
            if (day != player.campaign.dayAt(at)) {
                some.end(Period.DAY);
            }
            if (!inCycle || cycleId != cycle.cycleId()) {
                some.end(Period.CYCLE);
            }
            some.forEach((counter, count) -> known.set(counter, known.get(counter) + count));
        };
        OpeningBalance opening = view.opening();
        add.wins(Figure.WINS.allIn(opening), Figure.DAY.in(opening), Figure.CYCLE.in(opening));
        if (view.player().counters().containsKey(IN_LEDGER.storedName())) {
            view.countsSet()
                    .forEach(entry -> add.wins(
                            Figure.WINS_ADDED.allIn(entry), player.campaign.dayAt(entry.at()), Figure.CYCLE.in(entry)));
        }
        Map<Period, Map<String, Long>> recorded = new EnumMap<>(Period.class);
        return wins -> known.get(wins)
                + recorded.computeIfAbsent(wins.kind().lasts, period -> switch (period) {
                            case DAY ->
                                view.wins(player.campaign.day().orElseThrow().startOf(at), 0);
                            case CYCLE -> inCycle ? view.wins(Instant.EPOCH, cycle.cycleId()) : Map.of();
                            default -> view.wins(Instant.EPOCH, 0);
                        })
                        .getOrDefault(wins.of(), 0L);
    }

    private interface Addition {
        void wins(Map<String, Long> wins, long day, long cycleId);
    }
}

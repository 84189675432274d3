package dev.luckyreward.internal.rules;

import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.rules.Counter.Kind;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerView;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the counts of prizes, rules, wheels and milestones that a version does not have out of the row that each spin
 * rewrites. Once a player has many, they are stored apart, and fetched again when the version's counts are other ones.
 */
public final class DormantCounts {
    /** Up to this many stay in the row, so most campaigns never store any apart. */
    private static final int MAX_IN_ROW = 32;

    private static final Set<Kind> MOVABLE = EnumSet.of(
            Kind.MISSES,
            Kind.FEATURED_NEXT,
            Kind.SPINS_UNFEATURED,
            Kind.FEATURED_WON,
            Kind.CHOSEN,
            Kind.RULE_ENDED,
            Kind.COPIES_WON,
            Kind.BOX_CYCLE,
            Kind.MILESTONE_PAID,
            Kind.WHEEL_SPINS,
            Kind.WINS,
            Kind.WINS_THIS_CYCLE);

    /** In the row: the {@link #fingerprint} that the counts were last divided for, or 0 if they never were. */
    private static final Counter DIVIDED_FOR = new Counter(Kind.DORMANT, "");

    /** Among the dormant counts: the cycle that they are from. */
    private static final Counter FROM_CYCLE = new Counter(Kind.DORMANT, "cycle");

    final Set<Counter> inUse = new HashSet<>();
    private final boolean hasCycles;
    private final long fingerprint;

    /** For one version. */
    DormantCounts(Draws draws) {
        draws.wheels().forEach(table -> inUse.addAll(table.counters()));
        draws.milestones().entries.forEach(milestone -> inUse.add(milestone.paid()));
        draws.campaign().wheels().stream()
                .filter(WheelCounts::countsSpins)
                .map(Counter::spinsOn)
                .forEach(inUse::add);
        inUse.addAll(draws.caps());
        inUse.add(Milestones.PAID_UP_TO);
        hasCycles = draws.campaign().cycle().isPresent();
        String names = inUse.stream().map(Counter::storedName).sorted().collect(Collectors.joining("\n"));
        fingerprint = 1 + Long.parseLong(StoredText.sha256(names).substring(0, 15), 16);
    }

    /** Whether some count that the version reads may be dormant. */
    boolean mayBeNeeded(Counters counts) {
        return counts.get(DIVIDED_FOR) != 0 && counts.get(DIVIDED_FOR) != fingerprint;
    }

    /** Leaves just the version's counts in the row, if it is time to. Returns the dormant ones to store, or else null. */
    @Nullable
    Map<String, Long> divide(Counters counts, CurrentCycle cycle, PlayerView view) {
        if (!mayBeNeeded(counts)
                && (counts.size() <= MAX_IN_ROW
                        || counts.names().stream().filter(this::isDormant).count() <= MAX_IN_ROW)) {
            return null;
        }
        if (counts.get(DIVIDED_FOR) != 0) {
            wake(view.dormantCounts(), cycle, counts);
        }
        Counters dormant = new Counters();
        counts.names().stream().filter(this::isDormant).forEach(counter -> {
            dormant.set(counter, counts.get(counter));
            counts.set(counter, 0);
        });
        dormant.set(FROM_CYCLE, cycle.cycleId());
        counts.set(DIVIDED_FOR, fingerprint);
        return dormant.stored();
    }

    /** The player with all counts in one place, for an audit or an export. */
    public static PlayerState joined(PlayerState player, Map<String, Long> dormant) {
        Counters counts = Counters.of(player.counters());
        wake(dormant, player.cycle(), counts);
        counts.clear(Kind.DORMANT);
        return player.withCounters(counts.stored());
    }

    private static void wake(Map<String, Long> stored, CurrentCycle cycle, Counters counts) {
        Counters dormant = Counters.of(stored);
        if (dormant.get(FROM_CYCLE) != cycle.cycleId() || cycle.phase() == PlayerState.Phase.NO_CHEST) {
            dormant.end(Counter.Period.CYCLE);
        }
        dormant.set(FROM_CYCLE, 0);
        dormant.forEach(counts::set);
    }

    private boolean isDormant(Counter counter) {
        // The end of a cycle needs all counts of a box in one place.
        Counter owner = hasCycles && counter.kind() == Kind.COPIES_WON ? Box.cycleMarkOf(counter) : counter;
        return MOVABLE.contains(counter.kind()) && !inUse.contains(owner);
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.ConflictException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.rules.Counter.Kind;
import dev.luckyreward.internal.rules.Counter.Period;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sets a player's counts, for an operator or an import. It gives the figures for the ledger entry, from which the audit
 * sets the same counts at the same step.
 */
public final class PlayerCounts {
    /** These follow from other counts or from the player's choice, so no one sets them. */
    private static final Set<Kind> BOOKKEEPING = EnumSet.of(Kind.CHOSEN, Kind.BOX_CYCLE, Kind.MILESTONE_PAID);

    private static final Set<Kind> YES_OR_NO = EnumSet.of(Kind.FEATURED_WON, Kind.RULE_ENDED, Kind.FIRST_PRICE_USED);

    private static final String WINS = "wins:";

    /** What is to replace the player's dormant counts, or null. */
    final @Nullable Map<String, Long> dormant;

    private final Player player;
    private final PlayerView view;
    private final Counters before;
    private final Map<String, Long> asked = new HashMap<>();
    private final Map<String, Long> winsAdded = new HashMap<>();
    private @Nullable ToLongFunction<Counter> allWins;

    /** Brings the counts up to the player's version, as a draw would. */
    PlayerCounts(Player player, PlayerView view) {
        this.player = player;
        this.view = view;
        this.dormant = player.draws.dormant().divide(player.counters, player.cycle(), view);
        LateCaps.recount(player, view, player.counters, player.now, player.cycle());
        this.before = player.counters.copy();
    }

    /**
     * A count that can be set.
     *
     * @param box the box whose copies it counts, or null
     */
    record Settable(
            Counter counter,
            long most,
            boolean needsCycle,
            @Nullable Box box) {}

    /** The counts that a version reads, by label. */
    static Map<String, Settable> settable(Draws draws) {
        Map<String, Settable> all = new TreeMap<>();
        Counters counts = new Counters();
        draws.dormant().inUse.forEach(counts::increment);
        counts.increment(Counter.SPINS_MADE);
        draws.campaign().grantCaps().keySet().forEach(reason -> counts.increment(new Counter(Kind.GRANTS, reason)));
        draws.campaign()
                .wheels()
                .forEach(wheel -> wheel.prices().stream()
                        .filter(price -> price.firstOfDay() != null)
                        .forEach(price -> counts.increment(Prices.firstUsed(wheel, price.asset()))));
        counts.end(Period.CALL);
        BOOKKEEPING.forEach(counts::clear);
        counts.names()
                .forEach(counter -> all.put(
                        counter.label(),
                        new Settable(
                                counter,
                                YES_OR_NO.contains(counter.kind()) ? 1 : Long.MAX_VALUE,
                                counter.kind().lasts == Period.CYCLE,
                                null)));
        for (DrawTable table : draws.wheels()) {
            Box box = table.box();
            if (box != null) {
                ToLongFunction<Prize> copies = box.copiesLeft(new Counters());
                table.prizes()
                        .forEach(prize -> all.put(
                                box.won(prize).label(),
                                new Settable(
                                        box.won(prize),
                                        copies.applyAsLong(prize),
                                        table.wheel().refillsWithCycle(),
                                        box)));
            }
        }
        return all;
    }

    public static Outcome<SortedMap<String, Long>> read(CampaignVersions versions, PlayerView view, Instant now) {
        Player player = new Player(versions, view.player(), now);
        Counters counts = new PlayerCounts(player, view).before;
        player.draws.wheels().stream().map(DrawTable::box).forEach(box -> open(box, counts));
        SortedMap<String, Long> byLabel = new TreeMap<>();
        player.draws.settable().forEach((label, count) -> byLabel.put(label, counts.get(count.counter())));
        return Outcome.unchanged(byLabel);
    }

    Map<String, Long> set(String label, long value) {
        Settable count = find(label);
        open(count.box(), player.counters);
        long was = player.counters.get(count.counter());
        put(count, value);
        Map<String, Long> figures = figures();
        Figure.WAS.set(figures, was);
        return figures;
    }

    /** Takes an import's counts, once its cycle is entered. Those of a cycle that is over have ended with it. */
    Map<String, Long> takeOver(Map<String, Long> imported) {
        boolean cycleIsOver = player.cycle().cycleId() != 0 && player.cycle().phase() == Phase.NO_CHEST;
        Map<Settable, Long> counts = new HashMap<>();
        imported.forEach((label, value) -> {
            if (label.startsWith(WINS)
                    && !player.draws.settable().containsKey(label)
                    && hasPrize(label.substring(WINS.length()))) {
                // The row gets this count if a later version gives the prize a cap.
                addWins(new Counter(Kind.WINS, label.substring(WINS.length())), value);
            } else {
                counts.put(find(label), value);
            }
        });
        counts.keySet().removeIf(count -> count.needsCycle() && cycleIsOver);
        counts.keySet().forEach(count -> open(count.box(), player.counters));
        // Grants may have come here before the import.
        counts.forEach((count, value) ->
                put(count, value + (count.counter().kind() == Kind.GRANTS ? before.get(count.counter()) : 0)));
        player.draws.milestones().markPassed(player.counters);
        // The player has spent no refilling spin here, so these counts are the import's.
        before.clear(Kind.REFILL);
        return figures();
    }

    private boolean hasPrize(String id) {
        return player.draws.wheels().stream().anyMatch(table -> table.prize(id).isPresent());
    }

    private static void open(@Nullable Box box, Counters counts) {
        if (box != null) {
            box.open(counts);
        }
    }

    private Settable find(String label) {
        Map<String, Settable> all = player.draws.settable();
        Settable count = all.get(label);
        if (count == null) {
            throw new ConflictException("Version " + player.version.number() + " has no count '" + label + "'. It has "
                    + all.keySet().stream()
                            .limit(20)
                            .collect(Collectors.joining(", ", "", all.size() > 20 ? " and more" : "")));
        }
        return count;
    }

    private void put(Settable count, long value) {
        Counter counter = count.counter();
        if (value > count.most()) {
            throw new ConflictException(counter.label() + " can be " + count.most() + " at most, not " + value);
        }
        if (value > 0 && count.needsCycle() && player.cycle().phase() == Phase.NO_CHEST) {
            if (player.campaign.cycle().isPresent() || player.campaign.hasChest()) {
                throw new ConflictException(counter.label() + " lasts for a cycle, and the player is in none");
            }
            player.beginCycle();
        }
        if (player.draws.caps().contains(counter)) {
            addWins(counter, value);
        }
        player.counters.set(counter, value);
        asked.put(counter.storedName(), value);
    }

    /** The row may be what was wrong, so the difference is taken from the history. */
    private void addWins(Counter wins, long total) {
        allWins = allWins != null ? allWins : LateCaps.allWins(player, view, player.now, player.cycle());
        winsAdded.put(wins.storedName(), total - allWins.applyAsLong(wins));
        player.counters.set(LateCaps.IN_LEDGER, 1);
    }

    private Map<String, Long> figures() {
        Map<String, Long> figures = figures(player, before, asked);
        Figure.WINS_ADDED.setAll(figures, winsAdded);
        return figures;
    }

    /** The figures for an entry that has changed the player's counts from those before. */
    static Map<String, Long> figures(Player player, Counters before) {
        return figures(player, before, Map.of());
    }

    private static Map<String, Long> figures(Player player, Counters before, Map<String, Long> asked) {
        Map<String, Long> changed = new HashMap<>(asked);
        for (Counters counts : new Counters[] {before, player.counters}) {
            counts.names().stream()
                    .filter(counter -> before.get(counter) != player.counters.get(counter))
                    .forEach(counter -> changed.put(counter.storedName(), player.counters.get(counter)));
        }
        Map<String, Long> figures = new HashMap<>(Figure.CYCLE.of(
                player.cycle().phase() == Phase.NO_CHEST ? 0 : player.cycle().cycleId()));
        Figure.COUNT.setAll(figures, changed);
        return figures;
    }

    public static boolean areSetBy(LedgerEntry entry) {
        return !entry.figures().isEmpty()
                && !(Figure.COUNT.allIn(entry).isEmpty()
                        && Figure.WINS_ADDED.allIn(entry).isEmpty());
    }

    /** The counts that an import brought, each after a comma. */
    public static String describe(LedgerEntry entry) {
        Counters counts = Counters.of(Figure.WINS_ADDED.allIn(entry));
        Counters.of(Figure.COUNT.allIn(entry)).forEach(counts::set);
        BOOKKEEPING.forEach(counts::clear);
        counts.clear(Kind.CAPS_COUNTED);
        counts.clear(Kind.REFILL);
        return counts.names().stream()
                .map(counter -> ", " + counter.label() + " " + counts.get(counter))
                .sorted()
                .collect(Collectors.joining());
    }
}

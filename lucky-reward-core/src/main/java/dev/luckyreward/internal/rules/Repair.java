package dev.luckyreward.internal.rules;

import dev.luckyreward.ConflictException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An operator's change to one player. Its ledger entry says what it did, and makes a repeat of its key do nothing. */
public final class Repair {
    final Player player;
    private final PlayerView view;
    private final LedgerEntry.Kind kind;
    private final String key;
    private final String reason;

    public Repair(
            CampaignVersions versions, PlayerView view, Instant now, LedgerEntry.Kind kind, String key, String reason) {
        this.player = new Player(versions, view.player(), now);
        this.view = view;
        this.kind = kind;
        this.key = key;
        this.reason = reason;
    }

    public static void checkArguments(String key, String reason) {
        StoredText.checkKey(key);
        if (StoredText.check("reason", reason, 64).isBlank()) {
            throw new IllegalArgumentException("A repair needs a reason");
        }
    }

    public Outcome<Boolean> setCount(String label, long value) {
        Map<String, Long> figures = new HashMap<>();
        Figure.SET.setAll(figures, Map.of(label, value));
        if (isDone(figures)) {
            return Outcome.unchanged(false);
        }
        PlayerCounts counts = new PlayerCounts(player, view);
        figures.putAll(counts.set(label, value));
        return Outcome.writing(true, book(figures).withDormantCounts(counts.dormant));
    }

    public Outcome<Boolean> endCycle(CycleEnd end) {
        if (isDone(end.figure().of(end.millis()))) {
            return Outcome.unchanged(false);
        }
        requireOwnCycles(player.campaign);
        return shorten(end, List.of(StoredText.sha256(key)))
                .orElseThrow(() -> new ConflictException(
                        player.cycle().phase() == Phase.NO_CHEST
                                ? "The player has no running cycle"
                                : "The player's cycle ends at " + player.cycle().endsAt()
                                        + ", and can only be shortened"));
    }

    /** The same as one of many players, whose key is claimed for them all and has not reached this one. */
    public Outcome<Boolean> endCycleIfRunning(CycleEnd end) {
        return shorten(end, List.of()).orElse(Outcome.unchanged(false));
    }

    /** A period of the calendar is known by its date, so a player who ended it could open the same one again. */
    public static void requireOwnCycles(Campaign campaign) {
        if (!(campaign.cycle().orElse(null) instanceof Cycle.PerPlayer)) {
            throw new ConflictException(
                    "Only a perPlayer cycle can be ended, and the campaign has none. To leave a calendar, "
                            + Calendars.REMEDY);
        }
    }

    public static boolean runsPast(CurrentCycle cycle, Instant instant) {
        return cycle.phase() != Phase.NO_CHEST && cycle.endsAt().isAfter(instant);
    }

    private Optional<Outcome<Boolean>> shorten(CycleEnd end, List<String> claims) {
        CurrentCycle cycle = player.cycle();
        Instant by = end.of(view);
        if (!runsPast(cycle, by)) {
            return Optional.empty();
        }
        player.enter(new CurrentCycle(
                cycle.cycleId(), cycle.phase(), Outline.later(by, player.now), cycle.myAmount(), cycle.target()));
        Map<String, Long> figures = new HashMap<>(end.figure().of(end.millis()));
        figures.putAll(Figure.ENDS_BY.of(by.toEpochMilli()));
        Figure.WAS.set(figures, cycle.endsAt().toEpochMilli());
        return Optional.of(Outcome.writing(true, book(figures, claims)));
    }

    /**
     * Whether the key has made this repair, with these among its figures.
     *
     * @throws ConflictException if it has done anything else
     */
    boolean isDone(Map<String, Long> asked) {
        List<LedgerEntry> earlier = GrantKey.read(view, key).entries();
        for (LedgerEntry entry : earlier) {
            if (entry.kind() != kind || !entry.figures().entrySet().containsAll(asked.entrySet())) {
                throw GrantKey.usedOtherwise(entry);
            }
        }
        return !earlier.isEmpty();
    }

    /** Writes the player with the repair's entry, and claims the key. */
    Change book(Map<String, Long> figures) {
        return book(figures, List.of(StoredText.sha256(key)));
    }

    Change book(Map<String, Long> figures, List<String> claims) {
        LedgerEntry entry = player.book(kind, key, reason, false, 0, 0, 0).with(figures);
        return new Change(player.state(), List.of(), List.of(), List.of(), List.of(entry), claims);
    }
}

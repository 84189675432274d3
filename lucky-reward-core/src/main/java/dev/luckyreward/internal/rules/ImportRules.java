package dev.luckyreward.internal.rules;

import dev.luckyreward.ConflictException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerView;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Taking a player over from another service. It never writes a payout: what was won there is paid there. */
public final class ImportRules {
    /** The old service's clock may be a little ahead. A mistaken zone or unit is further ahead than this. */
    private static final Duration MAX_AHEAD = Duration.ofMinutes(5);

    private final PlayerView view;
    private final PlayerState stored;
    private final Player player;
    private final List<LedgerEntry> entries = new ArrayList<>();

    public ImportRules(CampaignVersions versions, PlayerView view, Instant now) {
        this.view = view;
        this.stored = view.player();
        this.player = new Player(versions, stored, now);
    }

    public Outcome<Boolean> take(PlayerImport data) {
        String hash = hash(data);
        if (stored.importHash().equals(hash)) {
            return Outcome.unchanged(false);
        }
        if (!stored.importHash().isEmpty()) {
            throw new ConflictException("The player was already imported, with other data");
        }
        if (stored.cycle().cycleId() != 0) {
            throw new ConflictException("The player has already opened a chest or spun here, and cannot be imported");
        }
        player.markImported(hash);
        if (data.allowance() != null) {
            allowance(data.allowance());
        }
        add(data.keptSpins(), true);
        if (data.cycle() != null) {
            cycle(data.cycle());
        }
        Map<String, Long> dormant = null;
        if (!data.counts().isEmpty() || (data.allowance() != null && player.version.refill() != null)) {
            PlayerCounts counts = new PlayerCounts(player, view);
            entries.add(entries.remove(entries.size() - 1).with(counts.takeOver(data.counts())));
            dormant = counts.dormant;
        }
        return Outcome.writing(
                true,
                new Change(player.state(), List.of(), List.of(), List.of(), entries, List.of())
                        .withDormantCounts(dormant));
    }

    private void allowance(PlayerImport.Allowance allowance) {
        Instant receivedAt = past("receivedAt", allowance.receivedAt());
        if (player.campaign.refill().isPresent()) {
            player.setRefillingSpins(allowance.left(), receivedAt);
            return;
        }
        Cycle.Calendar calendar = player.campaign
                .day()
                .orElseThrow(
                        () -> new ConflictException("The campaign has no daily spins to import an allowance into"));
        long day = calendar.idAt(receivedAt);
        if (day == player.today()) {
            player.setAllowance(day, allowance.left());
        }
    }

    private void cycle(PlayerImport.OpenedCycle cycle) {

        Instant openedAt = past("openedAt", cycle.openedAt());
        Target target = player.campaign.target().orElse(null);
        Phase phase = target != null && cycle.myAmount() >= target.amount() ? Phase.COMPLETE : Phase.PLAYING;
        CurrentCycle opened = player.cycleOpenedAt(openedAt, cycle.cycleId() - 1);
        long cycleId = opened.cycleId();
        CurrentCycle imported = new CurrentCycle(cycleId, phase, opened.endsAt(), cycle.myAmount(), target);
        if (player.hasEnded(imported)) {
            player.enter(new CurrentCycle(cycleId, Phase.NO_CHEST, imported.endsAt(), 0, null));
            return;
        }
        player.enter(imported);
        // A complete cycle cannot be played, and its spins must not wait for the next one.
        add(player.isPlaying() ? cycle.spins() : 0, false);
    }

    private Instant past(String what, Instant instant) {
        if (instant.isAfter(player.now.plus(MAX_AHEAD)) || instant.isBefore(Instant.EPOCH)) {
            throw new ConflictException(what + " is " + instant + ", but the time is " + player.now);
        }
        return instant.isAfter(player.now) ? player.now : instant.truncatedTo(ChronoUnit.MILLIS);
    }

    private void add(long spins, boolean kept) {
        player.balance.add(spins, kept, true);
        entries.add(player.book(LedgerEntry.Kind.IMPORT, "", "", kept, spins, spins, player.balance.received(kept)));
    }

    /** The hash is stored, so its text is built here. A record's {@code toString} could change between releases. */
    private static String hash(PlayerImport data) {
        PlayerImport.OpenedCycle cycle = data.cycle();
        PlayerImport.Allowance allowance = data.allowance();
        String text = data.keptSpins() + "|"
                + (cycle == null
                        ? ""
                        : cycle.cycleId() + " " + cycle.openedAt() + " " + cycle.myAmount() + " " + cycle.spins())
                + "|" + (allowance == null ? "" : allowance.receivedAt() + " " + allowance.left());
        String counts = new TreeMap<>(data.counts())
                .entrySet().stream()
                        .map(count -> "\n" + count.getKey() + " " + count.getValue())
                        .collect(Collectors.joining());
        return StoredText.sha256(text + counts).substring(0, 16);
    }
}

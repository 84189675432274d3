package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.ErasedKeys;
import dev.luckyreward.internal.rules.Figure;
import dev.luckyreward.internal.rules.OwedPayouts;
import dev.luckyreward.internal.rules.Refunds;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces the oldest steps of each player by an opening balance, which the audit's own replay makes. Each commit takes
 * a few steps of one player, and leaves the books whole.
 */
public final class Purge {
    private static final Logger LOG = LoggerFactory.getLogger(Purge.class);

    /** Longer than any day, so that a campaign's first daily reset can still find today's wins in the records. */
    private static final Duration MIN_AGE = Duration.ofDays(2);

    /** There is always room for a whole purchase. */
    private static final int STEPS = 2 * Draws.MAX_IN_ONE_CALL;

    private static final int PLAYERS = 1_000;

    private final CampaignRuntime runtime;
    private final BookStore store;
    private final Instant before;
    private final MetVersions versions;
    private long removed;

    private Purge(CampaignRuntime runtime, Instant before) {
        this.runtime = runtime;
        this.store = runtime.repository().books();
        this.before = before;
        this.versions = new MetVersions(runtime);
    }

    public static long before(CampaignRuntime runtime, Instant instant) {
        Instant latest = runtime.checkedNow().minus(MIN_AGE);
        if (instant.isAfter(latest)) {
            throw new IllegalArgumentException("The last two days of history cannot be purged, so the instant must be "
                    + latest + " or earlier, not " + instant);
        }
        return new Purge(runtime, Reports.bound(instant)).run();
    }

    private long run() {
        String campaignId = versions.stored().known().campaignId();
        runtime.awaitLong(call -> store.markPurged(campaignId, before, call));
        long next = Long.MIN_VALUE;
        while (true) {
            long first = next;
            SortedMap<Long, Long> players =
                    runtime.awaitLong(call -> store.playersWithStepsBefore(campaignId, before, first, PLAYERS, call));
            players.forEach(this::purge);
            if (players.size() < PLAYERS || players.lastKey() == Long.MAX_VALUE) {
                return removed;
            }
            next = players.lastKey() + 1;
        }
    }

    private void purge(long uid, long purgedSequence) {
        long done = purgedSequence;
        while (true) {
            long end = done + STEPS;
            // Entries that an earlier purge left for a refund are read too, since they may have become needless.
            PlayerRows rows = PlayerRows.in(runtime, new BookStore.Range(uid, uid, 1, end));
            if (rows.opening().sequence() > done) {
                // Another purge has been here, perhaps with an earlier instant.
                done = rows.opening().sequence();
                continue;
            }
            long cut = Math.min(lastToPurge(rows, end), rows.state().sequence());
            Optional<BookStore.Purged> step = cut > done ? versions.with(() -> step(rows, cut)) : Optional.empty();
            if (step.isEmpty()) {
                return;
            }
            runtime.claimEach(ErasedKeys.marksFor(step.get().entries()));
            if (runtime.awaitLong(call -> store.purge(runtime.campaignId(), step.get(), call))) {
                removed += step.get().entries().size() + recordsUpTo(rows, cut).size();
                done = cut;
                // Had the page's end stopped it, at most one purchase would be left of the page.
                if (cut < end - Draws.MAX_IN_ONE_CALL - 1) {
                    return;
                }
            }
        }
    }

    /** Stops at a step that is too new, is missing or owes a payout, and never parts a purchase from its records. */
    private long lastToPurge(PlayerRows rows, long end) {
        PlayerExport page = rows.export();
        Set<Long> old = new HashSet<>();
        Set<Long> bought = new HashSet<>();
        page.ledger().stream().filter(entry -> entry.at().isBefore(before)).forEach(entry -> old.add(entry.sequence()));
        for (SpinRecord record : page.records()) {
            if (record.at().isBefore(before)) {
                old.add(record.sequence());
            }
            if (record.paidWith() == SpinRecord.PaidWith.BOUGHT) {
                bought.add(record.sequence());
            }
        }
        page.payouts().stream().filter(Payout::isOwed).forEach(payout -> old.remove(payout.sequence()));
        long cut = rows.opening().sequence();
        for (long step = cut + 1; step < end && old.contains(step); step++) {
            cut = bought.contains(step + 1) ? cut : step;
        }
        return cut;
    }

    /** Empty if a version has yet to be loaded, or if the steps do not pass the audit and so are evidence. */
    private Optional<BookStore.Purged> step(PlayerRows rows, long cut) {
        OpeningBalance opening = rows.opening();
        List<SpinRecord> records = recordsUpTo(rows, cut);
        List<LedgerEntry> entries = rows.export().ledger().stream()
                .filter(entry -> entry.sequence() <= cut)
                .toList();
        if (!records.stream().allMatch(record -> versions.has(record.draw().version()))) {
            return Optional.empty();
        }
        PlayerBooks books = new PlayerBooks(opening);
        CountHistory counts = new CountHistory(versions, opening);
        records.forEach(books::add);
        entries.forEach(counts::add);
        records.forEach(counts::add);
        entries.forEach(books::add);

        records.forEach(record ->
                OwedPayouts.of(runtime.campaignId(), record, Payout.State.PAID).forEach(books::add));
        Map<Long, Long> balances = new HashMap<>();
        records.forEach(record -> balances.put(record.sequence(), record.balance()));
        entries.forEach(entry -> balances.put(entry.sequence(), entry.balance()));
        if (!counts.isSound() || !books.addUpTo(balances.getOrDefault(cut, 0L))) {
            LOG.warn(
                    "The history of player {} in campaign '{}' does not add up, and is kept. Run reconcile",
                    opening.uid(),
                    runtime.campaignId());
            return Optional.empty();
        }

        Map<String, Long> drawn = drawnByPurchase(opening, records);
        List<LedgerEntry> needed = refunds(rows.state(), entries)
                .needed(entries, purchase -> drawn.getOrDefault(Long.toString(purchase.sequence()), 0L));
        List<LedgerEntry> gone = new ArrayList<>(entries);
        gone.removeAll(Set.copyOf(needed));
        gone.forEach(entry -> drawn.remove(Long.toString(entry.sequence())));

        // Figures that only a newer release knows are carried through.
        Map<String, Long> figures = new HashMap<>(opening.figures());
        books.save(figures);
        counts.save(figures);
        Figure.BOUGHT.setAll(figures, drawn);
        if (gone.stream().anyMatch(entry -> !entry.key().isEmpty() && entry.kind() != LedgerEntry.Kind.REFUND)) {
            Figure.KEYS_PURGED.set(figures, 1);
        }
        return Optional.of(new BookStore.Purged(
                opening.sequence(), new OpeningBalance(opening.uid(), cut, figures), gone, stockedWins(records)));
    }

    private static List<SpinRecord> recordsUpTo(PlayerRows rows, long cut) {
        return rows.export().records().stream()
                .filter(record -> record.sequence() <= cut)
                .toList();
    }

    /** A purchase's records follow its entry with no gap. */
    private static Map<String, Long> drawnByPurchase(OpeningBalance opening, List<SpinRecord> records) {
        Map<String, Long> drawn = Figure.BOUGHT.allIn(opening);
        long purchase = 0;
        long previous = -1;
        for (SpinRecord record : records) {
            if (record.paidWith() == SpinRecord.PaidWith.BOUGHT) {
                purchase = record.sequence() == previous + 1 ? purchase : record.sequence() - 1;
                previous = record.sequence();
                drawn.merge(Long.toString(purchase), 1L, Long::sum);
            }
        }
        return drawn;
    }

    /** The revokes matter only to a player who holds spins that a grant may have given. */
    private Refunds refunds(PlayerState player, List<LedgerEntry> entries) {
        AtomicReference<List<LedgerEntry>> revokes = new AtomicReference<>(List.of());
        if (!entries.isEmpty() && player.spins().held() > player.spins().daily()) {
            runtime.await(call -> runtime.repository()
                    .update(
                            runtime.campaignId(),
                            player.uid(),
                            view -> {
                                revokes.set(view.revokes());
                                return Optional.empty();
                            },
                            call));
        }
        return new Refunds(player.spins(), Objects.requireNonNull(revokes.get()));
    }

    /** These stay for the audit of the stock. They carry no reward, since the opening balance has that. */
    private List<BookStore.Win> stockedWins(List<SpinRecord> records) {
        List<BookStore.Win> wins = new ArrayList<>();
        for (SpinRecord record : records) {
            Draw draw = record.draw();
            if (versions.stored()
                    .version(draw.version())
                    .flatMap(draws -> draws.tableOf(draw, record.paidWith() != SpinRecord.PaidWith.CHEST))
                    .flatMap(table -> table.prize(draw.prizeId()))
                    .orElseThrow()
                    .stocked()) {
                Totals.Line.ofPrize(draw.version(), draw.drawnPrizeId(), draw.prizeId(), Reward.nothing())
                        .forEach(line -> wins.add(new BookStore.Win(record.at(), line)));
            }
        }
        return wins;
    }
}

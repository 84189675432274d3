package dev.luckyreward.internal.memory;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The data of one campaign in the in-memory repository. */
final class InMemoryTables {
    final NavigableMap<Integer, CampaignStore.NewVersion> versions = new TreeMap<>();
    final Set<Integer> withdrawn = new HashSet<>();
    final List<HistoryEntry> changes = new ArrayList<>();
    final Map<String, StockLevel> stock = new HashMap<>();
    final Set<String> claimedKeys = new HashSet<>();
    final NavigableMap<Long, History> players = new TreeMap<>();
    final NavigableMap<BookStore.Position, SpinRecord> recordsByTime =
            new TreeMap<>(Comparator.comparing(BookStore.Position::at)
                    .thenComparingLong(BookStore.Position::uid)
                    .thenComparingLong(BookStore.Position::sequence));
    final NavigableSet<Payout> pending = byDueTime();
    final NavigableSet<Payout> parked = byDueTime();
    final Map<String, Integer> unsettledClaims = new HashMap<>();
    final Map<Instant, Long> paidByHour = new HashMap<>();
    final List<BookStore.Win> erasedWins = new ArrayList<>();
    Reconciliation.Spins erasedSpins = Reconciliation.Spins.NONE;
    Instant purgedBefore = Instant.EPOCH;
    long revision;
    boolean paused;
    boolean deleted;

    /** The rows of one player. */
    static final class History {
        final NavigableMap<Long, SpinRecord> records = new TreeMap<>();
        final NavigableMap<Long, LedgerEntry> entries = new TreeMap<>();
        final Map<String, List<LedgerEntry>> entriesByKey = new HashMap<>();
        final Map<String, Payout> payouts = new LinkedHashMap<>();
        PlayerState state;
        OpeningBalance opening;
        Map<String, Long> dormantCounts = Map.of();

        History(PlayerState state) {
            this.state = state;
            this.opening = OpeningBalance.none(state.uid());
        }
    }

    /** Every campaign's tables, behind one lock. */
    static final class Database {
        private final Map<String, InMemoryTables> campaigns = new HashMap<>();

        synchronized <T> CompletableFuture<T> read(String campaignId, Function<InMemoryTables, T> work) {
            InMemoryTables tables =
                    campaigns.containsKey(campaignId) ? campaigns.get(campaignId) : new InMemoryTables();
            return CompletableFuture.supplyAsync(() -> work.apply(tables), Runnable::run);
        }

        synchronized <T> CompletableFuture<T> readAll(Function<Map<String, InMemoryTables>, T> work) {
            return CompletableFuture.supplyAsync(() -> work.apply(campaigns), Runnable::run);
        }

        <T> CompletableFuture<T> write(String campaignId, Call call, Function<InMemoryTables, T> work) {
            return writeAll(call, all -> {
                InMemoryTables tables = all.containsKey(campaignId) ? all.get(campaignId) : new InMemoryTables();
                T answer = work.apply(tables);
                all.putIfAbsent(campaignId, tables);
                return answer;
            });
        }

        /** The work must throw, if at all, before it changes anything. */
        <T> CompletableFuture<T> writeAll(Call call, Function<Map<String, InMemoryTables>, T> work) {
            return readAll(all -> {
                if (!call.beginCommit()) {
                    throw new UnavailableException("Nothing was written: the caller gave up");
                }
                try {
                    return work.apply(all);
                } catch (RuntimeException e) {
                    call.rolledBack();
                    throw e;
                }
            });
        }
    }

    /** The player's rows, or empty ones that are not stored. */
    History history(long uid) {
        History history = players.get(uid);
        return history != null ? history : new History(PlayerState.blank(uid));
    }

    void apply(Change change) {
        History history = players.computeIfAbsent(change.player().uid(), uid -> new History(change.player()));
        history.state = change.player();
        history.dormantCounts = Objects.requireNonNullElse(change.dormantCounts(), history.dormantCounts);
        for (SpinRecord record : change.records()) {
            history.records.put(record.sequence(), record);
            recordsByTime.put(position(record), record);
        }
        for (LedgerEntry entry : change.entries()) {
            history.entries.put(entry.sequence(), entry);
            history.entriesByKey
                    .computeIfAbsent(entry.keyHash(), hash -> new ArrayList<>())
                    .add(entry);
        }
        for (Payout payout : change.payouts()) {
            put(payout);
            unsettledClaims.put(payout.key(), PayoutClaim.unsettledAtFirst(payout));
        }
        change.removedPayouts().forEach(this::remove);
        erasedWins.addAll(change.ownerless());
        change.stock().forEach(level -> stock.put(level.prizeId(), level));
        claimedKeys.addAll(change.claimedKeys());
    }

    private void remove(Payout payout) {
        Payout old = history(payout.uid()).payouts.remove(payout.key());
        if (old != null) {
            pending.remove(old);
            parked.remove(old);
            unsettledClaims.remove(payout.key());
        }
    }

    /** Removes it if it is paid. */
    void put(Payout payout) {
        Payout old = history(payout.uid()).payouts.put(payout.key(), payout);
        if (old != null) {
            pending.remove(old);
            parked.remove(old);
        }
        if (payout.state() == Payout.State.PAID) {
            history(payout.uid()).payouts.remove(payout.key());
            unsettledClaims.remove(payout.key());
            paidByHour.merge(BookStore.hourOf(payout), 1L, Long::sum);
        } else {
            (payout.state() == Payout.State.PENDING ? pending : parked).add(payout);
        }
    }

    static BookStore.Position position(SpinRecord record) {
        return new BookStore.Position(record.at(), record.uid(), record.sequence());
    }

    private static NavigableSet<Payout> byDueTime() {
        return new TreeSet<>(Comparator.comparing(Payout::dueAt)
                .thenComparingLong(Payout::uid)
                .thenComparingLong(Payout::sequence)
                .thenComparing(Payout::cause)
                .thenComparingInt(Payout::part));
    }
}

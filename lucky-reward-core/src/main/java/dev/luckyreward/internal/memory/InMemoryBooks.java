package dev.luckyreward.internal.memory;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Totals;
import dev.luckyreward.internal.memory.InMemoryTables.History;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports, erasure and purges in the in-memory repository. */
record InMemoryBooks(InMemoryTables.Database database) implements BookStore {

    @Override
    public CompletableFuture<List<PlayerState>> players(String campaignId, long fromUid, int limit, Call call) {
        return database.read(
                campaignId,
                tables -> tables.players.tailMap(fromUid).values().stream()
                        .limit(limit)
                        .map(history -> history.state)
                        .toList());
    }

    @Override
    public CompletableFuture<?> scan(String campaignId, Range range, Reader reader, Call call) {
        long first = range.firstSequence();
        long last = range.lastSequence();
        return database.read(campaignId, tables -> {
            for (History history : tables.players
                    .subMap(range.firstUid(), true, range.lastUid(), true)
                    .values()) {
                reader.player(history.state);
                if (!history.dormantCounts.isEmpty()) {
                    reader.dormantCounts(history.state.uid(), history.dormantCounts);
                }
                if (history.opening.sequence() > 0) {
                    reader.opening(history.opening);
                }
                history.payouts.values().stream()
                        .filter(payout -> payout.sequence() >= first && payout.sequence() <= last)
                        .forEach(reader::payout);
                history.entries.subMap(first, true, last, true).values().forEach(reader::entry);
                history.records.subMap(first, true, last, true).values().forEach(reader::record);
            }
            return reader;
        });
    }

    @Override
    public CompletableFuture<List<SpinRecord>> recordsAfter(
            String campaignId, Position after, Instant before, int limit, Call call) {
        return database.read(
                campaignId,
                tables -> tables.recordsByTime.tailMap(after, false).values().stream()
                        .limit(limit)
                        .filter(record -> record.at().isBefore(before))
                        .toList());
    }

    @Override
    public CompletableFuture<Optional<LedgerEntry>> grant(String campaignId, String keyHash, Call call) {
        return database.read(
                campaignId,
                tables -> tables.players.values().stream()
                        .flatMap(history -> history.entriesByKey.getOrDefault(keyHash, List.of()).stream())
                        .filter(entry ->
                                entry.kind() == LedgerEntry.Kind.GRANT || entry.kind() == LedgerEntry.Kind.PURCHASE)
                        .findAny());
    }

    @Override
    public CompletableFuture<List<Totals.Line>> totals(String campaignId, Instant from, Instant to, Call call) {
        return database.read(campaignId, tables -> {
            Map<Totals.Line, Totals.Line> sums = new HashMap<>();
            allWins(tables)
                    .filter(win -> !win.at().isBefore(from) && win.at().isBefore(to))
                    .map(Win::line)
                    .forEach(line -> line.addTo(sums));
            return List.copyOf(sums.values());
        });
    }

    @Override
    public CompletableFuture<List<StockLevel>> scanStock(
            String campaignId, Consumer<StockLevel> levels, Consumer<Win> wins, Call call) {
        return database.read(campaignId, tables -> {
            tables.stock.values().forEach(levels);
            allWins(tables)
                    .filter(win -> tables.stock.containsKey(win.line().prizeId()))
                    .forEach(wins);
            return List.of();
        });
    }

    @Override
    public CompletableFuture<Set<String>> campaignsOf(long uid, Call call) {
        return database.readAll(all -> all.entrySet().stream()
                .filter(campaign -> campaign.getValue().players.containsKey(uid))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet()));
    }

    @Override
    public CompletableFuture<Boolean> erase(String campaignId, Closing closing, Call call) {
        return database.write(campaignId, call, tables -> {
            History history = tables.history(closing.uid());
            if (history.state.erased()
                    || history.state.sequence() != closing.sequence()
                    || history.opening.sequence() != closing.purgedSequence()) {
                return false;
            }
            history.records.values().forEach(record -> tables.recordsByTime.remove(InMemoryTables.position(record)));
            History erased = new History(history.state.asErased());
            erased.payouts.putAll(history.payouts);
            tables.players.put(closing.uid(), erased);
            wins(history.records.values()).forEach(tables.erasedWins::add);
            tables.erasedWins.addAll(closing.purgedWins());
            tables.erasedSpins = tables.erasedSpins.plus(closing.spins());
            return true;
        });
    }

    @Override
    public CompletableFuture<Boolean> claim(String campaignId, List<String> keyHashes, Call call) {
        return database.write(
                campaignId,
                call,
                tables -> Collections.disjoint(tables.claimedKeys, keyHashes) && tables.claimedKeys.addAll(keyHashes));
    }

    @Override
    public CompletableFuture<?> markPurged(String campaignId, Instant before, Call call) {
        return database.write(
                campaignId,
                call,
                tables -> tables.purgedBefore = Collections.max(List.of(before, tables.purgedBefore)));
    }

    @Override
    public CompletableFuture<Instant> purgedBefore(String campaignId, Call call) {
        return database.read(campaignId, tables -> tables.purgedBefore);
    }

    @Override
    public CompletableFuture<SortedMap<Long, Long>> playersWithStepsBefore(
            String campaignId, Instant before, long fromUid, int limit, Call call) {
        return database.read(campaignId, tables -> {
            SortedMap<Long, Long> found = new TreeMap<>();
            tables.players.tailMap(fromUid).values().stream()
                    .filter(history -> Stream.concat(
                                    history.records.values().stream().limit(1).map(SpinRecord::at),
                                    Stream.ofNullable(history.entries.get(history.opening.sequence() + 1))
                                            .map(LedgerEntry::at))
                            .anyMatch(before::isAfter))
                    .limit(limit)
                    .forEach(history -> found.put(history.state.uid(), history.opening.sequence()));
            return found;
        });
    }

    @Override
    public CompletableFuture<Boolean> purge(String campaignId, Purged purged, Call call) {
        long last = purged.opening().sequence();
        return database.write(campaignId, call, tables -> {
            History history = tables.players.get(purged.opening().uid());
            if (history == null || history.state.erased() || history.opening.sequence() != purged.purgedSequence()) {
                return false;
            }
            history.opening = purged.opening();
            Collection<SpinRecord> records = history.records.headMap(last, true).values();
            records.forEach(record -> tables.recordsByTime.remove(InMemoryTables.position(record)));
            records.clear();
            purged.entries().stream()
                    .map(entry -> history.entries.remove(entry.sequence()))
                    .filter(Objects::nonNull)
                    .forEach(entry -> history.entriesByKey.computeIfPresent(
                            entry.keyHash(), (hash, same) -> same.remove(entry) && same.isEmpty() ? null : same));
            tables.erasedWins.addAll(purged.wins());
            return true;
        });
    }

    /** Here nothing waits for a disk, so all of it goes in one step. */
    @Override
    public CompletableFuture<Integer> deleteSome(String campaignId, int limit, Call call) {
        return database.write(campaignId, call, tables -> {
            int deleted = tables.versions.size();
            tables.players.values().removeIf(history -> history.payouts.isEmpty());
            Stream.of(tables.versions, tables.stock, tables.recordsByTime, tables.paidByHour)
                    .forEach(Map::clear);
            Stream.of(tables.withdrawn, tables.changes, tables.claimedKeys, tables.erasedWins)
                    .forEach(Collection::clear);
            tables.erasedSpins = Reconciliation.Spins.NONE;
            return deleted;
        });
    }

    @Override
    public CompletableFuture<Map<Instant, Long>> paidByHour(String campaignId, Call call) {
        return database.read(campaignId, tables -> Map.copyOf(tables.paidByHour));
    }

    @Override
    public CompletableFuture<Erased> erased(String campaignId, Call call) {
        return database.read(
                campaignId,
                tables -> new Erased(
                        tables.erasedSpins,
                        tables.erasedWins.stream().map(Win::line).toList()));
    }

    private static Stream<Win> allWins(InMemoryTables tables) {
        return Stream.concat(wins(tables.recordsByTime.values()), tables.erasedWins.stream());
    }

    private static Stream<Win> wins(Collection<SpinRecord> records) {
        return records.stream().flatMap(record -> Win.of(record).stream());
    }
}

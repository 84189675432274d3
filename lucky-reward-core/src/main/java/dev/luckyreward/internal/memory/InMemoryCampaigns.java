package dev.luckyreward.internal.memory;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Campaign versions in the in-memory repository. */
record InMemoryCampaigns(InMemoryTables.Database database, InstantSource historyClock) implements CampaignStore {
    @Override
    public CompletableFuture<Stored> read(
            String campaignId, long knownRevision, @Nullable Set<String> prizeIds, Call call) {
        return database.read(
                campaignId,
                tables -> stored(
                        campaignId,
                        tables,
                        tables.revision == knownRevision ? Map.of() : tables.versions,
                        List.copyOf(tables.stock.values())));
    }

    @Override
    public CompletableFuture<List<Stored>> readAll(Set<String> inFull, Call call) {
        return database.readAll(all -> all.entrySet().stream()
                .filter(campaign -> !campaign.getValue().versions.isEmpty())
                .map(campaign -> {
                    InMemoryTables tables = campaign.getValue();
                    int from = inFull.contains(campaign.getKey()) ? 0 : tables.versions.lastKey();
                    return stored(campaign.getKey(), tables, tables.versions.tailMap(from), List.of());
                })
                .toList());
    }

    private static Stored stored(
            String campaignId, InMemoryTables tables, Map<Integer, NewVersion> wanted, List<StockLevel> stock) {
        List<Version> versions = wanted.values().stream()
                .map(version ->
                        new Version(version.number(), version.outline(), tables.withdrawn.contains(version.number())))
                .toList();
        return new Stored(campaignId, tables.revision, versions, tables.paused, tables.deleted, stock, Instant.now());
    }

    @Override
    public CompletableFuture<?> definitions(
            Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink, Call call) {
        return database.readAll(all -> {
            versionByCampaign.forEach((campaignId, number) -> Optional.ofNullable(all.get(campaignId))
                    .map(tables -> tables.versions.get(number))
                    .ifPresent(version -> sink.accept(campaignId, version.definition())));
            return true;
        });
    }

    @Override
    public CompletableFuture<Integer> lastTagged(String campaignId, Set<String> tags, int highestVersion, Call call) {
        return database.read(
                campaignId,
                tables -> tables.versions.headMap(highestVersion, true).descendingMap().values().stream()
                        .filter(version -> !Collections.disjoint(version.tags(), tags))
                        .map(NewVersion::number)
                        .findFirst()
                        .orElse(0));
    }

    @Override
    public CompletableFuture<Boolean> publish(
            String campaignId, long revision, NewVersion version, String by, Call call) {
        return change(campaignId, revision, call, tables -> {
            tables.revision++;
            tables.versions.put(version.number(), version);
            note(tables, HistoryEntry.Kind.PUBLISHED, version.number(), by);
            version.stockedPrizeIds().forEach(id -> tables.stock.putIfAbsent(id, new StockLevel(id, 0, 0, 0)));
        });
    }

    @Override
    public CompletableFuture<Boolean> withdraw(String campaignId, long revision, int version, String by, Call call) {
        return change(campaignId, revision, call, tables -> {
            tables.revision++;
            tables.withdrawn.add(version);
            note(tables, HistoryEntry.Kind.WITHDRAWN, version, by);
        });
    }

    @Override
    public CompletableFuture<Boolean> markDeleted(String campaignId, long revision, Call call) {
        return change(campaignId, revision, call, tables -> tables.deleted = true);
    }

    private CompletableFuture<Boolean> change(
            String campaignId, long revision, Call call, Consumer<InMemoryTables> change) {
        return database.write(campaignId, call, tables -> {
            boolean unchanged = tables.revision == revision && !tables.deleted;
            if (unchanged) {
                change.accept(tables);
            }
            return unchanged;
        });
    }

    @Override
    public CompletableFuture<?> setPaused(String campaignId, boolean paused, String by, Call call) {
        return database.write(campaignId, call, tables -> {
            if (tables.paused != paused && !tables.deleted) {
                tables.paused = paused;
                note(tables, paused ? HistoryEntry.Kind.PAUSED : HistoryEntry.Kind.RESUMED, 0, by);
            }
            return true;
        });
    }

    private void note(InMemoryTables tables, HistoryEntry.Kind kind, int version, String by) {
        tables.changes.add(new HistoryEntry(kind, version, Instant.ofEpochMilli(historyClock.millis()), by));
    }

    @Override
    public CompletableFuture<List<HistoryEntry>> history(String campaignId, Call call) {
        return database.read(campaignId, tables -> List.copyOf(tables.changes));
    }

    @Override
    public CompletableFuture<Instant> time(Call call) {
        return CompletableFuture.completedFuture(Instant.now());
    }
}

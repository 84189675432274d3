package dev.luckyreward.internal.memory;

import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Campaign versions in the in-memory repository. */
record InMemoryCampaigns(InMemoryTables.Database database) implements CampaignStore {

    @Override
    public CompletableFuture<Boolean> publish(
            String campaignId,
            int version,
            Map<String, String> definition,
            Set<String> stockedPrizeIds,
            Predicate<Versions> check,
            Call call) {
        return database.write(campaignId, call, tables -> {
            if (!check.test(versions(tables, Set.of()))) {
                return false;
            }
            tables.definitions.put(version, Map.copyOf(definition));
            stockedPrizeIds.forEach(id -> tables.stock.putIfAbsent(id, new StockLevel(id, 0, 0, 0)));
            return true;
        });
    }

    @Override
    public CompletableFuture<Boolean> withdraw(String campaignId, int version, Predicate<Versions> check, Call call) {
        return database.write(
                campaignId, call, tables -> check.test(versions(tables, Set.of())) && tables.withdrawn.add(version));
    }

    @Override
    public CompletableFuture<Boolean> markDeleted(String campaignId, Predicate<Versions> check, Call call) {
        return database.write(campaignId, call, tables -> {
            boolean marks = check.test(versions(tables, Set.of()));
            tables.deleted |= marks;
            return marks;
        });
    }

    @Override
    public CompletableFuture<List<Listed>> list(Instant now, Call call) {
        return database.readAll(all -> all.entrySet().stream()
                .filter(campaign -> !campaign.getValue().definitions.isEmpty())
                .map(campaign -> listed(campaign.getKey(), campaign.getValue(), now))
                .toList());
    }

    private static Listed listed(String campaignId, InMemoryTables tables, Instant now) {
        int lowest = tables.definitions.firstKey();
        for (var version : tables.definitions.descendingMap().entrySet()) {
            if (!tables.withdrawn.contains(version.getKey())) {
                String effectiveAt = version.getValue().getOrDefault("effectiveAt", Instant.EPOCH.toString());
                if (!Instant.parse(effectiveAt).isAfter(now)) {
                    return new Listed(campaignId, version.getKey(), true, tables.paused, tables.deleted);
                }
                lowest = version.getKey();
            }
        }
        return new Listed(campaignId, lowest, false, tables.paused, tables.deleted);
    }

    @Override
    public CompletableFuture<?> definitions(
            Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink, Call call) {
        return database.readAll(all -> {
            versionByCampaign.forEach((id, version) -> Optional.ofNullable(all.get(id))
                    .map(tables -> tables.definitions.get(version))
                    .ifPresent(definition -> sink.accept(id, definition)));
            return sink;
        });
    }

    @Override
    public CompletableFuture<Instant> time(Call call) {
        return CompletableFuture.completedFuture(Instant.now());
    }

    @Override
    public CompletableFuture<Stored> read(String campaignId, Set<Integer> knownVersions, Call call) {
        return database.read(
                campaignId,
                tables -> new Stored(
                        versions(tables, knownVersions),
                        Upgrade.NONE,
                        tables.paused,
                        List.copyOf(tables.stock.values()),
                        Instant.now()));
    }

    @Override
    public CompletableFuture<?> setPaused(String campaignId, boolean paused, Call call) {
        return database.write(campaignId, call, tables -> tables.paused = paused);
    }

    private static Versions versions(InMemoryTables tables, Set<Integer> known) {
        Map<Integer, Map<String, String>> unknown = new HashMap<>(tables.definitions);
        unknown.keySet().removeAll(known);
        return new Versions(unknown, Set.copyOf(tables.withdrawn), tables.deleted);
    }
}

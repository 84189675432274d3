package dev.luckyreward.internal.memory;

import dev.luckyreward.port.Call;
import dev.luckyreward.port.TextIdStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Text ids in the in-memory repository. */
final class InMemoryTextIds implements TextIdStore {
    private final Map<String, Row> byHash = new HashMap<>();
    private final Map<Long, List<String>> hashesByUid = new HashMap<>();

    @Override
    public synchronized CompletableFuture<List<Row>> find(List<String> hashes, Call call) {
        return CompletableFuture.completedFuture(
                hashes.stream().map(byHash::get).filter(Objects::nonNull).toList());
    }

    @Override
    public synchronized CompletableFuture<List<Row>> of(List<Long> uids, Call call) {
        return find(
                uids.stream()
                        .flatMap(uid -> hashesByUid.getOrDefault(uid, List.of()).stream())
                        .toList(),
                call);
    }

    @Override
    public synchronized CompletableFuture<Boolean> isEmpty(Call call) {
        return CompletableFuture.completedFuture(byHash.isEmpty());
    }

    @Override
    public synchronized CompletableFuture<List<Row>> add(List<Row> rows, Call call) {
        for (Row row : rows) {
            if (byHash.containsKey(row.hash())) {
                setText(row.hash(), row.text());
            } else if (hashesByUid.getOrDefault(row.uid(), List.of()).size() == row.place()) {
                byHash.put(row.hash(), row);
                hashesByUid
                        .computeIfAbsent(row.uid(), uid -> new ArrayList<>(1))
                        .add(row.hash());
            }
        }
        return find(rows.stream().map(Row::hash).toList(), call);
    }

    @Override
    public synchronized CompletableFuture<?> erase(long uid, Call call) {
        hashesByUid.getOrDefault(uid, List.of()).forEach(hash -> setText(hash, ""));
        return CompletableFuture.completedFuture(true);
    }

    private void setText(String hash, String text) {
        byHash.computeIfPresent(hash, (same, row) -> new Row(hash, row.uid(), row.place(), text));
    }
}

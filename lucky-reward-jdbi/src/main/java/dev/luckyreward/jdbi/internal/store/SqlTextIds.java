package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.SharedReads;
import dev.luckyreward.jdbi.internal.session.SharedReads.Reader;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.TextIdStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Text ids in SQL. Of two commits that add the same, the second fails on a unique key and runs again. */
public record SqlTextIds(SharedReads reads, TaskQueue writes) implements TextIdStore {
    private static final HexFormat HEX = HexFormat.of();
    private static final Reader<List<String>, List<Row>> BY_HASH = reader("text_hash", Row::hash, HEX::parseHex);
    private static final Reader<List<Long>, List<Row>> BY_UID = reader("uid", Row::uid, uid -> uid);

    @Override
    public CompletableFuture<List<Row>> find(List<String> hashes, Call call) {
        return reads.read(BY_HASH, hashes, hashes.size(), call);
    }

    @Override
    public CompletableFuture<List<Row>> of(List<Long> uids, Call call) {
        return reads.read(BY_UID, uids, uids.size(), call);
    }

    @Override
    public CompletableFuture<Boolean> isEmpty(Call call) {
        return writes.query(
                call,
                session -> session.query("SELECT uid FROM lucky_reward_text_id LIMIT 1")
                        .mapTo(long.class)
                        .findOne()
                        .isEmpty());
    }

    @Override
    public CompletableFuture<List<Row>> add(List<Row> rows, Call call) {
        List<String> hashes = rows.stream().map(Row::hash).toList();
        List<Long> uids = rows.stream().map(Row::uid).toList();
        return writes.write(call, session -> {
            Map<String, Row> stored = new HashMap<>();
            BY_HASH.read(session, List.of(hashes)).apply(hashes).forEach(row -> stored.put(row.hash(), row));
            Set<Map.Entry<Long, Integer>> taken = BY_UID.read(session, List.of(uids)).apply(uids).stream()
                    .map(row -> Map.entry(row.uid(), row.place()))
                    .collect(Collectors.toSet());
            List<Row> fresh = new ArrayList<>();
            // In one order, so that two commits wait instead of deadlocking.
            for (Row row : rows.stream().sorted(Comparator.comparing(Row::hash)).toList()) {
                Row old = stored.get(row.hash());
                if (old == null && !taken.contains(Map.entry(row.uid(), row.place()))) {
                    fresh.add(row);
                    stored.put(row.hash(), row);
                } else if (old != null && old.text().isEmpty()) {
                    setText(session, row.text(), "text_hash", HEX.parseHex(row.hash()));
                    stored.put(row.hash(), new Row(row.hash(), old.uid(), old.place(), row.text()));
                }
            }
            BulkStatement.split(fresh, SqlTextIds::insert).forEach(session::update);
            return List.copyOf(stored.values());
        });
    }

    @Override
    public CompletableFuture<?> erase(long uid, Call call) {
        return writes.write(call, session -> setText(session, "", "uid", uid));
    }

    private static int setText(Session session, String text, String column, Object key) {
        return session.update(new BulkStatement(
                "UPDATE lucky_reward_text_id SET text_id = ? WHERE " + column + " = ?", List.of(text, key)));
    }

    private static BulkStatement insert(List<Row> rows) {
        return new BulkStatement(
                "INSERT INTO lucky_reward_text_id (text_hash, uid, place, text_id) VALUES (?,?,?,?)"
                        + ",(?,?,?,?)".repeat(rows.size() - 1),
                rows.stream()
                        .flatMap(row ->
                                Stream.<Object>of(HEX.parseHex(row.hash()), row.uid(), (long) row.place(), row.text()))
                        .toList());
    }

    private static <K> Reader<List<K>, List<Row>> reader(
            String column, Function<Row, K> keyOf, Function<K, Object> stored) {
        return (session, reads) -> {
            Map<K, List<Row>> found = session
                    .select(
                            reads.stream()
                                    .flatMap(List::stream)
                                    .distinct()
                                    .map(stored)
                                    .toList(),
                            keys -> new BulkStatement(
                                    "SELECT text_hash, uid, place, text_id FROM lucky_reward_text_id WHERE " + column
                                            + " IN (?" + ",?".repeat(keys.size() - 1) + ")",
                                    keys),
                            (row, context) -> new Row(
                                    HEX.formatHex(row.getBytes("text_hash")),
                                    row.getLong("uid"),
                                    row.getInt("place"),
                                    row.getString("text_id")))
                    .stream()
                    .collect(Collectors.groupingBy(keyOf));
            return keys -> keys.stream()
                    .flatMap(key -> found.getOrDefault(key, List.of()).stream())
                    .toList();
        };
    }
}

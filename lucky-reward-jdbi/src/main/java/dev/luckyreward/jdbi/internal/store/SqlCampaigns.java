package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.SettingRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Campaign versions in SQL.
 *
 * @param reads runs the reads, for which a spin may be waiting
 * @param operations runs the writes, which may wait for a lock
 * @param pauses runs only pauses and resumptions, so that an emergency stop waits for no other work
 * @param onRead is told the id of each campaign that is read, and must not block
 */
public record SqlCampaigns(TaskQueue reads, TaskQueue operations, TaskQueue pauses, Consumer<String> onRead)
        implements CampaignStore {
    private record Head(boolean paused, boolean deleted, int versions, Upgrade upgrade, Instant now) {}

    @Override
    public CompletableFuture<Boolean> publish(
            String campaignId,
            int version,
            Map<String, String> definition,
            Set<String> stockedPrizeIds,
            Predicate<Versions> check,
            Call call) {
        return operations.write(call, session -> {
            if (!lock(session, campaignId)) {
                session.update(
                                "INSERT INTO lucky_reward_campaign (campaign, is_paused, versions) VALUES (:campaign, 0, 0)")
                        .bind("campaign", campaignId)
                        .execute();
            }
            if (!check.test(versions(session, campaignId))) {
                return false;
            }
            session.update("UPDATE lucky_reward_campaign SET versions = versions + 1 WHERE campaign = :campaign")
                    .bind("campaign", campaignId)
                    .execute();
            Set<String> unstocked = new TreeSet<>(stockedPrizeIds);
            stock(session, campaignId).forEach(level -> unstocked.remove(level.prizeId()));
            session.insert(
                    StockRow.TABLE,
                    campaignId,
                    unstocked.stream()
                            .map(id -> new Revised<>(new StockLevel(id, 0, 0, 0), 0))
                            .toList());
            session.insert(
                    SettingRow.TABLE,
                    campaignId,
                    definition.entrySet().stream()
                            .map(setting -> new SettingRow(version, setting.getKey(), setting.getValue()))
                            .toList());
            return true;
        });
    }

    @Override
    public CompletableFuture<Boolean> withdraw(String campaignId, int version, Predicate<Versions> check, Call call) {
        return operations.write(call, session -> {
            boolean withdraws = lock(session, campaignId) && check.test(versions(session, campaignId));
            if (withdraws) {
                session.update(
                                "INSERT INTO lucky_reward_withdrawn_version (campaign, version) VALUES (:campaign, :version)")
                        .bind("campaign", campaignId)
                        .bind("version", version)
                        .execute();
            }
            return withdraws;
        });
    }

    @Override
    public CompletableFuture<Boolean> markDeleted(String campaignId, Predicate<Versions> check, Call call) {
        return operations.write(
                call,
                session -> lock(session, campaignId)
                        && check.test(versions(session, campaignId))
                        && session.update("UPDATE lucky_reward_campaign SET is_deleted = 1 WHERE campaign = :campaign")
                                        .bind("campaign", campaignId)
                                        .execute()
                                > 0);
    }

    @Override
    public CompletableFuture<List<Listed>> list(Instant now, Call call) {
        return reads.query(call, session -> SqlListing.list(session, now));
    }

    @Override
    public CompletableFuture<?> definitions(
            Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink, Call call) {
        return reads.snapshot(call, session -> {
            SqlListing.definitions(session, versionByCampaign, sink);
            return sink;
        });
    }

    @Override
    public CompletableFuture<Instant> time(Call call) {
        return reads.query(call, SqlCampaigns::time);
    }

    private static Instant time(Session session) {
        return session.query("SELECT " + session.dialect().now())
                .map((row, context) -> Instant.ofEpochMilli(row.getLong(1)))
                .one();
    }

    @Override
    public CompletableFuture<Stored> read(String campaignId, Set<Integer> knownVersions, Call call) {
        onRead.accept(campaignId);
        return read(campaignId, knownVersions, session -> stock(session, campaignId), call);
    }

    @Override
    public CompletableFuture<Stored> refresh(
            String campaignId, Set<Integer> knownVersions, Set<String> prizeIds, Call call) {
        onRead.accept(campaignId);
        return read(
                campaignId,
                knownVersions,
                session -> session.select(
                        List.copyOf(prizeIds), some -> session.dialect().selectStock(campaignId, some), StockRow::read),
                call);
    }

    private CompletableFuture<Stored> read(
            String campaignId, Set<Integer> knownVersions, Function<Session, List<StockLevel>> levels, Call call) {
        return reads.snapshot(call, session -> {
            List<StockLevel> stock = levels.apply(session);
            Head head = head(session, campaignId);
            // Every busy node asks a few times a second, and mostly nothing is new.
            Map<Integer, Map<String, String>> definitions = head.versions() == knownVersions.size()
                    ? Map.of()
                    : definitions(session, campaignId, knownVersions);
            Versions versions = new Versions(definitions, withdrawn(session, campaignId), head.deleted());
            return new Stored(versions, head.upgrade(), head.paused(), stock, head.now());
        });
    }

    @Override
    public CompletableFuture<?> setPaused(String campaignId, boolean paused, Call call) {
        return pauses.write(
                call,
                session -> session.update(
                                "UPDATE lucky_reward_campaign SET is_paused = :paused WHERE campaign = :campaign")
                        .bind("paused", paused ? 1 : 0)
                        .bind("campaign", campaignId)
                        .execute());
    }

    /** Locks the campaign's row. Returns false if it has none. */
    public static boolean lock(Session session, String campaignId) {
        return session.query("SELECT versions FROM lucky_reward_campaign WHERE campaign = :campaign"
                        + session.dialect().forUpdate())
                .bind("campaign", campaignId)
                .mapTo(int.class)
                .findOne()
                .isPresent();
    }

    private static Head head(Session session, String campaignId) {
        return session.query("SELECT is_paused, is_deleted, versions, upgraded_at, upgraded_version, "
                        + session.dialect().now()
                        + " AS store_time FROM lucky_reward_campaign WHERE campaign = :campaign")
                .bind("campaign", campaignId)
                .map((row, context) -> new Head(
                        row.getInt("is_paused") != 0,
                        row.getInt("is_deleted") != 0,
                        row.getInt("versions"),
                        new Upgrade(Instant.ofEpochMilli(row.getLong("upgraded_at")), row.getInt("upgraded_version")),
                        Instant.ofEpochMilli(row.getLong("store_time"))))
                .findOne()
                .orElseGet(() -> new Head(false, false, 0, Upgrade.NONE, time(session)));
    }

    private static List<StockLevel> stock(Session session, String campaignId) {
        return session.query(StockRow.TABLE.select(""))
                .bind("campaign", campaignId)
                .map(StockRow::read)
                .list();
    }

    private static Versions versions(Session session, String campaignId) {
        return new Versions(
                definitions(session, campaignId, Set.of()),
                withdrawn(session, campaignId),
                head(session, campaignId).deleted());
    }

    private static Set<Integer> withdrawn(Session session, String campaignId) {
        return versionsIn("lucky_reward_withdrawn_version", session, campaignId);
    }

    private static Map<Integer, Map<String, String>> definitions(
            Session session, String campaignId, Set<Integer> known) {
        Map<Integer, Map<String, String>> definitions = new HashMap<>();
        for (int version : versionsIn(SettingRow.TABLE.name(), session, campaignId)) {
            if (!known.contains(version)) {
                definitions.put(
                        version,
                        session.query(SettingRow.TABLE.select("AND version = :version"))
                                .bind("campaign", campaignId)
                                .bind("version", version)
                                .map(SettingRow::read)
                                .collectToMap(SettingRow::name, SettingRow::value));
            }
        }
        return definitions;
    }

    private static Set<Integer> versionsIn(String table, Session session, String campaignId) {
        return session.query("SELECT DISTINCT version FROM " + table + " WHERE campaign = :campaign")
                .bind("campaign", campaignId)
                .map((row, context) -> row.getInt("version"))
                .set();
    }
}

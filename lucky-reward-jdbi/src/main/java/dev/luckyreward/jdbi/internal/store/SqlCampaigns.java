package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.session.SchemaVersion;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.jdbi.internal.table.SettingRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.VersionRow;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    private static final Duration HASH_DEADLINE = Duration.ofSeconds(30);

    private record Head(String campaignId, long revision, boolean paused, boolean deleted, Instant now) {
        Head(ResultSet row) throws SQLException {
            this(
                    row.getString("campaign"),
                    row.getLong("revision"),
                    row.getInt("play_paused") != 0,
                    row.getInt("is_deleted") != 0,
                    Instant.ofEpochMilli(row.getLong("store_time")));
            SchemaVersion.require(row.getInt("needs_version"));
        }

        Stored with(List<Version> versions, List<StockLevel> stock) {
            return new Stored(campaignId, revision, versions, paused, deleted, stock, now);
        }
    }

    @Override
    public CompletableFuture<Stored> read(
            String campaignId, long knownRevision, @Nullable Set<String> prizeIds, Call call) {
        onRead.accept(campaignId);
        return reads.snapshot(call, session -> {
            List<StockLevel> stock = prizeIds == null
                    ? stock(session, campaignId)
                    : session.select(
                            List.copyOf(prizeIds),
                            some -> session.dialect().selectStock(campaignId, some),
                            StockRow::read);
            Head head = session.query(selectHeads(session, "") + " WHERE campaign = :campaign")
                    .bind("campaign", campaignId)
                    .map((row, context) -> new Head(row))
                    .findOne()
                    .orElseGet(() -> new Head(campaignId, 0, false, false, time(session)));
            // Every busy node asks a few times a second, and mostly nothing is new.
            return head.with(
                    head.revision() == knownRevision
                            ? List.of()
                            : session.query(VersionRow.TABLE.select("AND revision > :known"))
                                    .bind("campaign", campaignId)
                                    .bind("known", knownRevision)
                                    .map(VersionRow::read)
                                    .list(),
                    stock);
        });
    }

    @Override
    public CompletableFuture<List<Stored>> readAll(Set<String> inFull, Call call) {
        return operations.snapshot(call, session -> {
            Map<String, List<Version>> every = session
                    .select(List.copyOf(inFull), SqlCampaigns::selectVersions, InCampaign.reader(VersionRow::read))
                    .stream()
                    .collect(Collectors.groupingBy(
                            InCampaign::campaignId, Collectors.mapping(InCampaign::value, Collectors.toList())));
            String highestColumns = Stream.of("version", "is_withdrawn", "outline")
                    .map(column -> ", " + ofHighest(column) + " AS " + column)
                    .collect(Collectors.joining());
            return session.query(selectHeads(session, highestColumns) + " WHERE " + ofHighest("version") + " > 0")
                    .map((row, context) -> {
                        Head head = new Head(row);
                        List<Version> highest = List.of(VersionRow.read(row, context));
                        return head.with(every.getOrDefault(head.campaignId(), highest), List.of());
                    })
                    .list();
        });
    }

    @Override
    public CompletableFuture<Set<String>> ids(Call call) {
        return reads.query(
                call,
                session -> session.query(
                                "SELECT campaign FROM lucky_reward_campaign c WHERE " + ofHighest("version") + " > 0")
                        .mapTo(String.class)
                        .set());
    }

    /** A column of the highest version of campaign {@code c}. Unlike a join, this is a seek on every database. */
    private static String ofHighest(String column) {
        return "(SELECT v." + column
                + " FROM lucky_reward_version v WHERE v.campaign = c.campaign ORDER BY v.version DESC LIMIT 1)";
    }

    private static BulkStatement selectVersions(List<String> campaignIds) {
        return new BulkStatement(
                "SELECT " + VersionRow.TABLE.allColumns() + " FROM lucky_reward_version WHERE campaign IN (?"
                        + ",?".repeat(campaignIds.size() - 1) + ")",
                List.<Object>copyOf(campaignIds));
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
    public CompletableFuture<Integer> lastTagged(String campaignId, Set<String> tags, int highestVersion, Call call) {
        return operations.query(
                call,
                session -> session
                        .select(
                                List.copyOf(tags),
                                some -> {
                                    List<Object> values = new ArrayList<>(List.of(campaignId, (long) highestVersion));
                                    values.addAll(some);
                                    return new BulkStatement(
                                            "SELECT MAX(version) FROM lucky_reward_version_tag WHERE campaign = ? AND version <= ? AND tag IN ("
                                                    + String.join(",", Collections.nCopies(some.size(), "?")) + ")",
                                            values);
                                },
                                (row, context) -> row.getInt(1))
                        .stream()
                        .reduce(0, Math::max));
    }

    @Override
    public CompletableFuture<Boolean> publish(
            String campaignId, long revision, NewVersion version, String by, Call call) {
        return operations.write(call, session -> {
            if (revision == 0 && !lock(session, campaignId)) {
                insert(session, campaignId);
            }
            if (!change(session, campaignId, revision, "revision = revision + 1")) {
                return false;
            }
            int number = version.number();
            Set<String> unstocked = new TreeSet<>(version.stockedPrizeIds());
            stock(session, campaignId).forEach(level -> unstocked.remove(level.prizeId()));
            session.insert(
                    StockRow.TABLE,
                    campaignId,
                    unstocked.stream()
                            .map(id -> new Revised<>(new StockLevel(id, 0, 0, 0), 0))
                            .toList());
            session.insert(
                    VersionRow.TABLE,
                    campaignId,
                    List.of(new Revised<>(new Version(number, version.outline(), false), revision + 1)));
            session.insert(
                    VersionRow.TAGS,
                    campaignId,
                    version.tags().stream()
                            .sorted()
                            .map(tag -> Map.entry(tag, number))
                            .toList());
            session.insert(
                    SettingRow.TABLE,
                    campaignId,
                    version.definition().entrySet().stream()
                            .map(setting -> new SettingRow(number, setting.getKey(), setting.getValue()))
                            .toList());
            return note(session, campaignId, HistoryEntry.Kind.PUBLISHED, number, by);
        });
    }

    @Override
    public CompletableFuture<Boolean> withdraw(String campaignId, long revision, int version, String by, Call call) {
        return operations.write(
                call,
                session -> change(session, campaignId, revision, "revision = revision + 1")
                        && session.update("UPDATE lucky_reward_version SET is_withdrawn = 1, revision = :revision"
                                                + " WHERE campaign = :campaign AND version = :version")
                                        .bind("revision", revision + 1)
                                        .bind("campaign", campaignId)
                                        .bind("version", version)
                                        .execute()
                                > 0
                        && note(session, campaignId, HistoryEntry.Kind.WITHDRAWN, version, by));
    }

    @Override
    public CompletableFuture<Boolean> markDeleted(String campaignId, long revision, Call call) {
        return operations.write(call, session -> change(session, campaignId, revision, "is_deleted = 1"));
    }

    @Override
    public CompletableFuture<?> setPaused(String campaignId, boolean paused, String by, Call call) {
        return pauses.write(
                call,
                session -> session.update(
                                                "UPDATE lucky_reward_campaign SET play_paused = :paused"
                                                        + " WHERE campaign = :campaign AND play_paused <> :paused AND is_deleted = 0")
                                        .bind("paused", paused ? 1 : 0)
                                        .bind("campaign", campaignId)
                                        .execute()
                                > 0
                        && note(
                                session,
                                campaignId,
                                paused ? HistoryEntry.Kind.PAUSED : HistoryEntry.Kind.RESUMED,
                                0,
                                by));
    }

    /** Adds to the history. The caller has just updated the campaign's row, whose lock puts the entries in order. */
    private static boolean note(Session session, String campaignId, HistoryEntry.Kind kind, int version, String by) {
        long last = session.query("SELECT COALESCE(MAX(seq), 0) FROM lucky_reward_history WHERE campaign = :campaign")
                .bind("campaign", campaignId)
                .mapTo(long.class)
                .one();
        session.insert(
                VersionRow.HISTORY,
                campaignId,
                List.of(Map.entry(last + 1, new HistoryEntry(kind, version, time(session), by))));
        return true;
    }

    @Override
    public CompletableFuture<List<HistoryEntry>> history(String campaignId, Call call) {
        return operations.query(
                call,
                session -> session.query(VersionRow.HISTORY.select("ORDER BY seq"))
                        .bind("campaign", campaignId)
                        .map(VersionRow::readEntry)
                        .list());
    }

    @Override
    public CompletableFuture<Instant> time(Call call) {
        return reads.query(call, SqlCampaigns::time);
    }

    /**
     * Gives a hash to each version that the migration marked, since SQL cannot work one out. Only the first start after an
     * upgrade finds any. A version whose hash was removed has no mark, and stays one that {@code reconcile} reports.
     */
    public void hashMigratedVersions() {
        for (InCampaign<Version> old : operations
                .query(
                        Call.within(HASH_DEADLINE),
                        session -> session.query("SELECT " + VersionRow.TABLE.allColumns()
                                        + " FROM lucky_reward_version WHERE outline LIKE 'schema=_ hash=pending %'")
                                .map(InCampaign.reader(VersionRow::read))
                                .list())
                .join()) {
            String id = old.campaignId();
            Version version = old.value();
            operations
                    .write(Call.within(HASH_DEADLINE), session -> {
                        Map<String, String> definition = new HashMap<>();
                        SqlListing.definitions(
                                session, Map.of(id, version.number()), (same, found) -> definition.putAll(found));
                        return session.update(new BulkStatement(
                                "UPDATE lucky_reward_version SET outline = ? WHERE campaign = ? AND version = ? AND outline = ?",
                                List.of(
                                        version.outline()
                                                .replace(" hash=pending", " hash=" + CampaignStore.hash(definition)),
                                        id,
                                        (long) version.number(),
                                        version.outline())));
                    })
                    .join();
        }
    }

    /** Locks the campaign's row. Returns false if it has none. */
    public static boolean lock(Session session, String campaignId) {
        return session.query("SELECT revision FROM lucky_reward_campaign WHERE campaign = :campaign"
                        + session.dialect().forUpdate())
                .bind("campaign", campaignId)
                .mapTo(int.class)
                .findOne()
                .isPresent();
    }

    private static void insert(Session session, String campaignId) {
        session.query(
                        "SELECT campaign FROM lucky_reward_campaign WHERE campaign_no = :campaignNo AND campaign <> :campaign")
                .bindMap(InCampaign.arguments(campaignId))
                .mapTo(String.class)
                .findOne()
                .ifPresent(other -> {
                    throw new SetupException("The id '" + campaignId + "' would be stored under the same number as '"
                            + other + "'. Choose another id");
                });
        session.update(
                        "INSERT INTO lucky_reward_campaign (campaign, campaign_no, play_paused, revision) VALUES (:campaign, :campaignNo, 0, 0)")
                .bindMap(InCampaign.arguments(campaignId))
                .execute();
    }

    private static boolean change(Session session, String campaignId, long revision, String assignment) {
        return session.update("UPDATE lucky_reward_campaign SET " + assignment
                                + " WHERE campaign = :campaign AND revision = :revision AND is_deleted = 0")
                        .bind("campaign", campaignId)
                        .bind("revision", revision)
                        .execute()
                > 0;
    }

    private static String selectHeads(Session session, String moreColumns) {
        return "SELECT campaign, revision, play_paused, is_deleted, "
                + session.dialect().now() + " AS store_time, " + SchemaVersion.NEEDED + " AS needs_version"
                + moreColumns + " FROM lucky_reward_campaign c";
    }

    private static Instant time(Session session) {
        return session.query("SELECT " + session.dialect().now())
                .map((row, context) -> Instant.ofEpochMilli(row.getLong(1)))
                .one();
    }

    private static List<StockLevel> stock(Session session, String campaignId) {
        return session.query(StockRow.TABLE.select(""))
                .bind("campaign", campaignId)
                .map(StockRow::read)
                .list();
    }
}

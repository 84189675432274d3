package dev.luckyreward.jdbi;

import static dev.luckyreward.jdbi.Table.number;
import static dev.luckyreward.jdbi.Table.text;

import dev.luckyreward.SetupException;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Campaign versions in SQL. */
record SqlCampaigns(Workers workers) implements CampaignStore {
    private record Head(boolean paused, int versions, Upgrade upgrade, Instant now) {}

    private record Setting(int version, String name, String value) {}

    private static final Table<Setting> SETTINGS = new Table<>(
            "lucky_reward_campaign_setting",
            "campaign,version,setting",
            number("version", Setting::version),
            text("setting", Setting::name),
            text("content", Setting::value));

    @Override
    public CompletableFuture<Boolean> publish(
            String campaignId,
            int version,
            Map<String, String> definition,
            Set<String> stockedPrizeIds,
            Predicate<Versions> check,
            Call call) {
        return workers.write(call, session -> {
            if (!lock(session, campaignId)) {
                session.send(Sql.of(
                        "INSERT INTO lucky_reward_campaign (campaign, is_paused, versions) VALUES (?, 0, 0)",
                        campaignId));
            }
            if (!check.test(versions(session, campaignId))) {
                return false;
            }
            List<Setting> settings = definition.entrySet().stream()
                    .map(setting -> new Setting(version, setting.getKey(), setting.getValue()))
                    .toList();
            session.insert(SETTINGS, campaignId, settings);
            session.send(
                    Sql.of("UPDATE lucky_reward_campaign SET versions = versions + 1 WHERE campaign = ?", campaignId));
            Set<String> unstocked = new TreeSet<>(stockedPrizeIds);
            session.list(Sql.of(StockRow.TABLE.select(""), campaignId), Table.Row::text)
                    .forEach(unstocked::remove);
            session.insert(
                    StockRow.TABLE,
                    campaignId,
                    unstocked.stream().map(id -> new StockLevel(id, 0, 0, 0)).toList());
            return true;
        });
    }

    @Override
    public CompletableFuture<Boolean> withdraw(String campaignId, int version, Predicate<Versions> check, Call call) {
        return workers.write(call, session -> {
            boolean withdraws = lock(session, campaignId) && check.test(versions(session, campaignId));
            if (withdraws) {
                session.send(Sql.of(
                        "INSERT INTO lucky_reward_withdrawn_version (campaign, version) VALUES (?, ?)",
                        campaignId,
                        version));
            }
            return withdraws;
        });
    }

    @Override
    public CompletableFuture<Stored> read(String campaignId, Set<Integer> knownVersions, Call call) {
        return workers.snapshot(call, session -> {
            List<StockLevel> stock = session.list(Sql.of(StockRow.TABLE.select(""), campaignId), StockRow::read);
            String query = "SELECT is_paused, versions, upgraded_at, upgraded_version, " + session.dialect.now()
                    + " FROM lucky_reward_campaign WHERE campaign = ?";
            Head head = session
                    .list(
                            Sql.of(query, campaignId),
                            row -> new Head(
                                    row.flag(),
                                    row.integer(),
                                    new Upgrade(row.instant(), row.integer()),
                                    row.instant()))
                    .stream()
                    .findFirst()
                    .orElseThrow(() -> new SetupException("The campaign's row is missing from lucky_reward_campaign"));
            // Every busy node asks a few times a second, and mostly nothing is new.
            Map<Integer, Map<String, String>> definitions = head.versions() == knownVersions.size()
                    ? Map.of()
                    : definitions(session, campaignId, knownVersions);
            return new Stored(
                    new Versions(definitions, withdrawn(session, campaignId)),
                    head.upgrade(),
                    head.paused(),
                    stock,
                    head.now());
        });
    }

    @Override
    public CompletableFuture<?> setPaused(String campaignId, boolean paused, Call call) {
        Sql update = Sql.of(
                "UPDATE lucky_reward_campaign SET is_paused = ? WHERE campaign = ?", paused ? 1L : 0L, campaignId);
        return workers.write(call, session -> session.update(update));
    }

    /** Returns false if the campaign has no row to lock. */
    private static boolean lock(Session session, String campaignId) throws SQLException {
        String query = "SELECT is_paused FROM lucky_reward_campaign WHERE campaign = ?" + session.dialect.forUpdate();
        return !session.list(Sql.of(query, campaignId), Table.Row::flag).isEmpty();
    }

    private static Versions versions(Session session, String campaignId) throws SQLException {
        return new Versions(definitions(session, campaignId, Set.of()), withdrawn(session, campaignId));
    }

    private static Set<Integer> withdrawn(Session session, String campaignId) throws SQLException {
        String query = "SELECT version FROM lucky_reward_withdrawn_version WHERE campaign = ?";
        return Set.copyOf(session.list(Sql.of(query, campaignId), Table.Row::integer));
    }

    private static Map<Integer, Map<String, String>> definitions(Session session, String campaignId, Set<Integer> known)
            throws SQLException {
        Map<Integer, Map<String, String>> definitions = new HashMap<>();
        String versions = "SELECT DISTINCT version FROM lucky_reward_campaign_setting WHERE campaign = ?";
        for (int version : session.list(Sql.of(versions, campaignId), Table.Row::integer)) {
            if (!known.contains(version)) {
                Map<String, String> definition = new HashMap<>();
                session.list(
                                Sql.of(SETTINGS.select("AND version = ?"), campaignId, version),
                                row -> new Setting(row.integer(), row.text(), row.text()))
                        .forEach(setting -> definition.put(setting.name(), setting.value()));
                definitions.put(version, definition);
            }
        }
        return definitions;
    }
}

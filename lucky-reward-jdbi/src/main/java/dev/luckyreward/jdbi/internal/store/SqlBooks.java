package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.session.TaskQueue;
import dev.luckyreward.jdbi.internal.table.DormantRow;
import dev.luckyreward.jdbi.internal.table.ExtraRewards;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.OpeningRow;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;

/**
 * Reports in SQL.
 *
 * @param reports runs them, and erasures, which can take as long
 */
public record SqlBooks(TaskQueue reports) implements BookStore {

    private static final String TOTALS = """
            SELECT version, drawn_prize_id, prize_id, reward_kind, asset, COUNT(*) AS wins, SUM(amount) AS amount FROM (
                SELECT version, drawn_prize_id, prize_id, reward_kind, asset, amount
                FROM lucky_reward_spin_record WHERE campaign_no = :campaignNo AND spun_at >= :from AND spun_at < :to
                UNION ALL
                SELECT version, drawn_prize_id, prize_id, reward_kind, asset, amount
                FROM lucky_reward_erased_win WHERE campaign_no = :campaignNo AND won_at >= :from AND won_at < :to
            ) every_win GROUP BY version, drawn_prize_id, prize_id, reward_kind, asset""";

    private static final String EXTRA_REWARDS = """
            SELECT version, drawn_prize_id, prize_id, extra_rewards FROM lucky_reward_spin_record
            WHERE campaign_no = :campaignNo AND spun_at >= :from AND spun_at < :to AND extra_rewards <> ''
            UNION ALL
            SELECT version, drawn_prize_id, prize_id, extra_rewards FROM lucky_reward_erased_win
            WHERE campaign_no = :campaignNo AND won_at >= :from AND won_at < :to AND extra_rewards <> ''\
            """;

    private static final String ERASED_EXTRA_REWARDS =
            "SELECT version, drawn_prize_id, prize_id, extra_rewards FROM lucky_reward_erased_win WHERE campaign_no = :campaignNo AND extra_rewards <> ''";

    private static final String STOCKED_WINS = """
            SELECT spun_at AS won_at, version, drawn_prize_id, prize_id, reward_kind, asset, 1 AS wins, amount
            FROM lucky_reward_spin_record WHERE campaign_no = :campaignNo
                AND prize_id IN (<prizes>)
            UNION ALL
            SELECT won_at, version, drawn_prize_id, prize_id, reward_kind, asset, 1, amount
            FROM lucky_reward_erased_win WHERE campaign_no = :campaignNo
                AND prize_id IN (<prizes>)""";

    private static final String ERASED_TOTALS = """
            SELECT version, drawn_prize_id, prize_id, reward_kind, asset, COUNT(*) AS wins, SUM(amount) AS amount
            FROM lucky_reward_erased_win WHERE campaign_no = :campaignNo
            GROUP BY version, drawn_prize_id, prize_id, reward_kind, asset""";

    private static final String ERASED_SPINS = """
            SELECT SUM(granted) AS granted, SUM(spent) AS spent, SUM(lapsed) AS lapsed, SUM(revoked) AS revoked
            FROM lucky_reward_erased_spins WHERE campaign_no = :campaignNo""";

    private static final String WITH_STEPS_BEFORE = """
            SELECT p.uid, o.seq AS purged FROM lucky_reward_player p
            LEFT JOIN lucky_reward_opening_balance o ON o.campaign_no = :campaignNo AND o.uid = p.uid AND o.uid >= :uid
            WHERE p.campaign_no = :campaignNo AND p.uid >= :uid AND COALESCE(
                (SELECT r.spun_at FROM lucky_reward_spin_record r
                    WHERE r.campaign_no = :campaignNo AND r.uid = p.uid AND r.seq = COALESCE(o.seq, 0) + 1),
                (SELECT l.booked_at FROM lucky_reward_ledger l
                    WHERE l.campaign_no = :campaignNo AND l.uid = p.uid AND l.seq = COALESCE(o.seq, 0) + 1)) < :before
            ORDER BY p.uid LIMIT :limit""";

    @Override
    public CompletableFuture<List<PlayerState>> players(String campaignId, long fromUid, int limit, Call call) {
        return reports.query(
                call,
                session -> session.query(PlayerRow.TABLE.select("AND uid >= :uid ORDER BY uid LIMIT :limit"))
                        .bindMap(InCampaign.arguments(campaignId))
                        .bind("uid", fromUid)
                        .bind("limit", limit)
                        .map(PlayerRow::read)
                        .list());
    }

    @Override
    public CompletableFuture<?> scan(String campaignId, Range range, Reader reader, Call call) {
        return reports.snapshot(call, session -> {
            session.stream(PlayerRow.TABLE.select("AND uid BETWEEN :firstUid AND :lastUid ORDER BY uid"))
                    .bindMap(InCampaign.arguments(campaignId))
                    .bind("firstUid", range.firstUid())
                    .bind("lastUid", range.lastUid())
                    .map(PlayerRow::read)
                    .forEach(reader::player);
            session.stream(DormantRow.TABLE.select("AND uid BETWEEN :firstUid AND :lastUid"))
                    .bindMap(InCampaign.arguments(campaignId))
                    .bind("firstUid", range.firstUid())
                    .bind("lastUid", range.lastUid())
                    .map(DormantRow::read)
                    .forEach(row -> reader.dormantCounts(row.uid(), row.counts()));
            history(session, OpeningRow.TABLE, campaignId, Range.players(range.firstUid(), range.lastUid()))
                    .map(OpeningRow::read)
                    .forEach(reader::opening);
            history(session, PayoutRow.TABLE, campaignId, range)
                    .map(PayoutRow.reader(campaignId))
                    .forEach(reader::payout);
            history(session, LedgerRow.TABLE, campaignId, range)
                    .map(LedgerRow::read)
                    .forEach(reader::entry);
            history(session, RecordRow.TABLE, campaignId, range)
                    .map(RecordRow::read)
                    .forEach(reader::record);
            return reader;
        });
    }

    private static Query history(Session session, Table<?> table, String campaignId, Range range) {
        // For one player, equality lets the index seek to the sequence.
        String uids = range.firstUid() == range.lastUid() ? "uid = :firstUid" : "uid BETWEEN :firstUid AND :lastUid";
        String order = " ORDER BY " + String.join(",", table.key());
        String rest = "AND " + uids + " AND seq BETWEEN :firstSeq AND :lastSeq" + order;
        return session.stream(table.equals(PayoutRow.TABLE) ? PayoutRow.select(rest) : table.select(rest))
                .bindMap(InCampaign.arguments(campaignId))
                .bind("firstUid", range.firstUid())
                .bind("lastUid", range.lastUid())
                .bind("firstSeq", range.firstSequence())
                .bind("lastSeq", range.lastSequence());
    }

    @Override
    public CompletableFuture<List<SpinRecord>> recordsAfter(
            String campaignId, Position after, Instant before, int limit, Call call) {
        return reports.query(
                call,
                session -> session.query(RecordRow.TABLE.select(
                                "AND " + session.dialect().recordIsLater()
                                        + " AND spun_at < :before ORDER BY spun_at, uid, seq LIMIT :limit"))
                        .bindMap(InCampaign.arguments(campaignId))
                        .bind("at", after.at().toEpochMilli())
                        .bind("uid", after.uid())
                        .bind("seq", after.sequence())
                        .bind("before", before.toEpochMilli())
                        .bind("limit", limit)
                        .map(RecordRow::read)
                        .list());
    }

    @Override
    public CompletableFuture<Optional<LedgerEntry>> grant(String campaignId, String keyHash, Call call) {
        return reports.query(
                call,
                session -> session.query(
                                LedgerRow.TABLE.select("AND key_prefix = :prefix AND kind IN ('GRANT', 'PURCHASE')"))
                        .bindMap(InCampaign.arguments(campaignId))
                        .bind("prefix", LedgerRow.keyPrefix(keyHash))
                        .map(LedgerRow::read)
                        .filter(entry -> entry.keyHash().equals(keyHash))
                        .findFirst());
    }

    @Override
    public CompletableFuture<List<Totals.Line>> totals(String campaignId, Instant from, Instant to, Call call) {
        Map<String, Object> period = Map.of(
                "campaignNo", InCampaign.number(campaignId), "from", from.toEpochMilli(), "to", to.toEpochMilli());
        return reports.snapshot(call, session -> sums(session, TOTALS, EXTRA_REWARDS, period));
    }

    private static List<Totals.Line> sums(Session session, String plain, String extra, Map<String, Object> arguments) {
        Map<Totals.Line, Totals.Line> sums = new HashMap<>();
        session.query(plain).bindMap(arguments).map((row, context) -> line(row)).forEach(line -> line.addTo(sums));
        session.stream(extra)
                .bindMap(arguments)
                .map(ExtraRewards::lines)
                .forEach(lines -> lines.forEach(line -> line.addTo(sums)));
        return List.copyOf(sums.values());
    }

    @Override
    public CompletableFuture<List<StockLevel>> scanStock(
            String campaignId, Consumer<StockLevel> levels, Consumer<Win> wins, Call call) {
        return reports.snapshot(call, session -> {
            List<StockLevel> all = session.query(StockRow.TABLE.select(""))
                    .bindMap(InCampaign.arguments(campaignId))
                    .map(StockRow::read)
                    .list();
            if (all.isEmpty()) {
                return List.of();
            }
            all.forEach(levels);
            streamWins(
                    session,
                    campaignId,
                    query -> query.define(
                            "prizes", "SELECT prize_id FROM lucky_reward_stock WHERE campaign = :campaign"),
                    wins);
            return List.of();
        });
    }

    /** Streams every win of some prizes. The operator gives the query its attribute {@code prizes}, a list of their ids. */
    public static void streamWins(Session session, String campaignId, UnaryOperator<Query> prizes, Consumer<Win> wins) {
        prizes.apply(session.stream(STOCKED_WINS))
                .bindMap(InCampaign.arguments(campaignId))
                .map((row, context) -> new Win(Instant.ofEpochMilli(row.getLong("won_at")), line(row)))
                .forEach(wins);
    }

    @Override
    public CompletableFuture<Set<String>> campaignsOf(long uid, Call call) {
        return reports.snapshot(
                call, session -> SqlListing.campaignsWith(session, PlayerRow.TABLE, SqlListing.everyId(session), uid));
    }

    @Override
    public CompletableFuture<Boolean> erase(String campaignId, Closing closing, Call call) {
        return reports.write(call, session -> new SqlRemoval(session, campaignId, closing.uid()).erase(closing));
    }

    @Override
    public CompletableFuture<Boolean> claim(String campaignId, List<String> keyHashes, Call call) {
        List<InCampaign<byte[]>> keys = InCampaign.all(
                campaignId, keyHashes.stream().map(LedgerRow::storedHash).toList());
        return reports.write(call, session -> {
            boolean free = session.select(
                            keys,
                            some -> session.dialect().selectRows(LedgerRow.CLAIMS, "key_hash", some, ""),
                            (row, context) -> true)
                    .isEmpty();
            session.insert(LedgerRow.CLAIMS, free ? keys : List.of());
            return free;
        });
    }

    @Override
    public CompletableFuture<?> markPurged(String campaignId, Instant before, Call call) {
        return reports.write(
                call,
                session -> session.update(
                                "UPDATE lucky_reward_campaign SET purged_before = :before WHERE campaign = :campaign AND purged_before < :before")
                        .bind("campaign", campaignId)
                        .bind("before", before.toEpochMilli())
                        .execute());
    }

    @Override
    public CompletableFuture<Instant> purgedBefore(String campaignId, Call call) {
        return reports.query(
                call,
                session -> session.query("SELECT purged_before FROM lucky_reward_campaign WHERE campaign = :campaign")
                        .bind("campaign", campaignId)
                        .map((row, context) -> Instant.ofEpochMilli(row.getLong(1)))
                        .findOne()
                        .orElse(Instant.EPOCH));
    }

    @Override
    public CompletableFuture<SortedMap<Long, Long>> playersWithStepsBefore(
            String campaignId, Instant before, long fromUid, int limit, Call call) {
        return reports.query(call, session -> {
            SortedMap<Long, Long> found = new TreeMap<>();
            session.query(WITH_STEPS_BEFORE)
                    .bindMap(InCampaign.arguments(campaignId))
                    .bind("uid", fromUid)
                    .bind("before", before.toEpochMilli())
                    .bind("limit", limit)
                    .map((row, context) -> Map.entry(row.getLong("uid"), row.getLong("purged")))
                    .forEach(player -> found.put(player.getKey(), player.getValue()));
            return found;
        });
    }

    @Override
    public CompletableFuture<Boolean> purge(String campaignId, Purged purged, Call call) {
        return reports.write(
                call,
                session -> new SqlRemoval(session, campaignId, purged.opening().uid()).purge(purged));
    }

    @Override
    public CompletableFuture<Integer> deleteSome(String campaignId, int limit, Call call) {
        return reports.write(call, session -> SqlDeletion.deleteSome(session, SqlDeletion.TABLES, campaignId, limit));
    }

    @Override
    public CompletableFuture<Map<Instant, Long>> paidByHour(String campaignId, Call call) {
        return reports.query(call, session -> PaidCounts.byHour(session, campaignId));
    }

    @Override
    public CompletableFuture<Erased> erased(String campaignId, Call call) {
        return reports.snapshot(call, session -> {
            List<Totals.Line> lines =
                    sums(session, ERASED_TOTALS, ERASED_EXTRA_REWARDS, InCampaign.arguments(campaignId));
            Spins spins = session.query(ERASED_SPINS)
                    .bindMap(InCampaign.arguments(campaignId))
                    .map((row, context) -> new Spins(
                            sum(row, "granted"), sum(row, "spent"), sum(row, "lapsed"), sum(row, "revoked"), 0))
                    .one();
            return new Erased(spins, lines);
        });
    }

    private static Totals.Line line(ResultSet row) throws SQLException {
        return new Totals.Line(
                row.getInt("version"),
                row.getString("drawn_prize_id"),
                row.getString("prize_id"),
                Reward.Kind.valueOf(row.getString("reward_kind")),
                row.getString("asset"),
                row.getLong("wins"),
                sum(row, "amount"));
    }

    /** Read as text, since a driver might silently cut a sum that overflows. */
    private static long sum(ResultSet row, String column) throws SQLException {
        String digits = row.getString(column);
        return digits == null ? 0 : Long.parseLong(digits);
    }
}

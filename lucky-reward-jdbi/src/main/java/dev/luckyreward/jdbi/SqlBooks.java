package dev.luckyreward.jdbi;

import static dev.luckyreward.jdbi.Table.number;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Reports and erasure in SQL. */
record SqlBooks(Workers workers, Dialect dialect) implements BookStore {
    private static final String KEEP_WINS = """
            INSERT INTO lucky_reward_erased_win
                (campaign, won_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount)
            SELECT campaign, spun_at, version, drawn_prize_id, prize_id, reward_kind, asset, amount
            FROM lucky_reward_spin_record WHERE uid = ? AND campaign = ?
            UNION ALL
            SELECT campaign, spun_at, version, '', '', 'ASSET', target_asset, target_amount
            FROM lucky_reward_spin_record WHERE uid = ? AND campaign = ? AND target_amount > 0""";

    private static final Table<Spins> ERASED_SPINS = new Table<>(
            "lucky_reward_erased_spins",
            "id",
            number("granted", Spins::granted),
            number("spent", Spins::spent),
            number("lapsed", Spins::lapsed),
            number("revoked", Spins::revoked));

    /** One statement, so that a player who is erased meanwhile counts exactly once. */
    private static final String TOTALS = """
            SELECT version, drawn_prize_id, prize_id, reward_kind, asset, COUNT(*), SUM(amount) FROM (
                SELECT version, drawn_prize_id, prize_id, reward_kind, asset, amount
                FROM lucky_reward_spin_record WHERE campaign = ? AND spun_at >= ? AND spun_at < ?
                UNION ALL
                SELECT version, '', '', 'ASSET', target_asset, target_amount
                FROM lucky_reward_spin_record WHERE campaign = ? AND spun_at >= ? AND spun_at < ? AND target_amount > 0
                UNION ALL
                SELECT version, drawn_prize_id, prize_id, reward_kind, asset, amount
                FROM lucky_reward_erased_win WHERE campaign = ? AND won_at >= ? AND won_at < ?
            ) wins GROUP BY version, drawn_prize_id, prize_id, reward_kind, asset""";

    @Override
    public CompletableFuture<List<PlayerState>> players(String campaignId, long fromUid, int limit, Call call) {
        String query = PlayerRow.TABLE.select("AND uid >= ? ORDER BY uid LIMIT ?");
        return workers.list(call, Sql.of(query, campaignId, fromUid, limit), PlayerRow::read);
    }

    @Override
    public CompletableFuture<?> scan(String campaignId, Range range, Reader reader, Call call) {
        return workers.snapshot(call, session -> {
            String players = PlayerRow.TABLE.select("AND uid BETWEEN ? AND ? ORDER BY uid");
            session.stream(
                    Sql.of(players, campaignId, range.firstUid(), range.lastUid()), PlayerRow::read, reader::player);
            session.stream(rows(RecordRow.TABLE, campaignId, range), RecordRow::read, reader::record);
            session.stream(rows(LedgerRow.TABLE, campaignId, range), LedgerRow::read, reader::entry);
            session.stream(rows(PayoutRow.TABLE, campaignId, range), PayoutRow::read, reader::payout);
            return reader;
        });
    }

    private static Sql rows(Table<?> table, String campaignId, Range range) {
        // For one player, equality lets the index seek to the sequence.
        boolean one = range.firstUid() == range.lastUid();
        String uids = one ? "AND uid = ? AND uid = ?" : "AND uid BETWEEN ? AND ?";
        return Sql.of(
                table.select(uids + " AND seq BETWEEN ? AND ? ORDER BY " + table.key),
                campaignId,
                range.firstUid(),
                range.lastUid(),
                range.firstSequence(),
                range.lastSequence());
    }

    @Override
    public CompletableFuture<List<SpinRecord>> recordsAfter(
            String campaignId, Position after, Instant before, int limit, Call call) {
        Sql later = dialect.recordsAfter(after.at().toEpochMilli(), after.uid(), after.sequence());
        List<Object> arguments = new ArrayList<>(List.of(campaignId));
        arguments.addAll(later.arguments());
        arguments.addAll(List.of(before.toEpochMilli(), limit));
        String query =
                RecordRow.TABLE.select("AND " + later.text() + " AND spun_at < ? ORDER BY spun_at, uid, seq LIMIT ?");
        return workers.list(call, new Sql(query, arguments), RecordRow::read);
    }

    @Override
    public CompletableFuture<List<Totals.Line>> totals(String campaignId, Instant from, Instant to, Call call) {
        List<Object> arguments = new ArrayList<>();
        for (int part = 0; part < 3; part++) {
            arguments.addAll(List.of(campaignId, from.toEpochMilli(), to.toEpochMilli()));
        }
        return workers.snapshot(
                call,
                session -> session.list(
                        new Sql(TOTALS, arguments),
                        row -> new Totals.Line(
                                row.integer(),
                                row.text(),
                                row.text(),
                                Reward.Kind.valueOf(row.text()),
                                row.text(),
                                row.number(),
                                row.sum())));
    }

    @Override
    public CompletableFuture<?> scanStock(
            String campaignId, Consumer<StockLevel> levels, Consumer<Win> wins, Call call) {
        String stocked =
                ", version, drawn_prize_id, prize_id, reward_kind, asset, amount FROM %s WHERE campaign = ? AND prize_id IN (SELECT prize_id FROM lucky_reward_stock WHERE campaign = ?)";
        return workers.snapshot(call, session -> {
            session.stream(Sql.of(StockRow.TABLE.select(""), campaignId), StockRow::read, levels);
            for (String query : List.of(
                    "SELECT spun_at" + stocked.replace("%s", "lucky_reward_spin_record"),
                    "SELECT won_at" + stocked.replace("%s", "lucky_reward_erased_win"))) {
                session.stream(
                        Sql.of(query, campaignId, campaignId),
                        row -> new Win(
                                row.instant(),
                                new Totals.Line(
                                        row.integer(),
                                        row.text(),
                                        row.text(),
                                        Reward.Kind.valueOf(row.text()),
                                        row.text(),
                                        1,
                                        row.number())),
                        wins);
            }
            return wins;
        });
    }

    @Override
    public CompletableFuture<Boolean> erase(String campaignId, long uid, long sequence, Spins closingBooks, Call call) {
        return workers.write(call, session -> {
            String lock = PlayerRow.TABLE.select("AND uid = ?" + dialect.forUpdate());
            List<PlayerState> stored = session.list(Sql.of(lock, campaignId, uid), PlayerRow::read);
            if (stored.isEmpty()) {
                session.insert(PlayerRow.TABLE, campaignId, List.of(PlayerState.tombstone(uid)));
            } else if (stored.get(0).erased() || stored.get(0).sequence() != sequence) {
                return false;
            } else {
                session.overwrite(PlayerRow.TABLE, campaignId, List.of(PlayerState.tombstone(uid)));
            }
            session.send(Sql.of(KEEP_WINS, uid, campaignId, uid, campaignId));
            for (Table<?> table : List.of(RecordRow.TABLE, LedgerRow.TABLE, PayoutRow.TABLE)) {
                session.send(Sql.of("DELETE FROM " + table.name + " WHERE uid = ? AND campaign = ?", uid, campaignId));
            }

            session.insert(ERASED_SPINS, campaignId, List.of(closingBooks));
            return true;
        });
    }

    @Override
    public CompletableFuture<Erased> erased(String campaignId, Call call) {
        return workers.snapshot(call, session -> {
            String assets = "SELECT asset, SUM(amount) FROM lucky_reward_erased_win"
                    + " WHERE campaign = ? AND reward_kind = 'ASSET' GROUP BY asset";
            Map<String, Long> paid = new HashMap<>();
            session.list(Sql.of(assets, campaignId), row -> Map.entry(row.text(), row.sum()))
                    .forEach(asset -> paid.put(asset.getKey(), asset.getValue()));
            String spins = "SELECT SUM(granted), SUM(spent), SUM(lapsed), SUM(revoked)"
                    + " FROM lucky_reward_erased_spins WHERE campaign = ?";
            return session.list(
                            Sql.of(spins, campaignId),
                            row -> new Erased(new Spins(row.sum(), row.sum(), row.sum(), row.sum(), 0), paid))
                    .get(0);
        });
    }
}

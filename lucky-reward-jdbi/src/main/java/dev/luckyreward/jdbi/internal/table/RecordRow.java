package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.bytes;
import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/** How a spin record is stored. */
public final class RecordRow {
    private static final int KEY_BYTES = 16;
    private static final String PASSED_OVER = "o.";
    private static final String COUNT = "n.";

    public static final Table<SpinRecord> TABLE = new Table<>(
            "lucky_reward_spin_record",
            List.of("campaign_no", "uid", "seq"),
            List.of(
                    number("uid", SpinRecord::uid),
                    number("seq", SpinRecord::sequence),
                    text("spin_id", SpinRecord::spinId),
                    number("cycle_id", SpinRecord::cycleId),
                    text("source", SpinRecord::source),
                    instant("spun_at", SpinRecord::at),
                    text("paid_with", record -> record.paidWith().name()),
                    number("version", record -> record.draw().version()),
                    text("wheel", record -> record.draw().wheel()),
                    text("drawn_prize_id", record -> record.draw().drawnPrizeId()),
                    text("prize_id", SpinRecord::prizeId),
                    text("reward_kind", record -> record.reward().kind().name()),
                    text("asset", record -> record.reward().asset()),
                    number("amount", record -> record.reward().min()),
                    text(ExtraRewards.COLUMN, RecordRow::extraRewards),
                    text("details", RecordRow::details),
                    bytes("payout_keys", record -> HexFormat.of().parseHex(String.join("", record.payoutKeys())))));

    /** How often a player has won each prize in a period. */
    public static final String COUNT_WINS = """
            SELECT prize_id, COUNT(*) AS wins FROM lucky_reward_spin_record
            WHERE uid = :uid AND campaign_no = :campaignNo AND spun_at >= :since AND cycle_id >= :firstCycle
            GROUP BY prize_id""";

    private RecordRow() {}

    /** Reads the columns in the order of {@link #TABLE}. To find each by its name would cost more than its value does. */
    public static SpinRecord read(ResultSet row, StatementContext context) throws SQLException {
        int column = row.findColumn("uid");
        long uid = row.getLong(column++);
        long sequence = row.getLong(column++);
        String spinId = row.getString(column++);
        long cycleId = row.getLong(column++);
        String source = row.getString(column++);
        Instant at = Instant.ofEpochMilli(row.getLong(column++));
        SpinRecord.PaidWith paidWith = SpinRecord.PaidWith.valueOf(row.getString(column++));
        int version = row.getInt(column++);
        String wheel = row.getString(column++);
        String drawnPrizeId = row.getString(column++);
        String prizeId = row.getString(column++);
        Reward plain = ExtraRewards.reward(
                Reward.Kind.valueOf(row.getString(column++)), row.getString(column++), row.getLong(column++));
        Fields extra = new Fields(row.getString(column++));
        Fields details = new Fields(row.getString(column++));
        SpinRecord.Payment payment = null;
        for (Map.Entry<String, Long> paid : ExtraRewards.payments(extra).entrySet()) {
            payment = new SpinRecord.Payment(paid.getKey(), paid.getValue(), (int) details.number("q"));
        }
        return new SpinRecord(
                uid,
                sequence,
                spinId,
                cycleId,
                source,
                at,
                paidWith,
                Draw.of(
                        version,
                        wheel,
                        details.number("m"),
                        details.numbers(COUNT),
                        List.copyOf(details.numbers(PASSED_OVER).keySet()),
                        rolls(details.get("r", "")),
                        drawnPrizeId,
                        Availability.valueOf(details.get("v", "AVAILABLE")),
                        prizeId,
                        Objects.requireNonNullElse(ExtraRewards.read(extra, Payout.Cause.PRIZE), plain),
                        ExtraRewards.read(extra, Payout.Cause.MILESTONE)),
                details.number("p"),
                ExtraRewards.read(extra, Payout.Cause.TARGET),
                details.number("b"),
                details.rollover(),
                payoutKeys(row.getBytes(column)),
                details.get("k", ""),
                payment);
    }

    private static List<Long> rolls(String text) {
        List<Long> rolls = new ArrayList<>();
        for (String roll : text.split(",", -1)) {
            rolls.add(Long.valueOf(roll));
        }
        return rolls;
    }

    private static List<String> payoutKeys(byte[] bytes) {
        List<String> keys = new ArrayList<>();
        for (int start = 0; start < bytes.length; start += KEY_BYTES) {
            keys.add(HexFormat.of().formatHex(bytes, start, start + KEY_BYTES));
        }
        return keys;
    }

    /** Runs {@link #COUNT_WINS}, whose {@code :campaignNo} and {@code :uid} are already bound. */
    public static Map<String, Long> countWins(Query query, Instant since, long firstCycleId) {
        return query.bind("since", since.toEpochMilli())
                .bind("firstCycle", firstCycleId)
                .map((row, context) -> Map.entry(row.getString("prize_id"), row.getLong("wins")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /**
     * The fields: r the rolls, m the misses before the draw, "n." its other counts, "o." up to eight prizes that pity
     * passed over, v why the drawn prize was not given or was converted, p the progress and b the balance after it, k its
     * order, q the spins paid for, d and c the daily and cycle spins that lapsed just before, and a the allowance that came.
     */
    private static String details(SpinRecord record) {
        SpinRecord.Payment paid = record.payment();
        Draw draw = record.draw();
        StringJoiner rolls = new StringJoiner(",");
        draw.rolls().forEach(roll -> rolls.add(roll.toString()));
        Fields details = new Fields()
                .put("r", rolls.toString())
                .put("m", draw.misses())
                .put(
                        "v",
                        draw.availability() == Availability.AVAILABLE
                                ? ""
                                : draw.availability().name())
                .put("p", record.myAmount())
                .put("k", record.orderKey())
                .put("q", paid == null ? 0 : paid.spins())
                .put("b", record.balance())
                .put(record.rollover())
                .putAll(COUNT, draw.counts());
        draw.passedOver().forEach(prizeId -> details.put(PASSED_OVER + prizeId, 1));
        return details.text();
    }

    private static String extraRewards(SpinRecord record) {
        Fields extra = new Fields();
        ExtraRewards.put(
                extra, Payout.Cause.PRIZE, record.reward().kind() == Reward.Kind.BUNDLE ? record.reward() : null);
        ExtraRewards.put(extra, Payout.Cause.MILESTONE, record.draw().milestoneReward());
        ExtraRewards.put(extra, record.payment());
        return ExtraRewards.put(extra, Payout.Cause.TARGET, record.targetReward())
                .text();
    }
}

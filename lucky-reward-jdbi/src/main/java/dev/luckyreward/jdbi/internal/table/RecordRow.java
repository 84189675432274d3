package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/** How a spin record is stored. */
public final class RecordRow {
    private static final String PASSED_OVER = "passed.";
    private static final String COUNT = "count.";

    public static final Table<SpinRecord> TABLE = new Table<>(
            "lucky_reward_spin_record",
            List.of("campaign", "uid", "seq"),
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
                    number("misses", record -> record.draw().misses()),
                    text("draw_state", RecordRow::drawState),
                    text("rolls", RecordRow::rolls),
                    text("drawn_prize_id", record -> record.draw().drawnPrizeId()),
                    text("availability", record -> record.draw().availability().name()),
                    text("prize_id", SpinRecord::prizeId),
                    text("reward_kind", record -> record.reward().kind().name()),
                    text("asset", record -> record.reward().asset()),
                    number("amount", record -> record.reward().min()),
                    number("my_amount", SpinRecord::myAmount),
                    text("target_asset", record -> targetReward(record).asset()),
                    number("target_amount", record -> targetReward(record).min()),
                    text(
                            ExtraRewards.COLUMN,
                            record -> ExtraRewards.text(
                                    record.reward(), record.draw().milestoneReward(), record.targetReward())),
                    number("balance", SpinRecord::balance),
                    number("lapsed_daily", record -> record.rollover().lapsedDaily()),
                    number("lapsed_cycle", record -> record.rollover().lapsedCycle()),
                    number("allowance", record -> record.rollover().allowance())));

    /** How often a player has won each prize in a period. */
    public static final String COUNT_WINS = """
            SELECT prize_id, COUNT(*) AS wins FROM lucky_reward_spin_record
            WHERE uid = :uid AND campaign = :campaign AND spun_at >= :since AND cycle_id >= :firstCycle
            GROUP BY prize_id""";

    private RecordRow() {}

    public static SpinRecord read(ResultSet row, StatementContext context) throws SQLException {
        String state = row.getString("draw_state");
        String extra = row.getString(ExtraRewards.COLUMN);
        Reward bundle = ExtraRewards.read(extra, Payout.Cause.PRIZE);
        return new SpinRecord(
                row.getLong("uid"),
                row.getLong("seq"),
                row.getString("spin_id"),
                row.getLong("cycle_id"),
                row.getString("source"),
                Instant.ofEpochMilli(row.getLong("spun_at")),
                SpinRecord.PaidWith.valueOf(row.getString("paid_with")),
                Draw.of(
                        row.getInt("version"),
                        row.getString("wheel"),
                        row.getLong("misses"),
                        NamedNumbers.readMap(state, COUNT),
                        NamedNumbers.readNames(state, PASSED_OVER),
                        readRolls(row.getString("rolls")),
                        row.getString("drawn_prize_id"),
                        Availability.valueOf(row.getString("availability")),
                        row.getString("prize_id"),
                        bundle != null
                                ? bundle
                                : ExtraRewards.reward(
                                        Reward.Kind.valueOf(row.getString("reward_kind")),
                                        row.getString("asset"),
                                        row.getLong("amount")),
                        ExtraRewards.read(extra, Payout.Cause.MILESTONE)),
                row.getLong("my_amount"),
                ExtraRewards.target(row, extra),
                row.getLong("balance"),
                new Rollover(row.getLong("lapsed_daily"), row.getLong("lapsed_cycle"), row.getLong("allowance")));
    }

    /** Runs {@link #COUNT_WINS}, whose {@code :campaign} and {@code :uid} are already bound. */
    public static Map<String, Long> countWins(Query query, Instant since, long firstCycleId) {
        return query.bind("since", since.toEpochMilli())
                .bind("firstCycle", firstCycleId)
                .map((row, context) -> Map.entry(row.getString("prize_id"), row.getLong("wins")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    private static String drawState(SpinRecord record) {
        NamedNumbers state = new NamedNumbers();
        record.draw().counts().forEach((name, count) -> state.add(COUNT + name, count));
        record.draw().passedOver().forEach(prizeId -> state.add(PASSED_OVER + prizeId, 1));
        return state.text();
    }

    private static String rolls(SpinRecord record) {
        StringJoiner text = new StringJoiner(",");
        record.draw().rolls().forEach(roll -> text.add(roll.toString()));
        return text.toString();
    }

    private static List<Long> readRolls(String text) {
        String[] digits = text.split(",", -1);
        Long[] rolls = new Long[digits.length];
        Arrays.setAll(rolls, i -> Long.valueOf(digits[i]));
        return List.of(rolls);
    }

    private static Reward targetReward(SpinRecord record) {
        return Objects.requireNonNullElse(record.targetReward(), Reward.nothing());
    }
}

package dev.luckyreward.jdbi;

import static dev.luckyreward.jdbi.Table.instant;
import static dev.luckyreward.jdbi.Table.number;
import static dev.luckyreward.jdbi.Table.text;

import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.StoredDraw;
import dev.luckyreward.port.WinPeriod;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How a spin record is stored. */
final class RecordRow {
    private static final String PASSED_OVER = "passed=";

    static final Table<SpinRecord> TABLE = new Table<>(
            "lucky_reward_spin_record",
            "uid,campaign,seq",
            number("uid", SpinRecord::uid),
            number("seq", SpinRecord::sequence),
            text("spin_id", SpinRecord::spinId),
            number("cycle_id", SpinRecord::cycleId),
            text("source", SpinRecord::source),
            instant("spun_at", SpinRecord::at),
            text("paid_with", record -> record.paidWith().name()),
            number("version", record -> record.draw().version()),
            number("misses", record -> record.draw().misses()),
            text("draw_state", RecordRow::drawState),
            text("rolls", RecordRow::rolls),
            text("drawn_prize_id", record -> record.draw().drawnPrizeId()),
            text("availability", record -> record.draw().availability().name()),
            text("prize_id", SpinRecord::prizeId),
            text("reward_kind", record -> record.reward().kind().name()),
            text("asset", record -> record.reward().asset()),
            number("amount", record -> record.reward().amount()),
            number("my_amount", SpinRecord::myAmount),
            text("target_asset", record -> targetReward(record).asset()),
            number("target_amount", record -> targetReward(record).amount()),
            number("balance", SpinRecord::balance),
            number("lapsed_daily", record -> record.rollover().lapsedDaily()),
            number("lapsed_cycle", record -> record.rollover().lapsedCycle()),
            number("allowance", record -> record.rollover().allowance()));

    private RecordRow() {}

    static SpinRecord read(Table.Row row) throws SQLException {
        return new SpinRecord(
                row.number(),
                row.number(),
                row.text(),
                row.number(),
                row.text(),
                row.instant(),
                SpinRecord.PaidWith.valueOf(row.text()),
                new StoredDraw(
                        row.integer(),
                        row.number(),
                        passedOver(row.text()),
                        Arrays.stream(row.text().split(",", -1))
                                .map(Long::valueOf)
                                .toList(),
                        row.text(),
                        Availability.valueOf(row.text()),
                        row.text(),
                        StoredDraw.reward(Reward.Kind.valueOf(row.text()), row.text(), row.number())),
                row.number(),
                targetReward(row.text(), row.number()),
                row.number(),
                new Rollover(row.number(), row.number(), row.number()));
    }

    /** The query for {@link PlayerView#wins}, whose rows {@link #readWins} reads. */
    static Sql wins(String campaignId, long uid, WinPeriod period) {
        return Sql.of(
                "SELECT prize_id, COUNT(*) FROM lucky_reward_spin_record WHERE uid = ? AND campaign = ? AND spun_at >= ? AND cycle_id >= ? GROUP BY prize_id",
                uid,
                campaignId,
                period.since().toEpochMilli(),
                period.firstCycleId());
    }

    static Map.Entry<String, Long> readWins(Table.Row row) throws SQLException {
        return Map.entry(row.text(), row.number());
    }

    private static String drawState(SpinRecord record) {
        StringJoiner text = new StringJoiner("&");
        record.draw()
                .passedOver()
                .forEach(prizeId -> text.add(PASSED_OVER + URLEncoder.encode(prizeId, StandardCharsets.UTF_8)));
        return text.toString();
    }

    /** On MySQL, the column is null in a record from schema version 1. */
    private static List<String> passedOver(@Nullable String drawState) {
        return drawState == null || drawState.isEmpty()
                ? List.of()
                : Arrays.stream(drawState.split("&", -1))
                        .map(pair -> URLDecoder.decode(pair.substring(PASSED_OVER.length()), StandardCharsets.UTF_8))
                        .toList();
    }

    private static String rolls(SpinRecord record) {
        StringJoiner text = new StringJoiner(",");
        record.draw().rolls().forEach(roll -> text.add(roll.toString()));
        return text.toString();
    }

    private static Reward targetReward(SpinRecord record) {
        return Objects.requireNonNullElse(record.targetReward(), Reward.nothing());
    }

    private static @Nullable Reward targetReward(String asset, long amount) {
        return amount == 0 ? null : Reward.asset(asset, amount);
    }
}

package dev.luckyreward.upgrade;

import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that an engine says about a campaign, one fact to a line. It reads each field by name and compiles against release
 * 0.1.0 too, so the lines stay comparable when a value gains fields.
 */
final class Answers {
    /** The stored players have uids from 1 to one less than this, which nobody has. */
    static final long LAST_UID = 13;

    private final SpinEngine engine;
    private final Operator operator;
    private final List<String> lines = new ArrayList<>();
    private String subject;

    private Answers(SpinEngine engine) {
        this.engine = engine;
        this.operator = engine.operator();
        this.subject = operator.campaign().id();
    }

    static List<String> of(SpinEngine engine) {
        Answers answers = new Answers(engine);
        answers.campaign();
        String campaignId = answers.subject;
        for (long uid = 1; uid <= LAST_UID; uid++) {
            answers.subject = campaignId + " player " + uid;
            answers.player(uid);
        }
        return answers.lines;
    }

    private void campaign() {
        add("state", operator.state(), operator.campaign().version());
        operator.stock().forEach(left -> add("stock", left.prizeId(), left.won(), left.total(), left.today()));
        Reconciliation books = operator.reconcile();
        Reconciliation.Spins spins = books.spins();
        add("books", books.players(), books.discrepancies());
        add("spins", spins.granted(), spins.spent(), spins.lapsed(), spins.revoked(), spins.available());
        new TreeMap<>(books.assets())
                .forEach((name, sum) -> add("asset", name, sum.won(), sum.paid(), sum.pending(), sum.parked()));
        Instant end = OldCampaigns.NOW.plusSeconds(1);
        for (var won : operator.totals(OldCampaigns.START, end).lines()) {
            add(
                    "total",
                    won.version(),
                    won.drawnPrizeId(),
                    won.prizeId(),
                    won.kind(),
                    won.asset(),
                    won.wins(),
                    won.amount());
        }
        List<String> exported = new ArrayList<>();
        operator.exportRecords(OldCampaigns.START, end, record -> exported.add(record.uid() + "/" + record.sequence()));
        add("export", String.join(" ", exported));
        operator.unspentKeptSpins((uid, kept) -> add("unspent", uid, kept));
        PayoutBacklog backlog = operator.payoutBacklog();
        add("backlog", backlog.pending(), backlog.oldestWonAt(), backlog.parked());
        operator.parkedPayouts(100).stream()
                .sorted(Comparator.comparing(Payout::key))
                .forEach(owed -> add(
                        "parked",
                        owed.key(),
                        owed.uid(),
                        owed.asset(),
                        owed.amount(),
                        owed.attempts(),
                        owed.dueAt(),
                        owed.lastError()));
    }

    private void player(long uid) {
        try {
            status(engine.status(uid));
            odds("odds", engine.odds(uid));
            odds("chest odds", engine.chestOdds(uid));
            engine.records(uid, 1_000).forEach(this::record);
            for (var step : operator.timeline(uid, 1_000)) {
                add(
                        "timeline",
                        step.sequence(),
                        step.at(),
                        step.kind(),
                        step.spins(),
                        step.balance(),
                        step.reference(),
                        step.detail());
            }
        } catch (SpinRejectedException e) {
            add("refused", e.reason());
        }
    }

    private void status(PlayerStatus status) {
        var target = status.target();
        add(
                "cycle",
                status.cycleId(),
                status.chestOpened(),
                status.cycleComplete(),
                status.myAmount(),
                status.cycleEndsAt(),
                target == null
                        ? null
                        : target.amount() + " for " + target.reward().describe(),
                status.campaignState());
        add(
                "spins",
                status.spinAvailable(),
                status.dailySpins(),
                status.cycleSpins(),
                status.keptSpins(),
                status.waitingSpins(),
                status.nextDailyReset());
    }

    private void odds(String kind, Odds odds) {
        String chances = odds.prizes().stream()
                .map(line -> line.prize().id() + " " + line.chance() + " " + line.availability())
                .collect(Collectors.joining(", "));
        add(kind, odds.version(), odds.misses(), chances);
    }

    private void record(SpinRecord record) {
        Draw draw = record.draw();
        add(
                "record",
                record.sequence(),
                record.spinId(),
                record.cycleId(),
                record.source(),
                record.at(),
                record.paidWith(),
                won(record.reward()),
                record.myAmount(),
                won(record.targetReward()),
                record.balance(),
                record.cursor());
        add(
                "draw",
                draw.version(),
                draw.misses(),
                draw.rolls(),
                draw.drawnPrizeId(),
                draw.availability(),
                draw.prizeId());
    }

    private static String won(@Nullable Reward reward) {
        return reward == null ? "none" : (reward.kind() + " " + reward.amount() + " " + reward.asset()).strip();
    }

    private void add(String kind, @Nullable Object... values) {
        lines.add(Arrays.stream(values)
                .map(String::valueOf)
                .collect(Collectors.joining(" | ", subject + " " + kind + ": ", ""))
                .strip());
    }
}

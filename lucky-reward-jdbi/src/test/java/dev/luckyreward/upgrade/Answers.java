package dev.luckyreward.upgrade;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a node says about a release's database, one fact to a line. It reads each field of the public API by name,
 * and none that holds a name made by the library, so the lines stay comparable when values gain fields or counts are
 * stored otherwise. A kind of line never changes; a new question gets a new kind.
 */
final class Answers {
    private final SpinEngine engine;
    private final Operator operator;
    private final Instant dumpedAt;
    private final List<String> lines = new ArrayList<>();
    private String subject;

    private Answers(SpinEngine engine, Instant dumpedAt) {
        this.engine = engine;
        this.operator = engine.operator();
        this.dumpedAt = dumpedAt;
        this.subject = operator.campaign().id();
    }

    static List<String> of(LuckyReward node, Release release) {
        List<String> lines = new ArrayList<>();
        for (CampaignSummary listed : node.campaigns()) {
            lines.add(line(
                    listed.id() + " listed",
                    listed.version(),
                    listed.startsAt(),
                    listed.endsAt(),
                    listed.wheels(),
                    listed.state()));
        }
        for (Release.Stored stored : release.campaigns()) {
            Answers answers = new Answers(node.engine(stored.id()), release.dumpedAt);
            answers.campaign();
            for (long uid : stored.uids()) {
                answers.subject = stored.id() + " player " + uid;
                answers.player(uid);
            }
            lines.addAll(answers.lines);
        }
        return lines;
    }

    /** What a line answers, without its campaign and player, such as "odds". */
    static String kind(String line) {
        return line.substring(0, line.indexOf(':')).replaceFirst("\\S+ (player \\S+ )?", "");
    }

    private void campaign() {
        add("state", operator.state(), operator.campaign().version());
        for (StoredVersion stored : operator.versions()) {
            add("version", stored.campaign().version(), stored.campaign().effectiveAt(), stored.status());
        }
        operator.stock().forEach(left -> add("stock", left.prizeId(), left.won(), left.total(), left.today()));
        Reconciliation books = operator.reconcile();
        Reconciliation.Spins spins = books.spins();
        add("books", books.players(), books.discrepancies());
        add("spins", spins.granted(), spins.spent(), spins.lapsed(), spins.revoked(), spins.available());
        new TreeMap<>(books.assets())
                .forEach((name, sum) -> add("asset", name, sum.won(), sum.paid(), sum.pending(), sum.parked()));
        Instant end = dumpedAt.plusSeconds(1);
        for (var won : operator.totals(Campaigns010.START, end).lines()) {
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
        operator.exportRecords(Campaigns010.START, end, record -> exported.add(record.uid() + "/" + record.sequence()));
        add("export", String.join(" ", exported));
        add(
                "fairness",
                operator.fairness(Campaigns010.START, end).prizes().stream()
                        .map(prize -> String.format(
                                Locale.ROOT, "%s %d of %.4f", prize.prizeId(), prize.drawn(), prize.expected()))
                        .toList());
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
            counts("counts", engine.odds(uid));
            for (Wheel wheel : operator.campaign().wheels()) {
                if (wheel.stageStart().isEmpty()) {
                    Odds odds = engine.wheel(wheel.name()).odds(uid);
                    odds("odds on " + wheel.name(), odds);
                    counts("counts on " + wheel.name(), odds);
                }
            }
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
            PlayerExport export = operator.exportPlayer(uid);
            export.payouts().forEach(this::payout);
            export.ledger().forEach(this::ledger);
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
        add("stage", status.spinsMade(), status.stage());
        if (status.nextRefill() != null) {
            add("refill", status.nextRefill());
        }
    }

    private void odds(String kind, Odds odds) {
        String chances = odds.prizes().stream()
                .map(line -> line.prize().id() + " " + line.chance() + " " + line.availability())
                .collect(Collectors.joining(", "));
        add(kind, odds.version(), odds.misses(), chances);
    }

    private void counts(String kind, Odds odds) {
        Stream<String> pity = odds.pity().stream()
                .map(rule -> rule.rule() + " missed " + rule.misses() + ", certain within " + rule.guaranteedWithin()
                        + (rule.withinCall() ? " in one call" : "") + (rule.featuredNext() ? ", featured next" : ""));
        Stream<String> copies = odds.prizes().stream()
                .filter(line -> line.copiesLeft() != null)
                .map(line -> line.copiesLeft() + " " + line.prize().id());
        add(kind, Stream.concat(pity, copies).toArray());
    }

    private void payout(Payout payout) {
        add(
                "payout",
                payout.state(),
                payout.key(),
                payout.amount() + " " + payout.asset(),
                payout.sequence(),
                payout.cause(),
                payout.part(),
                payout.attempts(),
                payout.lastError());
    }

    /** Also makes the entry's call again, which must write nothing. */
    private void ledger(LedgerEntry entry) {
        add("ledger", entry.sequence(), entry.kind(), entry.key(), entry.reason(), entry.requested(), repeat(entry));
    }

    private String repeat(LedgerEntry entry) {
        long uid = entry.uid();
        return switch (entry.kind()) {
            case GRANT, CAPPED ->
                engine.grant(uid, new Grant(entry.key(), entry.requested(), entry.kept(), entry.reason())) + ", "
                        + refund(operator.previewRevoke(uid, entry.key()));
            case PURCHASE ->
                (entry.reason().isEmpty() ? engine : engine.wheel(entry.reason()))
                        .buyAndSpin(uid, "again", (int) entry.requested(), entry.key()).stream()
                                .map(won -> won.spinId() + " " + won(won.reward()) + " " + won.spinAvailable())
                                .collect(Collectors.joining(", "));
            case REVOKE -> refund(engine.revoke(uid, entry.key()));
            default -> "";
        };
    }

    private static String refund(Revocation revocation) {
        return "takes back " + revocation.takenBack() + ", short " + revocation.shortfall();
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
        add(
                "check",
                operator.verify(record),
                draw.wheel(),
                draw.passedOver(),
                won(draw.milestoneReward()),
                record.rollover().lapsedDaily(),
                record.rollover().lapsedCycle(),
                record.rollover().allowance());
    }

    private static String won(@Nullable Reward reward) {
        if (reward == null) {
            return "none";
        }
        return reward.kind() == Reward.Kind.BUNDLE
                ? reward.parts().stream().map(Answers::won).collect(Collectors.joining(" + "))
                : (reward.kind() + " " + reward.amount() + " " + reward.asset()).strip();
    }

    private void add(String kind, @Nullable Object... values) {
        lines.add(line(subject + " " + kind, values));
    }

    private static String line(String question, @Nullable Object... values) {
        return Arrays.stream(values)
                .map(String::valueOf)
                .collect(Collectors.joining(" | ", question + ": ", ""))
                .strip();
    }
}

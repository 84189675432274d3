package dev.luckyreward.internal.audit;

import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.books.TimelineEntry.Kind;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Figure;
import dev.luckyreward.internal.rules.Player;
import dev.luckyreward.internal.rules.PlayerCounts;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Spells a player's records, ledger entries and payouts out as lines, each with the balance after it. */
public final class Timeline {
    private final List<TimelineEntry> lines = new ArrayList<>();

    private Timeline() {}

    public static List<TimelineEntry> latest(CampaignRuntime runtime, long uid, int steps) {
        Instant now = runtime.now();
        CampaignVersions versions = runtime.recent();
        PlayerState stored = stored(runtime, uid);
        Timeline timeline = read(runtime, uid, steps, stored.sequence());
        if (stored.sequence() > 0) {
            Player player = new Player(versions, stored, now);
            player.lapseIfEnded();
            timeline.new Step(stored.sequence() + 1, player.now, "")
                    .rollover(player.balance.book(), player.balance.held(), " (not booked yet)");
        }
        return timeline.newestFirst();
    }

    public static List<TimelineEntry> before(CampaignRuntime runtime, long uid, int steps, long sequence) {
        if (sequence < 1) {
            throw new IllegalArgumentException("beforeSequence must be at least 1, not " + sequence);
        }
        long last = Math.min(sequence - 1, stored(runtime, uid).sequence());
        return read(runtime, uid, steps, last).newestFirst();
    }

    private static PlayerState stored(CampaignRuntime runtime, long uid) {
        return runtime.await(call -> runtime.repository().player(runtime.campaignId(), uid, call));
    }

    private static Timeline read(CampaignRuntime runtime, long uid, int steps, long last) {
        PlayerRows read = PlayerRows.in(runtime, new BookStore.Range(uid, uid, last - steps + 1, last));
        PlayerExport rows = read.export();
        Map<Long, List<Payout>> payouts = rows.payouts().stream().collect(Collectors.groupingBy(Payout::sequence));
        Timeline timeline = new Timeline();
        rows.records().forEach(record -> timeline.add(record, payouts.getOrDefault(record.sequence(), List.of())));
        long purged = read.opening().sequence();
        rows.ledger().stream().filter(entry -> entry.sequence() > purged).forEach(timeline::add);
        if (purged > Math.max(0, last - steps) && purged <= last) {
            timeline.new Step(purged, Instant.ofEpochMilli(Figure.AT.in(read.opening())), "")
                    .line(Kind.PURGED, 0, new PlayerBooks(read.opening()).balance(), purged + " steps were purged");
        }
        return timeline;
    }

    private List<TimelineEntry> newestFirst() {
        lines.sort(Comparator.comparingLong(TimelineEntry::sequence));
        Collections.reverse(lines);
        return List.copyOf(lines);
    }

    private void add(SpinRecord record, List<Payout> payouts) {
        Draw draw = record.draw();
        boolean chest = record.paidWith() == SpinRecord.PaidWith.CHEST;
        long spent = chest ? 0 : 1;
        long won = record.spinsWon();
        Reward milestones = draw.milestoneReward();
        SpinRecord.Payment paid = record.payment();
        String fallback = draw.prizeId().equals(draw.drawnPrizeId())
                ? (draw.availability() == Availability.CONVERTED ? ", converted" : "")
                : " instead of " + draw.drawnPrizeId() + ", " + words(draw.availability());
        String detail = words(record.paidWith()) + " spin from " + record.source()
                + (draw.wheel().isEmpty() ? "" : " on wheel " + draw.wheel()) + " won " + draw.prizeId() + " ("
                + draw.reward().describe() + ")" + fallback
                + (paid == null ? "" : ", in an order that cost " + paid.amount() + " " + paid.asset())
                + (milestones == null ? "" : ", and " + milestones.describe() + " for a milestone");
        Step step = new Step(record.sequence(), record.at(), record.spinId());
        step.rollover(record.rollover(), record.balance() - won + spent, "");
        step.line(chest ? Kind.CHEST : Kind.SPEND, -spent, record.balance() - won, detail);
        if (won > 0) {
            step.line(Kind.SPINS_WON, won, record.balance(), draw.prizeId());
        }
        for (Payout payout : payouts) {
            String owed = payout.amount() + " " + payout.asset() + " for the " + words(payout.cause()) + ", "
                    + words(payout.state());
            new Step(record.sequence(), record.at(), payout.key()).line(Kind.PAYOUT, 0, record.balance(), owed);
        }
    }

    private void add(LedgerEntry entry) {
        long change = entry.kind() == LedgerEntry.Kind.REVOKE ? -entry.spins() : entry.spins();
        String spins = entry.requested() + (entry.kept() ? " kept" : " cycle");
        String detail = switch (entry.kind()) {
            case GRANT -> spins;
            case IMPORT -> spins + PlayerCounts.describe(entry);
            case CHOICE -> "chose the featured prize";
            case SET_COUNT ->
                Figure.SET.allIn(entry).entrySet().stream()
                        .map(count -> count.getKey() + " from " + Figure.WAS.in(entry) + " to " + count.getValue())
                        .collect(Collectors.joining());
            case END_CYCLE ->
                "the cycle's end from " + Instant.ofEpochMilli(Figure.WAS.in(entry)) + " to "
                        + Instant.ofEpochMilli(
                                Math.max(Figure.ENDS_BY.in(entry), entry.at().toEpochMilli()));
            case CANCEL ->
                Figure.PAYOUT.allIn(entry).entrySet().stream()
                        .map(payout -> "payout " + payout.getKey()
                                + (payout.getValue() > 0 ? ", with its stock returned" : ""))
                        .collect(Collectors.joining());
            case PURCHASE -> entry.requested() + " bought";
            case CAPPED -> spins + ", over the cap";
            case REFUND ->
                Figure.REFUNDED.allIn(entry).entrySet().stream()
                        .map(refund -> "gave back " + refund.getValue() + " " + refund.getKey())
                        .collect(Collectors.joining());
            case REVOKE ->
                entry.requested() == 0
                        ? "nothing had been granted"
                        : "took back " + entry.spins() + " of the " + entry.requested() + " given";
        };
        Step step = new Step(entry.sequence(), entry.at(), entry.key());
        step.rollover(entry.rollover(), entry.balance() - change, "");
        step.line(
                Kind.valueOf(entry.kind().name()),
                change,
                entry.balance(),
                entry.reason().isEmpty() ? detail : detail + ": " + entry.reason());
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private final class Step {
        private final long sequence;
        private final Instant at;
        private final String reference;

        Step(long sequence, Instant at, String reference) {
            this.sequence = sequence;
            this.at = at;
            this.reference = reference;
        }

        void line(Kind kind, long spins, long balance, String detail) {
            lines.add(new TimelineEntry(sequence, at, kind, spins, balance, reference, detail));
        }

        void rollover(Rollover rollover, long balanceAfter, String note) {
            long afterLapses = balanceAfter - rollover.allowance();
            ifAny(Kind.LAPSE, -rollover.lapsedDaily(), afterLapses + rollover.lapsedCycle(), "daily spins" + note);
            ifAny(Kind.LAPSE, -rollover.lapsedCycle(), afterLapses, "cycle spins" + note);
            ifAny(Kind.ALLOWANCE, rollover.allowance(), balanceAfter, "daily spins" + note);
        }

        private void ifAny(Kind kind, long spins, long balance, String detail) {
            if (spins != 0) {
                lines.add(new TimelineEntry(sequence, at, kind, spins, balance, "", detail));
            }
        }
    }
}

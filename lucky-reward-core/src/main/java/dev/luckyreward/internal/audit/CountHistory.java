package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.Cap;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counter.Kind;
import dev.luckyreward.internal.rules.Counter.Period;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Figure;
import dev.luckyreward.internal.rules.MigratedCounts;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.internal.rules.PlayerCounts;
import dev.luckyreward.internal.rules.Prices;
import dev.luckyreward.internal.rules.RefillingSpins;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one player's counts through the records, with the code that play uses. Each record must have been drawn with
 * the counts that the records before it leave, and the player's row must hold those that the last one leaves.
 */
final class CountHistory {
    /** Records do not show these, or, for wins, show only the least and the most that the row may have. */
    private static final Set<Kind> NOT_IN_RECORDS = EnumSet.of(
            Kind.GRANTS,
            Kind.CANCELLED,
            Kind.OPEN_ORDER,
            Kind.CAPS_COUNTED,
            Kind.UNKNOWN,
            Kind.OWNED,
            Kind.WINS,
            Kind.WINS_TODAY,
            Kind.WINS_THIS_CYCLE);

    /** Schema version 2 kept these by other rules, and a record does not say which release drew it. */
    private static final Set<Kind> CHANGED_SINCE_SCHEMA_2 =
            EnumSet.of(Kind.COPIES_WON, Kind.BOX_CYCLE, Kind.REFILL, Kind.MILESTONE_PAID, Kind.MILESTONE_MOVED);

    private static final Set<Kind> WINS = EnumSet.of(Kind.WINS, Kind.WINS_TODAY, Kind.WINS_THIS_CYCLE);

    private final MetVersions versions;
    private final Counters counts;

    /** Also those under a version without the cap, which the counts of play miss until they are recounted. */
    private final Counters allWins;

    private final Set<Kind> notFollowed = EnumSet.copyOf(NOT_IN_RECORDS);
    /** The entries that set counts after the last record that was taken. */
    private final Deque<LedgerEntry> entries = new ArrayDeque<>(0);

    private long day;
    private long cycleId;
    private long highestVersion;
    private @Nullable String firstWrongCounts;
    private @Nullable String firstWrongDraw;

    CountHistory(MetVersions versions, OpeningBalance opening) {
        this.versions = versions;
        counts = Counters.of(Figure.COUNT.allIn(opening));
        allWins = Counters.of(Figure.WINS.allIn(opening));
        Stream.of(Kind.values())
                .filter(kind -> Figure.UNFOLLOWED.in(opening, new Counter(kind, "").storedName()) > 0)
                .forEach(notFollowed::add);
        day = Figure.DAY.in(opening);
        cycleId = Figure.CYCLE.in(opening);
        highestVersion = Figure.VERSION.in(opening);
    }

    void save(Map<String, Long> figures) {
        followEntriesBefore(Long.MAX_VALUE);
        Figure.COUNT.setAll(figures, counts.stored());
        Figure.WINS.setAll(figures, allWins.stored());
        Figure.UNFOLLOWED.setAll(
                figures,
                notFollowed.stream()
                        .filter(kind -> !NOT_IN_RECORDS.contains(kind))
                        .collect(Collectors.toMap(kind -> new Counter(kind, "").storedName(), kind -> 1L)));
        Figure.DAY.set(figures, day);
        Figure.CYCLE.set(figures, cycleId);
        Figure.VERSION.set(figures, highestVersion);
    }

    /** Takes the player's next ledger entry. All of them must come before the first record. */
    void add(LedgerEntry entry) {
        if (PlayerCounts.areSetBy(entry)) {
            entries.add(entry);
        }
    }

    private void followEntriesBefore(long sequence) {
        while (!entries.isEmpty() && entries.element().sequence() < sequence) {
            LedgerEntry entry = entries.remove();
            // Between cycles it is 0.
            long cycle = Figure.CYCLE.in(entry);
            passTo(entry.at(), cycle == 0 || cycle != cycleId);
            cycleId = cycle;
            Figure.COUNT.allIn(entry).forEach((name, count) -> counts.set(Counter.parse(name), count));
            Counters.of(Figure.WINS_ADDED.allIn(entry))
                    .forEach((wins, added) -> allWins.set(wins, allWins.get(wins) + added));
        }
    }

    /** Takes the player's next record. The counts are followed only up to the first that is wrong. */
    void add(SpinRecord record) {
        if (firstWrongDraw != null) {
            return;
        }
        Outline version = versions.stored().schedule().all().get(record.draw().version());
        if (version != null && version.withdrawn()) {
            firstWrongDraw =
                    "spin " + record.spinId() + " was drawn under version " + version.number() + ", which is withdrawn";
        } else if (version == null || !versions.verify(record)) {
            firstWrongDraw = "spin " + record.spinId() + " is not what its rolls draw";
        } else if (isSound()) {
            follow(record, version);
        }
    }

    boolean isSound() {
        return firstWrongDraw == null && firstWrongCounts == null;
    }

    private void follow(SpinRecord record, Outline version) {
        Draw draw = record.draw();
        boolean isSpin = record.paidWith() != PaidWith.CHEST;
        Draws draws = versions.stored().loader().apply(version);
        DrawTable table = draws.tableOf(draw, isSpin).orElseThrow();
        if (version.isMigrated()) {
            notFollowed.addAll(CHANGED_SINCE_SCHEMA_2);
        }
        if (version.hadPityByPrize()) {
            notFollowed.add(Kind.MISSES);
        }
        followEntriesBefore(record.sequence());
        passTo(record.at(), record.cycleId() != cycleId);
        cycleId = record.cycleId();
        highestVersion = Math.max(highestVersion, draw.version());

        Counters recorded = draws.countsOf(draw, table);
        if (isSpin) {
            draws.milestones(table).prepare(counts);
        }
        if (draws.counters(table, isSpin).stream().anyMatch(counter -> !agrees(counter, recorded, version))) {
            wrong(record, "was drawn with counts that the spins before it do not leave");
        }
        SpinRecord.Payment paid = record.payment();
        if (paid != null && !isPrice(paid, table.wheel())) {
            wrong(record, "was bought for " + paid.amount() + " " + paid.asset() + ", which was not its price");
        }
        long amountBefore = record.myAmount() - record.reward().amountOf(Reward.Kind.PROGRESS);
        if (isSpin
                && !notFollowed.contains(Kind.COPIES_WON)
                && table.wheel().stageStart().isPresent()
                && !draws.stage(counts, amountBefore).equals(Optional.of(table))) {
            wrong(record, "was drawn from a stage that the player had not reached");
        }
        if (record.paidWith() == PaidWith.DAILY && version.refill() != null) {
            RefillingSpins free = new RefillingSpins(versions.stored().schedule(), version, counts, record.at());
            if (free.held() == 0 && !notFollowed.contains(Kind.REFILL)) {
                wrong(record, "spent a free spin that had not come back");
            }
            free.spend();
        }
        Prize given = table.prize(draw.prizeId()).orElseThrow();
        checkWins(record, table, recorded, given);

        table.counters().forEach(counter -> counts.set(counter, recorded.get(counter)));
        draws.advance(table, isSpin, counts, given);
        if (isSpin) {
            draws.milestones(table).earn(counts);
        }
    }

    private boolean isPrice(SpinRecord.Payment paid, Wheel wheel) {
        return wheel.prices().stream().anyMatch(price -> price.asset().equals(paid.asset()))
                && Prices.charge(wheel, paid.asset(), counts, paid.spins()) == paid.amount();
    }

    private boolean agrees(Counter counter, Counters recorded, Outline version) {
        return recorded.get(counter) == counts.get(counter)
                || notFollowed.contains(counter.kind())
                // A record does not say where its call began.
                || (counter.kind() == Kind.MISSES_IN_CALL && recorded.get(counter) == 0)
                // Schema version 2 counted only the spins under a version that needed them.
                || (counter.kind() == Kind.SPINS_MADE
                        && version.isMigrated()
                        && recorded.get(counter) < counts.get(counter));
    }

    private void checkWins(SpinRecord record, DrawTable table, Counters recorded, Prize given) {
        Prize drawn = table.prize(record.draw().drawnPrizeId()).orElseThrow();
        if (record.draw().availability() == Availability.CAPPED && !Cap.anyReached(drawn, allWins)) {
            wrong(record, "was denied '" + drawn.id() + "' before its cap was reached");
        }
        // A node that still draws from a lower version cannot know of wins under a higher one that lifts the cap.
        Counters known = record.draw().version() < highestVersion ? counts : allWins;
        if (!table.unique().leavesOut(recorded, known)) {
            wrong(record, "could draw a unique prize that the player had won");
        }
        boolean converted = record.draw().availability() == Availability.CONVERTED;
        if (converted != Cap.converts(drawn, converted ? allWins : known)) {
            wrong(
                    record,
                    (converted ? "converted '" : "did not convert '") + drawn.id() + "' after "
                            + allWins.get(Cap.PER_PLAYER.counter(drawn)) + " wins");
        }
        for (Cap cap : Cap.ALL) {
            if (cap.isReached(given, known)) {
                wrong(record, "won '" + given.id() + "' past its cap of " + cap.of(given));
            }
            allWins.increment(cap.counter(given));
        }
    }

    private void passTo(Instant time, boolean cycleHasEnded) {
        long today = versions.day().map(calendar -> calendar.idAt(time)).orElse(0L);
        if (today != day) {
            day = today;
            end(Period.DAY);
        }
        if (cycleHasEnded) {
            end(Period.CYCLE);
        }
    }

    private void end(Period period) {
        counts.end(period);
        allWins.end(period);
    }

    private void wrong(SpinRecord record, String how) {
        if (firstWrongCounts == null) {
            firstWrongCounts = "spin " + record.spinId() + " " + how;
        }
    }

    List<String> problems(PlayerState state) {
        if (!isSound()) {
            return Stream.concat(Stream.ofNullable(firstWrongCounts), Stream.ofNullable(firstWrongDraw))
                    .toList();
        }
        Counters stored = MigratedCounts.of(state, versions.stored());
        boolean betweenCycles = state.cycle().phase() == PlayerState.Phase.NO_CHEST;
        followEntriesBefore(Long.MAX_VALUE);
        passTo(state.seenAt(), betweenCycles || state.cycle().cycleId() != cycleId);
        if (betweenCycles) {
            stored.end(Period.CYCLE);
        }
        List<String> problems = new ArrayList<>(0);
        Stream.concat(allWins.names().stream(), stored.names().stream().filter(count -> WINS.contains(count.kind())))
                .filter(wins -> stored.get(wins) < counts.get(wins) || stored.get(wins) > allWins.get(wins))
                .min(Comparator.comparing(Counter::storedName))
                .ifPresent(wins -> problems.add("counts " + stored.get(wins) + " wins of '" + wins.of()
                        + "' towards a cap, but the records have " + allWins.get(wins)));
        counts.end(Period.CALL);
        notFollowed.forEach(stored::clear);
        notFollowed.forEach(counts::clear);
        if (!stored.equals(counts)) {
            problems.add("has the counts " + new TreeMap<>(stored.stored()) + ", but the spins leave "
                    + new TreeMap<>(counts.stored()));
        }
        return problems;
    }
}

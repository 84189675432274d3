package dev.luckyreward.internal.audit;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.Fairness;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Adds up, for each prize, how often it was drawn and the chances that it had. */
public final class FairnessTally {
    /** How often a fair wheel may be called suspect. */
    private static final double FALSE_ALARM = 0.01;

    /** There are enough draws once a prize of this chance would be caught coming at half of it. */
    private static final double REFERENCE_CHANCE = 0.02;

    private static final int MAX_PENDING = 10_000;

    private record Table(String wheel, boolean inChest) {}

    /** Draws that had the same chances. They are counted together, so that those are worked out once. */
    private record Situation(Table name, DrawTable table, Counters counts, List<String> passedOver) {}

    private static final class Sums {
        long drawn;
        long toFallback;
        double expected;
        double variance;
    }

    private final Map<Situation, Long> pending = new LinkedHashMap<>();
    private final Map<Table, Map<String, Sums>> byTable =
            new TreeMap<>(Comparator.comparing(Table::inChest).thenComparing(Table::wheel));

    FairnessTally() {}

    public static Fairness of(CampaignRuntime runtime, Instant from, Instant to, IntPredicate versions) {
        FairnessTally tally = new FairnessTally();
        CampaignVersions known = runtime.reload().known();
        new Reports(runtime).exportRecords(from, to, record -> {
            int version = record.draw().version();
            if (versions.test(version)) {
                Draws draws = known.version(version)
                        .or(() -> runtime.reload().version(version))
                        .orElseThrow(() -> unknown(record.spinId()));
                boolean isSpin = record.paidWith() != PaidWith.CHEST;
                tally.add(
                        draws,
                        draws.tableOf(record.draw(), isSpin).orElseThrow(() -> unknown(record.spinId())),
                        record.draw(),
                        !isSpin && draws.campaign().chest().isPresent());
            }
        });
        return tally.report();
    }

    void add(Draws draws, DrawTable table, Draw draw, boolean inChest) {
        Table name = new Table(draw.wheel(), inChest);
        Counters counts = draws.countsOf(draw, table);
        counts.set(Counter.SPINS_MADE, 0);
        pending.merge(new Situation(name, table, counts, draws.passedOver(draw, table)), 1L, Long::sum);
        byTable.computeIfAbsent(name, absent -> inTableOrder(table));
        Sums sums = sums(name, draw.drawnPrizeId());
        sums.drawn++;
        sums.toFallback += draw.prizeId().equals(draw.drawnPrizeId()) ? 0 : 1;
        if (pending.size() >= MAX_PENDING) {
            addChances();
        }
    }

    Fairness report() {
        addChances();
        byTable.values().forEach(table -> table.values().removeIf(sums -> sums.drawn == 0 && sums.expected == 0));
        // The false alarms are shared out among all prizes, and between too many and too few.
        double rarity = Math.log(
                2 * Math.max(1, byTable.values().stream().mapToInt(Map::size).sum()) / FALSE_ALARM);
        List<Fairness.Line> lines = new ArrayList<>();
        long all = 0;
        long mostOnOneTable = 0;
        for (Map.Entry<Table, Map<String, Sums>> table : byTable.entrySet()) {
            long draws = table.getValue().values().stream()
                    .mapToLong(sums -> sums.drawn)
                    .sum();
            all += draws;
            mostOnOneTable = Math.max(mostOnOneTable, draws);
            table.getValue().forEach((prizeId, sums) -> {
                double margin = margin(sums.variance, rarity);
                lines.add(new Fairness.Line(
                        table.getKey().wheel(),
                        table.getKey().inChest(),
                        prizeId,
                        draws,
                        sums.drawn,
                        sums.toFallback,
                        sums.expected,
                        (long) Math.max(0, Math.ceil(sums.expected - margin)),
                        (long) Math.min((double) draws, Math.floor(sums.expected + margin)),
                        margin < sums.expected / 2));
            });
        }
        double reference = REFERENCE_CHANCE * (double) mostOnOneTable;
        boolean enough = margin(reference * (1 - REFERENCE_CHANCE), rarity) < reference / 2;
        Fairness.Verdict verdict = !lines.stream().allMatch(Fairness.Line::withinRange)
                ? Fairness.Verdict.SUSPECT
                : enough ? Fairness.Verdict.FAIR : Fairness.Verdict.TOO_FEW_DRAWS;
        return new Fairness(all, verdict, List.copyOf(lines));
    }

    private void addChances() {
        pending.forEach((situation, draws) -> situation
                .table()
                .chances(situation.counts(), situation.passedOver())
                .forEachApproximately(1, (prize, chance) -> {
                    Sums sums = sums(situation.name(), prize.id());
                    sums.expected += (double) draws * chance;
                    sums.variance += (double) draws * chance * (1 - chance);
                }));
        pending.clear();
    }

    /**
     * How far from its expected count a prize strays with a chance of at most e^-rarity, by Freedman's inequality. Unlike
     * the normal curve, that holds for rare prizes, and for chances that depend on earlier draws.
     */
    private static double margin(double variance, double rarity) {
        double low = 0;
        double high = rarity + Math.sqrt(2 * variance * rarity);
        for (int step = 0; step < 60 && variance > 0; step++) {
            double middle = (low + high) / 2;
            if ((variance + middle) * Math.log1p(middle / variance) - middle < rarity) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return variance > 0 ? high : 0;
    }

    private Sums sums(Table table, String prizeId) {
        return Objects.requireNonNull(byTable.get(table)).computeIfAbsent(prizeId, absent -> new Sums());
    }

    private static Map<String, Sums> inTableOrder(DrawTable table) {
        Map<String, Sums> sums = new LinkedHashMap<>();
        table.wheel().prizes().forEach(prize -> sums.put(prize.id(), new Sums()));
        return sums;
    }

    private static ConflictException unknown(String spinId) {
        return new ConflictException(
                "Spin " + spinId + " names a version or a wheel that is not stored; run reconcile");
    }
}

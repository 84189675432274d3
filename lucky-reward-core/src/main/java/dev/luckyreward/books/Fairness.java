package dev.luckyreward.books;

import java.util.List;

/**
 * How often each prize was drawn in a period, beside how often the chances of those very draws say it should have been.
 * Erased players are left out.
 *
 * @param draws how many chests and spins there were
 * @param verdict what the figures say, all prizes considered
 * @param prizes each prize that had a chance, by wheel
 */
public record Fairness(long draws, Verdict verdict, List<Line> prizes) {
    /** The prizes that the verdict says nothing about: each is within its range, but would be at half its rate too. */
    public List<Line> notYetJudged() {
        return prizes.stream()
                .filter(line -> line.withinRange() && !line.conclusive())
                .toList();
    }

    /** What a report says. */
    public enum Verdict {
        /** Every prize is within the range that chance explains. Rare ones may be {@linkplain Fairness#notYetJudged not yet judged}. */
        FAIR,
        /** Some prize is not. A fair wheel gets this in fewer than 1 report in 100, however many prizes it has. */
        SUSPECT,
        /** No prize is outside its range, but one of 2% that came at 1% might not be either. */
        TOO_FEW_DRAWS
    }

    /**
     * One prize of one table.
     *
     * @param wheel the wheel's name; empty for the unnamed wheel and the chest
     * @param inChest whether it is in the chest's own table
     * @param prizeId the prize
     * @param draws how many draws that table made
     * @param drawn how often the rolls picked the prize
     * @param toFallback how many of those a stock or a cap turned into its fallback
     * @param expected the sum of each draw's chance of picking it
     * @param low the fewest picks that chance explains
     * @param high the most picks that chance explains
     * @param conclusive whether there were enough draws to notice if it came half as often as it should
     */
    public record Line(
            String wheel,
            boolean inChest,
            String prizeId,
            long draws,
            long drawn,
            long toFallback,
            double expected,
            long low,
            long high,
            boolean conclusive) {
        /** Whether chance explains how often it was drawn. */
        public boolean withinRange() {
            return drawn >= low && drawn <= high;
        }
    }
}

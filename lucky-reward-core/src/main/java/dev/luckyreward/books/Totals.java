package dev.luckyreward.books;

import dev.luckyreward.campaign.Reward;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What was won and paid in a period, erased players included.
 *
 * @param lines one line for each way of winning, in order of version and prize
 * @param payments what purchases moved in the wallet, by asset
 * @param cancelled by asset, the part of what was won whose payouts have since been cancelled
 */
public record Totals(List<Line> lines, Map<String, Payments> payments, Map<String, Long> cancelled) {

    /**
     * Wins that are alike.
     *
     * @param version the version of the campaign that drew
     * @param drawnPrizeId the prize that the rolls picked; empty for the reward of a target or milestone
     * @param prizeId the prize given, which differs for a fallback; empty for such a reward
     * @param kind what the amount counts
     * @param asset the asset, or empty
     * @param wins how many there were; 0 for a part of a prize's bundle, whose wins stand on its {@code BUNDLE} line
     * @param amount their amounts together
     */
    public record Line(
            int version, String drawnPrizeId, String prizeId, Reward.Kind kind, String asset, long wins, long amount) {
        /** The lines for one win of a prize: one, and one more for each part if its reward is a bundle. */
        public static List<Line> ofPrize(int version, String drawnPrizeId, String prizeId, Reward won) {
            List<Line> lines = new ArrayList<>(
                    List.of(new Line(version, drawnPrizeId, prizeId, won.kind(), won.asset(), 1, won.min())));
            if (won.kind() == Reward.Kind.BUNDLE) {
                won.parts()
                        .forEach(part -> lines.add(
                                new Line(version, drawnPrizeId, prizeId, part.kind(), part.asset(), 0, part.amount())));
            }
            return lines;
        }

        /** The lines for one reward of a target or a milestone: one for each part. */
        public static List<Line> ofExtra(int version, Reward won) {
            return won.parts().stream()
                    .map(part -> new Line(version, "", "", part.kind(), part.asset(), 1, part.amount()))
                    .toList();
        }

        /**
         * How a store counts a payment: as a line that has an asset and wins nothing. Totals show it only among their payments.
         *
         * @param version the version that drew the order, or 0 if it was refunded
         */
        public static Line ofPayment(int version, String asset, long amount) {
            return new Line(version, "", "", Reward.Kind.NOTHING, asset, 1, amount);
        }

        private boolean isPayment() {
            return kind == Reward.Kind.NOTHING && !asset.isEmpty();
        }

        /**
         * How a store counts a cancelled payout: as a bundle that has an asset. Totals show it only as cancelled.
         *
         * @param prizeId the prize whose stock was returned, or empty
         */
        public static Line ofCancellation(int version, String prizeId, String asset, long amount) {
            return new Line(version, "", prizeId, Reward.Kind.BUNDLE, asset, 1, amount);
        }

        /** Whether {@link #ofCancellation} made it. */
        public boolean isCancellation() {
            return kind == Reward.Kind.BUNDLE && !asset.isEmpty();
        }

        /** Adds this line to the one that is like it in a map of sums, whose keys are lines with no wins and no amount. */
        public void addTo(Map<Line, Line> sums) {
            sums.merge(sized(0, 0), this, (a, b) -> sized(a.wins + b.wins, Math.addExact(a.amount, b.amount)));
        }

        private Line sized(long count, long sum) {
            return new Line(version, drawnPrizeId, prizeId, kind, asset, count, sum);
        }
    }

    /** The totals of a store's lines. */
    public static Totals of(List<Line> stored) {
        Map<String, Payments> payments = new TreeMap<>();
        stored.stream()
                .filter(Line::isPayment)
                .forEach(line -> payments.merge(
                        line.asset(),
                        new Payments(line.amount(), line.version() == 0 ? line.amount() : 0),
                        Payments::plus));
        Map<String, Long> cancelled = new TreeMap<>();
        stored.stream()
                .filter(Line::isCancellation)
                .forEach(line -> cancelled.merge(line.asset(), line.amount(), Math::addExact));
        return new Totals(
                stored.stream()
                        .filter(line -> !line.isPayment() && !line.isCancellation())
                        .toList(),
                payments,
                cancelled);
    }

    /** Sorts the lines, and copies the maps. */
    public Totals {
        payments = Map.copyOf(payments);
        cancelled = Map.copyOf(cancelled);
        lines = lines.stream()
                .sorted(Comparator.comparingInt(Line::version)
                        .thenComparing(Line::prizeId)
                        .thenComparing(Line::drawnPrizeId)
                        .thenComparing(Line::asset)
                        .thenComparing(Line::kind))
                .toList();
    }

    /** How often each prize was given. */
    public SortedMap<String, Long> winsByPrize() {
        SortedMap<String, Long> wins = new TreeMap<>();
        lines.stream()
                .filter(line -> !line.prizeId().isEmpty())
                .forEach(line -> wins.merge(line.prizeId(), line.wins(), Math::addExact));
        return wins;
    }

    /** How much of each asset was won, targets and milestones included. */
    public SortedMap<String, Long> amountByAsset() {
        SortedMap<String, Long> amounts = new TreeMap<>();
        lines.stream()
                .filter(line -> line.kind() == Reward.Kind.ASSET)
                .forEach(line -> amounts.merge(line.asset(), line.amount(), Math::addExact));
        return amounts;
    }
}

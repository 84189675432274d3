package dev.luckyreward.books;

import dev.luckyreward.campaign.Reward;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What was won in a period, erased players included.
 *
 * @param lines one line for each way of winning, in order of version and prize
 */
public record Totals(List<Line> lines) {

    /**
     * Wins that are alike.
     *
     * @param version the version of the campaign that drew
     * @param drawnPrizeId the prize that the rolls picked; empty for a target's reward
     * @param prizeId the prize given, which differs for a fallback; empty for a target's reward
     * @param kind what the amount counts
     * @param asset the asset, or empty
     * @param wins how many there were
     * @param amount their amounts together
     */
    public record Line(
            int version, String drawnPrizeId, String prizeId, Reward.Kind kind, String asset, long wins, long amount) {}

    /** Sorts the lines. */
    public Totals {
        lines = lines.stream()
                .sorted(Comparator.comparingInt(Line::version)
                        .thenComparing(Line::prizeId)
                        .thenComparing(Line::drawnPrizeId)
                        .thenComparing(Line::asset))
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

    /** How much of each asset was won, targets included. */
    public SortedMap<String, Long> amountByAsset() {
        SortedMap<String, Long> amounts = new TreeMap<>();
        lines.stream()
                .filter(line -> line.kind() == Reward.Kind.ASSET)
                .forEach(line -> amounts.merge(line.asset(), line.amount(), Math::addExact));
        return amounts;
    }
}

package dev.luckyreward.gameserver;

import static java.util.stream.Collectors.toMap;

import dev.luckyreward.books.Fairness;
import dev.luckyreward.campaign.Campaign;
import java.util.List;
import java.util.Map;

/**
 * The fairness report of one version, and beside it the first wheel's part of that report as shares.
 *
 * @param draws how many draws that wheel made
 */
record PrizeRates(int version, long draws, List<Rate> prizes, Fairness fairness) {
    /** {@code expected} is the mean of each draw's own chance of the prize. Both shares are 0 before the first draw. */
    record Rate(String prizeId, long draws, double observed, double expected) {}

    static PrizeRates of(Campaign campaign, Fairness report) {
        Map<String, Rate> rates = report.prizes().stream()
                .filter(line ->
                        !line.inChest() && line.wheel().equals(campaign.wheel().name()))
                .collect(toMap(
                        Fairness.Line::prizeId,
                        line -> new Rate(
                                line.prizeId(),
                                line.drawn(),
                                (double) line.drawn() / (double) line.draws(),
                                line.expected() / (double) line.draws())));
        return new PrizeRates(
                campaign.version(),
                rates.values().stream().mapToLong(Rate::draws).sum(),
                campaign.wheel().prizes().stream()
                        .map(prize -> rates.getOrDefault(prize.id(), new Rate(prize.id(), 0, 0, 0)))
                        .toList(),
                report);
    }
}

package dev.luckyreward.gameserver;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.luckyreward.Operator;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Prize;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * How often the current version has drawn each prize of the wheel, beside its forecast. A sold-out prize still counts
 * as drawn, since the forecast knows no limits.
 */
record PrizeRates(int version, long draws, List<Rate> prizes) {
    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    record Rate(String prizeId, long draws, double observed, double expected) {}

    static PrizeRates of(Operator operator) {
        Campaign campaign = operator.campaign();
        Forecast forecast = Forecast.of(campaign);
        List<String> wheel = campaign.wheel().prizes().stream().map(Prize::id).toList();
        Map<String, Long> drawn = operator.totals(Instant.EPOCH, END_OF_TIME).lines().stream()
                .filter(line -> line.version() == campaign.version() && wheel.contains(line.drawnPrizeId()))
                .collect(groupingBy(Totals.Line::drawnPrizeId, summingLong(Totals.Line::wins)));
        long all = drawn.values().stream().mapToLong(Long::longValue).sum();
        List<Rate> rates = wheel.stream()
                .map(id -> {
                    long draws = drawn.getOrDefault(id, 0L);
                    return new Rate(id, draws, all == 0 ? 0 : (double) draws / all, forecast.longRunRate(id));
                })
                .toList();
        return new PrizeRates(campaign.version(), all, rates);
    }
}

package dev.luckyreward.internal.audit;

import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.StockLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks each stock row against the wins that it should have counted, which are those under versions that gave it a
 * stock, and those wins against the stock.
 */
final class StockAudit {
    private final MetVersions versions;
    private final Map<Integer, Map<String, Prize>> stockedByVersion = new HashMap<>();
    private final Map<String, Tally> tallies = new TreeMap<>();
    private final Map<String, Long> held = new HashMap<>();

    private StockAudit(MetVersions versions) {
        this.versions = versions;
        for (Campaign version : versions.campaigns()) {
            Map<String, Prize> stocked = new HashMap<>();
            version.prizes().stream().filter(Prize::stocked).forEach(prize -> stocked.put(prize.id(), prize));
            stocked.keySet().forEach(prizeId -> tallies.putIfAbsent(prizeId, new Tally()));
            stockedByVersion.put(version.version(), stocked);
        }
    }

    static StockAudit of(CampaignRuntime runtime, MetVersions versions) {
        versions.reload();
        return versions.with(() -> {
            StockAudit audit = new StockAudit(versions);
            runtime.awaitLong(call ->
                            runtime.repository().books().scanStock(runtime.campaignId(), audit::add, audit::add, call))
                    .forEach(audit::hold);
            return audit;
        });
    }

    Map<String, Long> held() {
        return held;
    }

    List<Reconciliation.Discrepancy> discrepancies() {
        List<Reconciliation.Discrepancy> found = new ArrayList<>();
        tallies.forEach((prizeId, tally) -> tally.problem()
                .or(tally::oversold)
                .ifPresent(problem -> found.add(
                        new Reconciliation.Discrepancy(0, prizeId, "the stock of '" + prizeId + "' " + problem))));
        return found;
    }

    private void add(StockLevel level) {
        tallies.computeIfAbsent(level.prizeId(), prizeId -> new Tally()).level = level;
    }

    private void hold(StockLevel wins) {
        held.merge(wins.prizeId(), wins.won(), Long::sum);
        Tally tally = tallies.get(wins.prizeId());
        if (tally != null && tally.level != null) {
            tally.level = tally.level.without(wins);
        }
    }

    private void add(BookStore.Win win) {
        int version = win.line().version();
        Prize prize =
                stockedByVersion.getOrDefault(version, Map.of()).get(win.line().prizeId());
        if (versions.has(version) && prize != null && win.line().wins() > 0) {
            long day =
                    versions.stored().version(version).orElseThrow().campaign().dayAt(win.at());
            Objects.requireNonNull(tallies.get(prize.id())).count(win, prize, day);
        }
    }

    private static final class Tally {
        private final StockWins inAll = new StockWins();
        private final Map<Long, StockWins> byDay = new TreeMap<>();
        private @Nullable StockLevel level;
        private long won;
        private long lastDay;
        private long wonOnStoredDay;
        /** With no daily stock to stop it, a node whose clock lags adds its win to the later day that is stored. */
        private long maybeOnStoredDay;

        void count(BookStore.Win win, Prize prize, long day) {
            int wins = win.line().isCancellation() ? -1 : 1;
            inAll.add(win.line().version(), prize.stock(), wins);
            byDay.computeIfAbsent(day, absent -> new StockWins()).add(win.line().version(), prize.stockPerDay(), wins);
            won += wins;
            lastDay = Math.max(lastDay, day);
            if (level != null && day == level.day()) {
                wonOnStoredDay += wins;
            } else if (prize.stockPerDay() == null && wins > 0) {
                maybeOnStoredDay++;
            }
        }

        Optional<String> oversold() {
            return inAll.problem()
                    .or(() -> byDay.entrySet().stream()
                            .flatMap(day ->
                                    day
                                            .getValue()
                                            .problem()
                                            .map(problem -> problem + " on day " + day.getKey())
                                            .stream())
                            .findFirst());
        }

        Optional<String> problem() {
            if (level == null) {
                return Optional.of("has no row");
            }
            if (level.won() != won) {
                return Optional.of("counts " + level.won() + " wins, but there are " + won);
            }
            // Stock that was held and given back leaves the row on a later day, with no win on it.
            if (level.day() < lastDay || (level.day() > lastDay && level.wonThatDay() > maybeOnStoredDay)) {
                return Optional.of("has its last win on day " + level.day() + ", but it was on " + lastDay);
            }
            long excess = level.wonThatDay() - wonOnStoredDay;
            return excess >= 0 && excess <= maybeOnStoredDay
                    ? Optional.empty()
                    : Optional.of("counts " + level.wonThatDay() + " wins on day " + lastDay + ", but there are "
                            + wonOnStoredDay);
        }
    }
}

package dev.luckyreward.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Journal.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.jdbi.v3.core.mapper.RowMapper;

/** What must hold after any fault. It compares what callers were told with the rows, read in plain SQL. */
final class Invariants {
    private static final Duration DEADLINE_SLACK = Duration.ofSeconds(1);

    private record Spin(String source, long uid, long sequence, String id, String prize, String asset, long amount) {}

    private record Debt(long uid, long sequence, String asset, long amount) {}

    private record Granted(String key, long uid, long spins) {}

    private final Scenario scenario;
    private final Duration deadline;
    private final List<Attempt> calls;
    private final List<Spin> spins;
    private final List<Granted> grants;
    private final SoftAssertions softly = new SoftAssertions();

    Invariants(Scenario scenario, Duration deadline) throws IOException {
        this.scenario = scenario;
        this.deadline = deadline;
        this.calls = scenario.calls(call -> true);
        this.spins = rows(
                "SELECT source, uid, seq, spin_id, prize_id, asset, amount FROM lucky_reward_spin_record ORDER BY seq",
                (row, context) -> new Spin(
                        row.getString(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getLong(7)));
        this.grants = rows(
                "SELECT grant_key, uid, spins FROM lucky_reward_ledger",
                (row, context) -> new Granted(row.getString(1), row.getLong(2), row.getLong(3)));
    }

    void check() throws Exception {
        assertThat(spins).as("stored spins").isNotEmpty();
        eachCallStoredWhatItReported();
        nothingIsOverdrawn();
        eachPayoutWasDeliveredUnderOneKey();
        theBooksReconcile();
        noCallOutlivedItsDeadline();
        softly.assertAll();
    }

    private void eachCallStoredWhatItReported() {
        Map<String, List<Spin>> spinsBySource = spins.stream().collect(groupingBy(Spin::source));
        Map<String, List<Granted>> grantsByKey = grants.stream().collect(groupingBy(Granted::key));
        List<String> untrue = new ArrayList<>();
        for (Attempt call : calls) {
            List<Spin> spun = spinsBySource.getOrDefault(call.source(), List.of());
            List<Granted> granted = grantsByKey.getOrDefault(call.source(), List.of());
            if (!isTrue(call, spun, granted)) {
                untrue.add(call + " stored " + spun + granted);
            }
            spinsBySource.remove(call.source());
            grantsByKey.remove(call.source());
        }
        softly.assertThat(untrue)
                .as("calls that did not store what they reported")
                .isEmpty();
        softly.assertThat(spinsBySource).as("spins that no one asked for").isEmpty();
        softly.assertThat(grantsByKey).as("grants that no one asked for").isEmpty();
    }

    private static boolean isTrue(Attempt call, List<Spin> spun, List<Granted> granted) {
        boolean none = spun.isEmpty() && granted.isEmpty();
        boolean whole = call.kind() == Kind.GRANT
                ? granted.equals(List.of(new Granted(call.source(), call.uid(), call.count())))
                : spun.size() == call.count() && spun.stream().allMatch(spin -> spin.uid() == call.uid());
        List<String> ids = spun.stream().map(Spin::id).toList();
        List<String> wins = spun.stream()
                .map(spin -> Attempt.win(spin.id(), spin.prize(), spin.amount()))
                .toList();
        return switch (call.outcome()) {
            case WON -> whole && wins.equals(call.details());
            case GRANTED -> whole;
            case REFUSED, NOTHING_WRITTEN -> none;
            case UNKNOWN -> none || (whole && ids.equals(call.details()));
            case UNFINISHED -> none || whole;
            case CRASHED -> false;
        };
    }

    private void nothingIsOverdrawn() {
        softly.assertThat(numbers("SELECT uid FROM lucky_reward_player"
                        + " WHERE daily_spins < 0 OR cycle_spins < 0 OR waiting_spins < 0 OR kept_spins < 0"
                        + " UNION SELECT uid FROM lucky_reward_spin_record WHERE details LIKE '%&b=-%'"))
                .as("players with a negative balance")
                .isEmpty();
        Wheel.STOCK.forEach((prize, stock) -> {
            long sold =
                    spins.stream().filter(spin -> spin.prize().equals(prize)).count();
            softly.assertThat(sold).as("wins of %s", prize).isLessThanOrEqualTo(stock);
            softly.assertThat(numbers("SELECT won FROM lucky_reward_stock WHERE prize_id = '" + prize + "'"))
                    .as("the stock's own count of %s", prize)
                    .containsExactly(sold);
        });
        Map<Long, Long> capped = spins.stream()
                .filter(spin -> spin.prize().equals(Wheel.CAPPED))
                .collect(groupingBy(Spin::uid, counting()));
        softly.assertThat(capped.entrySet().stream().filter(wins -> wins.getValue() > Wheel.CAP))
                .as("players over the cap")
                .isEmpty();
    }

    private void eachPayoutWasDeliveredUnderOneKey() throws IOException {
        Set<Delivery> delivered = new HashSet<>();
        for (Node node : scenario.nodes) {
            delivered.addAll(node.journal.deliveries());
        }
        softly.assertThat(delivered.stream().map(Delivery::key))
                .as("payout keys")
                .doesNotHaveDuplicates();
        softly.assertThat(delivered.stream()
                        .map(paid -> new Debt(paid.uid(), paid.sequence(), paid.asset(), paid.amount())))
                .as("what a wallet that credits each key once has credited")
                .containsExactlyInAnyOrderElementsOf(spins.stream()
                        .filter(spin -> !spin.asset().isEmpty())
                        .map(spin -> new Debt(spin.uid(), spin.sequence(), spin.asset(), spin.amount()))
                        .toList());
        softly.assertThat(numbers("SELECT uid FROM lucky_reward_payout"))
                .as("players who are still owed")
                .isEmpty();
        softly.assertThat(numbers("SELECT paid FROM lucky_reward_paid_count").stream()
                        .mapToLong(paid -> paid)
                        .sum())
                .as("payouts counted as paid")
                .isEqualTo(delivered.size());
        softly.assertThat(rows(
                        "SELECT payout_keys FROM lucky_reward_spin_record WHERE asset <> ''",
                        (row, context) -> HexFormat.of().formatHex(row.getBytes(1))))
                .as("stored payout keys")
                .hasSameElementsAs(delivered.stream().map(Delivery::key).collect(toSet()));
    }

    private void theBooksReconcile() throws Exception {
        Reconciliation books = scenario.observer().operator().reconcile();
        softly.assertThat(books.discrepancies()).as("discrepancies").isEmpty();
        books.assets()
                .forEach((name, asset) ->
                        softly.assertThat(asset.paid()).as("paid %s", name).isEqualTo(asset.won()));
    }

    private void noCallOutlivedItsDeadline() throws IOException {
        long limit = deadline.plus(DEADLINE_SLACK).toMillis();
        for (Node node : scenario.nodes) {
            softly.assertThat(node.calls(call -> call.millis() > limit && !node.paused.contains(call.source())))
                    .as(
                            "calls over %d ms, on a node that went %d ms at most without CPU",
                            limit, node.journal.longestStall())
                    .isEmpty();
        }
    }

    private List<Long> numbers(String query) {
        return rows(query, (row, context) -> row.getLong(1));
    }

    private <T> List<T> rows(String query, RowMapper<T> mapper) {
        return scenario.databases.stream()
                .flatMap(sql -> sql
                        .withHandle(
                                handle -> handle.createQuery(query).map(mapper).list())
                        .stream())
                .toList();
    }
}

package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation.Discrepancy;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.Figure;
import dev.luckyreward.internal.rules.OwedPayouts;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Books a payout as paid if a record owes it and the store has no row for it. The store also counts what it was told is
 * paid, and a row that was lost is missing from that count.
 */
final class PaidPayouts {
    /** Past this, unpaid payouts are set against the records by amount and not by key, which takes no memory. */
    private static final int KEYS_IN_MEMORY = 50_000;

    private final CampaignRuntime runtime;
    private final Set<String> unpaidKeys = new HashSet<>();
    private final Map<Instant, Long> paidByHour = new HashMap<>();

    PaidPayouts(CampaignRuntime runtime) {
        this.runtime = runtime;
    }

    void addUnpaid(Payout payout, PlayerBooks books) {
        books.add(payout);
        if (unpaidKeys.size() < KEYS_IN_MEMORY) {
            unpaidKeys.add(payout.key());
        } else {
            books.takeFromPaid(payout);
            paidByHour.merge(BookStore.hourOf(payout), -1L, Long::sum);
        }
    }

    /** The record's unpaid payouts have come before it. */
    void add(SpinRecord record, PlayerBooks books) {
        for (Payout payout : OwedPayouts.of(runtime.campaignId(), record, Payout.State.PAID)) {
            if (!unpaidKeys.remove(payout.key())) {
                books.add(payout);
                paidByHour.merge(BookStore.hourOf(payout), 1L, Long::sum);
            }
        }
    }

    /** The store does not count a cancelled payout as paid. */
    void add(LedgerEntry entry) {
        if (entry.kind() == LedgerEntry.Kind.CANCEL) {
            paidByHour.merge(Instant.ofEpochMilli(Figure.AT.in(entry)).truncatedTo(ChronoUnit.HOURS), -1L, Long::sum);
        }
    }

    void addAll(PaidPayouts range) {
        range.paidByHour.forEach((hour, count) -> paidByHour.merge(hour, count, Long::sum));
    }

    /** The store's counts are read last, and no erasure or purge lowers them, so they can only be the larger. */
    List<Discrepancy> lost() {
        Map<Instant, Long> counted =
                runtime.awaitLong(call -> runtime.repository().books().paidByHour(runtime.campaignId(), call));
        Map<Instant, Long> lost = new TreeMap<>(paidByHour);
        lost.replaceAll((hour, count) -> count - counted.getOrDefault(hour, 0L));
        return lost.entrySet().stream()
                .filter(hour -> hour.getValue() > 0)
                .map(hour -> new Discrepancy(
                        0,
                        "",
                        hour.getValue() + " of the payouts won in the hour from " + hour.getKey()
                                + " are neither paid nor stored"))
                .toList();
    }
}

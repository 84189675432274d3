package dev.luckyreward.internal.audit;

import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Payments;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.Figure;
import dev.luckyreward.internal.rules.OpenOrder;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One player's books, added up from the history and set against the stored balances. */
final class PlayerBooks {
    private final Map<String, Asset> assets = new TreeMap<>();
    private final Map<String, Payments> payments = new TreeMap<>();
    private final Set<String> dueOrders = new TreeSet<>();
    private final long purgedSequence;
    private long granted;
    private long spent;
    private long lapsed;
    private long revoked;
    private long kept;
    private long rows;
    private long latestMillis;
    private boolean hasDrawn;
    private long myAmount;

    PlayerBooks(OpeningBalance opening) {
        Figure.WON.allIn(opening).forEach((asset, won) -> assets.put(asset, new Asset(won, won, 0, 0, 0)));
        Figure.CHARGED
                .allIn(opening)
                .forEach((asset, charged) ->
                        payments.put(asset, new Payments(charged, Figure.REFUNDED.in(opening, asset))));
        Figure.CANCELLED.allIn(opening).forEach(this::cancel);
        purgedSequence = opening.sequence();
        granted = Figure.GRANTED.in(opening);
        spent = Figure.SPENT.in(opening);
        lapsed = Figure.LAPSED.in(opening);
        revoked = Figure.REVOKED.in(opening);
        kept = Figure.KEPT.in(opening);
        rows = opening.sequence();
        latestMillis = Figure.AT.in(opening);
        hasDrawn = Figure.VERSION.in(opening) > 0;
        myAmount = Figure.MY_AMOUNT.in(opening);
    }

    /** Only for steps whose payouts are all paid. */
    void save(Map<String, Long> figures) {
        Figure.WON.setAll(figures, byAsset(assets, Asset::won));
        Map<String, Long> cancelled = byAsset(assets, Asset::cancelled);
        cancelled.values().removeIf(amount -> amount == 0);
        Figure.CANCELLED.setAll(figures, cancelled);
        Figure.CHARGED.setAll(figures, byAsset(payments, Payments::charged));
        Figure.REFUNDED.setAll(figures, byAsset(payments, Payments::refunded));
        Figure.GRANTED.set(figures, granted);
        Figure.SPENT.set(figures, spent);
        Figure.LAPSED.set(figures, lapsed);
        Figure.REVOKED.set(figures, revoked);
        Figure.KEPT.set(figures, kept);
        Figure.AT.set(figures, latestMillis);
        Figure.MY_AMOUNT.set(figures, myAmount);
    }

    private static <T> Map<String, Long> byAsset(Map<String, T> sums, Function<T, Long> figure) {
        return sums.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, sum -> figure.apply(sum.getValue())));
    }

    void add(SpinRecord record) {
        add(record.at(), record.rollover());
        long won = record.spinsWon();
        granted += won;
        spent += record.paidWith() == PaidWith.CHEST ? 0 : 1;
        kept += record.paidWith() == PaidWith.KEPT || record.paidWith() == PaidWith.BOUGHT ? won - 1 : 0;
        for (BookStore.Win each : BookStore.Win.of(record)) {
            Totals.Line win = each.line();
            if (win.kind() == Reward.Kind.ASSET) {
                assets.merge(win.asset(), new Asset(win.amount(), 0, 0, 0, 0), Asset::plus);
            }
        }
        SpinRecord.Payment paid = record.payment();
        if (paid != null) {
            payments.merge(paid.asset(), new Payments(paid.amount(), 0), Payments::plus);
        }
        hasDrawn = true;
        myAmount = record.myAmount();
    }

    void add(LedgerEntry entry) {
        if (entry.sequence() <= purgedSequence) {
            // It stays for a refund, and the opening balance counts it.
            return;
        }
        add(entry.at(), entry.rollover());
        Figure.CANCELLED.allIn(entry).forEach(this::cancel);
        Figure.REFUNDED
                .allIn(entry)
                .forEach((asset, amount) -> payments.merge(asset, new Payments(amount, amount), Payments::plus));
        if (entry.kind() == LedgerEntry.Kind.REVOKE) {
            revoked += entry.spins();
            kept -= entry.kept() ? entry.spins() : 0;
        } else {
            granted += entry.spins();
            kept += entry.kept() ? entry.spins() : 0;
        }
    }

    void add(Payout payout) {
        Asset owed = switch (payout.state()) {
            case PAID, CANCELLED -> new Asset(0, payout.amount(), 0, 0, 0);
            case PENDING -> new Asset(0, 0, payout.amount(), 0, 0);
            case PARKED -> new Asset(0, 0, 0, payout.amount(), 0);
        };
        assets.merge(payout.asset(), owed, Asset::plus);
    }

    /** The payout that an open order must have. */
    void addOrder(Payout payout) {
        dueOrders.add(payout.key());
    }

    /** A payout that has no row is first booked as paid. */
    private void cancel(String asset, long amount) {
        assets.merge(asset, new Asset(0, -amount, 0, 0, amount), Asset::plus);
    }

    void takeFromPaid(Payout payout) {
        assets.merge(payout.asset(), new Asset(0, -payout.amount(), 0, 0, 0), Asset::plus);
    }

    private void add(Instant at, Rollover rollover) {
        rows++;
        latestMillis = Math.max(latestMillis, at.toEpochMilli());
        granted += rollover.allowance();
        lapsed += rollover.lapsedDaily() + rollover.lapsedCycle();
    }

    Spins spins(PlayerState state) {
        return new Spins(granted, spent, lapsed, revoked, state.spins().held());
    }

    /** The spins that the history leaves. */
    long balance() {
        return granted - spent - lapsed - revoked;
    }

    Map<String, Asset> assets() {
        return assets;
    }

    Map<String, Payments> payments() {
        return payments;
    }

    /** For the oldest steps alone, of which the last has recorded this balance. */
    boolean addUpTo(long balance) {
        return balance() == balance
                && kept <= balance
                && assets.values().stream().allMatch(PlayerBooks::isOwedOnce);
    }

    private static boolean isOwedOnce(Asset asset) {
        return asset.won() == asset.paid() + asset.pending() + asset.parked() + asset.cancelled();
    }

    List<String> problems(PlayerState state) {
        List<String> problems = new ArrayList<>();
        Set<String> open = OpenOrder.allOf("", state).stream()
                .map(order -> order.charge().key())
                .collect(Collectors.toCollection(TreeSet::new));
        if (!open.equals(dueOrders)) {
            problems.add("has open orders with the charges " + open + ", but refunds are due for " + dueOrders);
        }
        long available = state.spins().held();
        if (balance() != available) {
            problems.add("granted " + granted + " is not spent " + spent + " + lapsed " + lapsed + " + revoked "
                    + revoked + " + available " + available);
        }
        if (kept != state.spins().kept()) {
            problems.add("holds " + state.spins().kept() + " kept spins, but the history leaves " + kept);
        }
        if (rows != state.sequence()) {
            problems.add("has " + rows + " records and ledger entries, but should have " + state.sequence());
        }
        if (hasDrawn
                && state.cycle().phase() != PlayerState.Phase.NO_CHEST
                && myAmount != state.cycle().myAmount()) {
            problems.add("myAmount is " + state.cycle().myAmount() + ", but the last spin left " + myAmount);
        }
        assets.forEach((name, asset) -> {
            if (!isOwedOnce(asset)) {
                problems.add("won " + asset.won() + " " + name + " is not paid " + asset.paid() + " + pending "
                        + asset.pending() + " + parked " + asset.parked()
                        + (asset.cancelled() == 0 ? "" : " + cancelled " + asset.cancelled()));
            }
        });
        return problems;
    }
}

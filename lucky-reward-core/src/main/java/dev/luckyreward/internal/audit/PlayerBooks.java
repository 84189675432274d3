package dev.luckyreward.internal.audit;

import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One player's books, added up from the history and set against the stored balances. */
final class PlayerBooks {
    private final Map<String, Asset> assets = new TreeMap<>();
    private long granted;
    private long spent;
    private long lapsed;
    private long revoked;
    private long kept;
    private long rows;
    private @Nullable SpinRecord latest;

    void add(SpinRecord record) {
        add(record.rollover());
        long won = record.spinsWon();
        granted += won;
        spent += record.paidWith() == PaidWith.CHEST ? 0 : 1;
        kept += record.paidWith() == PaidWith.KEPT || record.paidWith() == PaidWith.BOUGHT ? won - 1 : 0;
        for (BookStore.Win each : BookStore.Win.of(record)) {
            Totals.Line win = each.line();
            if (win.kind() == Reward.Kind.ASSET) {
                assets.merge(win.asset(), new Asset(win.amount(), 0, 0, 0), Asset::plus);
            }
        }
        latest = record;
    }

    void add(LedgerEntry entry) {
        add(entry.rollover());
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
            case PAID -> new Asset(0, payout.amount(), 0, 0);
            case PENDING -> new Asset(0, 0, payout.amount(), 0);
            case PARKED -> new Asset(0, 0, 0, payout.amount());
        };
        assets.merge(payout.asset(), owed, Asset::plus);
    }

    void takeFromPaid(Payout payout) {
        assets.merge(payout.asset(), new Asset(0, -payout.amount(), 0, 0), Asset::plus);
    }

    private void add(Rollover rollover) {
        rows++;
        granted += rollover.allowance();
        lapsed += rollover.lapsedDaily() + rollover.lapsedCycle();
    }

    Spins spins(PlayerState state) {
        return new Spins(granted, spent, lapsed, revoked, state.spins().held());
    }

    Map<String, Asset> assets() {
        return assets;
    }

    List<String> problems(PlayerState state) {
        List<String> problems = new ArrayList<>();
        long available = state.spins().held();
        if (granted != spent + lapsed + revoked + available) {
            problems.add("granted " + granted + " is not spent " + spent + " + lapsed " + lapsed + " + revoked "
                    + revoked + " + available " + available);
        }
        if (kept != state.spins().kept()) {
            problems.add("holds " + state.spins().kept() + " kept spins, but the history leaves " + kept);
        }
        if (rows != state.sequence()) {
            problems.add("has " + rows + " records and ledger entries, but should have " + state.sequence());
        }
        if (latest != null
                && state.cycle().phase() != PlayerState.Phase.NO_CHEST
                && latest.myAmount() != state.cycle().myAmount()) {
            problems.add("myAmount is " + state.cycle().myAmount() + ", but the last spin left " + latest.myAmount());
        }
        assets.forEach((name, asset) -> {
            if (asset.won() != asset.paid() + asset.pending() + asset.parked()) {
                problems.add("won " + asset.won() + " " + name + " is not paid " + asset.paid() + " + pending "
                        + asset.pending() + " + parked " + asset.parked());
            }
        });
        return problems;
    }
}

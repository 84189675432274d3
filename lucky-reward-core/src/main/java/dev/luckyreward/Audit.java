package dev.luckyreward;

import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.Reconciliation.Discrepancy;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reconciles a campaign, one range of players at a time. Each range is read as of one moment, so spins can go on. */
final class Audit {
    private final Context context;
    private final Map<String, Asset> assets = new HashMap<>();
    private final List<Discrepancy> discrepancies = new ArrayList<>();
    private Spins spins = Spins.NONE;
    private long players;
    private Catalog catalog;

    Audit(Context context) {
        this.context = context;
        this.catalog = context.reload();
    }

    void check(long firstUid, long lastUid) {
        Sheet sheet = scan(firstUid, lastUid);
        if (!sheet.badDraws.isEmpty()) {
            // They may only be from a version that was published after the catalog was read.
            catalog = context.reload();
            sheet = scan(firstUid, lastUid);
        }
        players += sheet.states.size();
        for (Map.Entry<Long, Account> row : sheet.accounts.entrySet()) {
            long uid = row.getKey();
            Account account = row.getValue();
            PlayerState state = sheet.states.getOrDefault(uid, PlayerState.blank(uid));
            spins = spins.plus(account.spins(state));
            account.assets().forEach((name, asset) -> assets.merge(name, asset, Asset::plus));
            account.problems(state).forEach(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
            if (sheet.badDraws.containsKey(uid)) {
                discrepancies.add(
                        new Discrepancy(uid, "", "spin " + sheet.badDraws.get(uid) + " is not what its rolls draw"));
            }
        }
    }

    Reconciliation finish() {
        BookStore.Erased erased =
                context.awaitLong(call -> context.repository().books().erased(context.campaignId(), call));
        erased.paid().forEach((name, amount) -> assets.merge(name, new Asset(amount, amount, 0, 0), Asset::plus));
        discrepancies.addAll(StockAudit.discrepancies(context));
        return new Reconciliation(players, spins.plus(erased.spins()), assets, discrepancies);
    }

    private Sheet scan(long firstUid, long lastUid) {
        Sheet sheet = new Sheet(catalog);
        BookStore.Range range = BookStore.Range.players(firstUid, lastUid);
        context.awaitLong(call -> context.repository().books().scan(context.campaignId(), range, sheet, call));
        return sheet;
    }

    /** Rows whose player row is gone get an account too, and so are reported. */
    private static final class Sheet implements BookStore.Reader {
        private final Catalog catalog;
        private final Map<Long, PlayerState> states = new HashMap<>();
        private final Map<Long, Account> accounts = new TreeMap<>();
        private final Map<Long, String> badDraws = new HashMap<>();

        Sheet(Catalog catalog) {
            this.catalog = catalog;
        }

        @Override
        public void player(PlayerState player) {
            states.put(player.uid(), player);
            account(player.uid());
        }

        @Override
        public void record(SpinRecord record) {
            account(record.uid()).add(record);
            if (!catalog.verify(record)) {
                badDraws.putIfAbsent(record.uid(), record.spinId());
            }
        }

        @Override
        public void entry(LedgerEntry entry) {
            account(entry.uid()).add(entry);
        }

        @Override
        public void payout(Payout payout) {
            account(payout.uid()).add(payout);
        }

        private Account account(long uid) {
            return accounts.computeIfAbsent(uid, absent -> new Account());
        }
    }
}

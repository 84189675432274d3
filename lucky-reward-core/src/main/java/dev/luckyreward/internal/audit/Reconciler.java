package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.Reconciliation.Discrepancy;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Reconciles a campaign, one range of players at a time. Each range is read as of one moment, so spins can go on. */
final class Reconciler {
    private final CampaignRuntime runtime;
    private final Map<String, Asset> assets = new HashMap<>();
    private final List<Discrepancy> discrepancies = new ArrayList<>();
    private Spins spins = Spins.NONE;
    private long players;
    private CampaignVersions versions;

    Reconciler(CampaignRuntime runtime) {
        this.runtime = runtime;
        this.versions = runtime.reload();
    }

    void check(long firstUid, long lastUid) {
        ScannedRange scanned = scan(firstUid, lastUid);
        if (!scanned.badDraws.isEmpty()) {
            // A good draw fails too if its version was published after the versions were read, so read them again.
            versions = runtime.reload();
            scanned = scan(firstUid, lastUid);
        }
        players += scanned.states.size();
        for (Map.Entry<Long, PlayerBooks> row : scanned.booksByUid.entrySet()) {
            long uid = row.getKey();
            PlayerBooks books = row.getValue();
            PlayerState state = scanned.states.getOrDefault(uid, PlayerState.blank(uid));
            spins = spins.plus(books.spins(state));
            books.assets().forEach((name, asset) -> assets.merge(name, asset, Asset::plus));
            books.problems(state).forEach(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
            scanned.counts(uid)
                    .problem(state)
                    .ifPresent(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
            scanned.caps(uid).problem(state).ifPresent(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
            if (scanned.badDraws.containsKey(uid)) {
                discrepancies.add(
                        new Discrepancy(uid, "", "spin " + scanned.badDraws.get(uid) + " is not what its rolls draw"));
            }
        }
    }

    Reconciliation finish() {
        BookStore.Erased erased =
                runtime.awaitLong(call -> runtime.repository().books().erased(runtime.campaignId(), call));
        erased.paid().forEach((name, amount) -> assets.merge(name, new Asset(amount, amount, 0, 0), Asset::plus));
        StockAudit stock = StockAudit.of(runtime);
        discrepancies.addAll(stock.discrepancies());
        return new Reconciliation(players, spins.plus(erased.spins()), assets, stock.held(), discrepancies);
    }

    private ScannedRange scan(long firstUid, long lastUid) {
        ScannedRange scanned = new ScannedRange(versions);
        BookStore.Range range = BookStore.Range.players(firstUid, lastUid);
        runtime.awaitLong(call -> runtime.repository().books().scan(runtime.campaignId(), range, scanned, call));
        return scanned;
    }

    /** The rows of one range of players. History whose player's row is missing is collected too, so it is reported. */
    private static final class ScannedRange implements BookStore.Reader {
        private final CampaignVersions versions;
        private final Map<Long, PlayerState> states = new HashMap<>();
        private final Map<Long, PlayerBooks> booksByUid = new TreeMap<>();
        private final Map<Long, CountHistory> countsByUid = new HashMap<>();
        private final Map<Long, CapHistory> capsByUid = new HashMap<>();
        private final Supplier<CapHistory> newCapHistory;
        private final Map<Long, String> badDraws = new HashMap<>();

        ScannedRange(CampaignVersions versions) {
            this.versions = versions;
            this.newCapHistory = CapHistory.of(versions);
        }

        @Override
        public void player(PlayerState player) {
            states.put(player.uid(), player);
            books(player.uid());
        }

        @Override
        public void record(SpinRecord record) {
            books(record.uid()).add(record);
            if (!versions.verify(record)) {
                badDraws.putIfAbsent(record.uid(), record.spinId());
                counts(record.uid()).skip();
                caps(record.uid()).skip();
            } else {
                counts(record.uid()).add(record, versions);
                caps(record.uid()).add(record);
            }
        }

        @Override
        public void entry(LedgerEntry entry) {
            books(entry.uid()).add(entry);
        }

        @Override
        public void payout(Payout payout) {
            books(payout.uid()).add(payout);
        }

        private CountHistory counts(long uid) {
            return countsByUid.computeIfAbsent(uid, absent -> new CountHistory());
        }

        private CapHistory caps(long uid) {
            return capsByUid.computeIfAbsent(uid, absent -> newCapHistory.get());
        }

        private PlayerBooks books(long uid) {
            return booksByUid.computeIfAbsent(uid, absent -> new PlayerBooks());
        }
    }
}

package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Payments;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.Reconciliation.Discrepancy;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.DormantCounts;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reconciles a campaign, one range of players at a time. Each range is read as of one moment, so spins can go on. */
final class Reconciler {
    private static final int COUNTS_IN_MEMORY = 30_000;
    private static final int MIN_RANGE = 20;
    private static final int MAX_RANGE = 1_000;

    private final CampaignRuntime runtime;
    private final MetVersions versions;
    private final Map<String, Asset> assets = new HashMap<>();
    private final Map<String, Payments> payments = new HashMap<>();
    private final List<Discrepancy> discrepancies = new ArrayList<>();
    private final PaidPayouts paid;
    private Spins spins = Spins.NONE;
    private long players;

    Reconciler(CampaignRuntime runtime) {
        this.runtime = runtime;
        this.paid = new PaidPayouts(runtime);
        this.versions = new MetVersions(runtime);
    }

    /** How many players to check at a time. Each may have three counts and an asset for every prize. */
    int rangeSize() {
        int prizes = versions.newest().map(version -> version.prizes().size()).orElse(0);
        return Math.max(MIN_RANGE, Math.min(MAX_RANGE, COUNTS_IN_MEMORY / (1 + 4 * prizes)));
    }

    void check(long firstUid, long lastUid) {
        BookStore.Range range = BookStore.Range.players(firstUid, lastUid);
        ScannedRange scanned = versions.with(() -> {
            ScannedRange rows = new ScannedRange();
            runtime.awaitLong(call -> runtime.repository().books().scan(runtime.campaignId(), range, rows, call));
            return rows;
        });
        paid.addAll(scanned.payouts);
        players += scanned.states.size();
        scanned.histories.forEach((uid, history) -> {
            PlayerState state = scanned.states.getOrDefault(uid, PlayerState.blank(uid));
            spins = spins.plus(history.books().spins(state));
            history.books().assets().forEach((name, asset) -> assets.merge(name, asset, Asset::plus));
            history.books().payments().forEach((name, paid) -> payments.merge(name, paid, Payments::plus));
            Stream.concat(history.books().problems(state).stream(), history.counts().problems(state).stream())
                    .forEach(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
        });
    }

    /** The books of the players who were checked. */
    Reconciliation ofPlayers() {
        versions.altered(false).forEach(problem -> discrepancies.add(new Discrepancy(0, "", problem)));
        discrepancies.addAll(paid.lost());
        return new Reconciliation(players, spins, assets, payments, Map.of(), discrepancies);
    }

    /** Adds the erased players and the stock. */
    Reconciliation ofCampaign() {
        BookStore.Erased erased =
                runtime.awaitLong(call -> runtime.repository().books().erased(runtime.campaignId(), call));
        Totals ownerless = Totals.of(erased.lines());
        ownerless
                .amountByAsset()
                .forEach((name, amount) -> assets.merge(name, new Asset(amount, amount, 0, 0, 0), Asset::plus));
        // Every refund and cancellation is also kept with no owner, so the players' own are not added to those.
        assets.replaceAll((name, own) -> {
            long others = ownerless.cancelled().getOrDefault(name, 0L) - own.cancelled();
            return own.plus(new Asset(0, -others, 0, 0, others));
        });
        payments.replaceAll((name, own) -> new Payments(own.kept(), 0));
        ownerless.payments().forEach((name, sum) -> payments.merge(name, sum, Payments::plus));
        StockAudit stock = StockAudit.of(runtime, versions);
        discrepancies.addAll(stock.discrepancies());
        versions.altered(true).forEach(problem -> discrepancies.add(new Discrepancy(0, "", problem)));
        discrepancies.addAll(paid.lost());
        return new Reconciliation(players, spins.plus(erased.spins()), assets, payments, stock.held(), discrepancies);
    }

    private record History(PlayerBooks books, CountHistory counts) {}

    /** The rows of one range of players. History whose player's row is missing is collected too, so it is reported. */
    private final class ScannedRange implements BookStore.Reader {
        private final PaidPayouts payouts = new PaidPayouts(runtime);
        private final Map<Long, PlayerState> states = new HashMap<>();
        private final Map<Long, History> histories = new TreeMap<>();

        @Override
        public void player(PlayerState player) {
            states.put(player.uid(), player);
            history(player.uid());
        }

        @Override
        public void dormantCounts(long uid, Map<String, Long> counts) {
            states.computeIfPresent(uid, (same, player) -> DormantCounts.joined(player, counts));
        }

        @Override
        public void opening(OpeningBalance opening) {
            histories.put(opening.uid(), from(opening));
        }

        @Override
        public void record(SpinRecord record) {
            History history = history(record.uid());
            history.books().add(record);
            payouts.add(record, history.books());
            if (versions.has(record.draw().version())) {
                history.counts().add(record);
            }
        }

        @Override
        public void entry(LedgerEntry entry) {
            history(entry.uid()).books().add(entry);
            payouts.add(entry);
            history(entry.uid()).counts().add(entry);
        }

        @Override
        public void payout(Payout payout) {
            if (payout.cause() == Payout.Cause.ORDER) {
                history(payout.uid()).books().addOrder(payout);
            } else {
                payouts.addUnpaid(payout, history(payout.uid()).books());
            }
        }

        private History history(long uid) {
            return histories.computeIfAbsent(uid, absent -> from(OpeningBalance.none(uid)));
        }

        private History from(OpeningBalance opening) {
            return new History(new PlayerBooks(opening), new CountHistory(versions, opening));
        }
    }
}

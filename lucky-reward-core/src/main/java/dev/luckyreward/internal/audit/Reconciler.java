package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.Reconciliation.Discrepancy;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Cap;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reconciles a campaign, one range of players at a time. Each range is read as of one moment, so spins can go on. */
final class Reconciler {
    private static final int COUNTS_IN_MEMORY = 30_000;
    private static final int MIN_RANGE = 20;
    private static final int MAX_RANGE = 1_000;

    private final CampaignRuntime runtime;
    private final Map<String, Asset> assets = new HashMap<>();
    private final List<Discrepancy> discrepancies = new ArrayList<>();
    private final PaidPayouts paid;
    private Spins spins = Spins.NONE;
    private long players;
    private CountHistory.Context context;

    Reconciler(CampaignRuntime runtime) {
        this.runtime = runtime;
        this.paid = new PaidPayouts(runtime);
        this.context = context(runtime.reloadInFull());
    }

    private static CountHistory.Context context(CampaignVersions versions) {
        Set<Counter> capped = new HashSet<>();
        Cycle.Calendar day = null;
        for (Outline version : versions.schedule().all().values()) {
            Campaign campaign =
                    versions.understood(version).map(Draws::campaign).orElse(null);
            if (campaign != null) {
                capped.addAll(Cap.counters(campaign));
                day = version.withdrawn() ? day : campaign.day().orElse(day);
            }
        }
        return new CountHistory.Context(versions, capped, day);
    }

    /** How many players to check at a time. Each may have a count and an asset for every prize. */
    int rangeSize() {
        CampaignVersions versions = context.versions();
        long prizes = versions.schedule().all().values().stream()
                .flatMap(version -> versions.understood(version).stream())
                .flatMap(draws -> draws.campaign().prizes().stream().map(Prize::id))
                .distinct()
                .count();
        return (int) Math.max(
                MIN_RANGE,
                Math.min(
                        MAX_RANGE,
                        COUNTS_IN_MEMORY / (1 + prizes + context.capped().size())));
    }

    /** Takes in any version that was published, or withdrawn, since the versions were read. */
    private boolean catchUp() {
        boolean changed = runtime.reload().revision() != context.versions().revision();
        if (changed) {
            context = context(runtime.reloadInFull());
        }
        return changed;
    }

    void check(long firstUid, long lastUid) {
        ScannedRange scanned = scan(firstUid, lastUid);
        if (!scanned.badDraws.isEmpty() && catchUp()) {
            scanned = scan(firstUid, lastUid);
        }
        paid.addAll(scanned.paid);
        players += scanned.states.size();
        for (Map.Entry<Long, PlayerBooks> row : scanned.booksByUid.entrySet()) {
            long uid = row.getKey();
            PlayerBooks books = row.getValue();
            PlayerState state = scanned.states.getOrDefault(uid, PlayerState.blank(uid));
            spins = spins.plus(books.spins(state));
            books.assets().forEach((name, asset) -> assets.merge(name, asset, Asset::plus));
            books.problems(state).forEach(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
            scanned.counts(uid)
                    .problems(state)
                    .forEach(problem -> discrepancies.add(new Discrepancy(uid, "", problem)));
            if (scanned.badDraws.containsKey(uid)) {
                discrepancies.add(new Discrepancy(uid, "", scanned.badDraws.get(uid)));
            }
        }
    }

    Reconciliation finish() {
        BookStore.Erased erased =
                runtime.awaitLong(call -> runtime.repository().books().erased(runtime.campaignId(), call));
        erased.paid().forEach((name, amount) -> assets.merge(name, new Asset(amount, amount, 0, 0), Asset::plus));
        catchUp();
        StockAudit stock = StockAudit.of(runtime, context.versions());
        discrepancies.addAll(stock.discrepancies());
        discrepancies.addAll(paid.lost());
        return new Reconciliation(players, spins.plus(erased.spins()), assets, stock.held(), discrepancies);
    }

    private ScannedRange scan(long firstUid, long lastUid) {
        ScannedRange scanned = new ScannedRange(context, new PaidPayouts(runtime));
        BookStore.Range range = BookStore.Range.players(firstUid, lastUid);
        runtime.awaitLong(call -> runtime.repository().books().scan(runtime.campaignId(), range, scanned, call));
        return scanned;
    }

    /** The rows of one range of players. History whose player's row is missing is collected too, so it is reported. */
    private static final class ScannedRange implements BookStore.Reader {
        private final CountHistory.Context context;
        private final PaidPayouts paid;
        private final Map<Long, PlayerState> states = new HashMap<>();
        private final Map<Long, PlayerBooks> booksByUid = new TreeMap<>();
        private final Map<Long, CountHistory> countsByUid = new HashMap<>();

        private final Map<Long, String> badDraws = new HashMap<>();

        ScannedRange(CountHistory.Context context, PaidPayouts paid) {
            this.paid = paid;
            this.context = context;
        }

        @Override
        public void player(PlayerState player) {
            states.put(player.uid(), player);
            books(player.uid());
        }

        @Override
        public void record(SpinRecord record) {
            books(record.uid()).add(record);
            paid.add(record, books(record.uid()));
            Outline version =
                    context.versions().schedule().all().get(record.draw().version());
            String problem = version != null && version.withdrawn()
                    ? "was drawn under version " + version.number() + ", which is withdrawn"
                    : context.versions().verify(record) ? null : "is not what its rolls draw";
            if (problem != null) {
                badDraws.putIfAbsent(record.uid(), "spin " + record.spinId() + " " + problem);
                counts(record.uid()).skip();
            } else {
                counts(record.uid()).add(record);
            }
        }

        @Override
        public void entry(LedgerEntry entry) {
            books(entry.uid()).add(entry);
        }

        @Override
        public void payout(Payout payout) {
            paid.addUnpaid(payout, books(payout.uid()));
        }

        private CountHistory counts(long uid) {
            return countsByUid.computeIfAbsent(uid, absent -> new CountHistory(context));
        }

        private PlayerBooks books(long uid) {
            return booksByUid.computeIfAbsent(uid, absent -> new PlayerBooks());
        }
    }
}

package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.Cancellation;
import dev.luckyreward.internal.rules.DormantCounts;
import dev.luckyreward.internal.rules.OwedPayouts;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Collects the scanned rows of one player. */
public final class PlayerRows implements BookStore.Reader {
    private static final int PAGE = 1_000;

    private final List<SpinRecord> records = new ArrayList<>();
    private final List<LedgerEntry> entries = new ArrayList<>();
    private final List<Payout> payouts = new ArrayList<>();
    private final Map<String, Payout> unpaid = new LinkedHashMap<>();
    private final String campaignId;
    private PlayerState state;
    private OpeningBalance opening;

    private PlayerRows(String campaignId, long uid) {
        this.campaignId = campaignId;
        this.state = PlayerState.blank(uid);
        this.opening = OpeningBalance.none(uid);
    }

    public static PlayerRows all(CampaignRuntime runtime, long uid) {
        return in(runtime, BookStore.Range.players(uid, uid));
    }

    static PlayerRows in(CampaignRuntime runtime, BookStore.Range range) {
        PlayerRows rows = new PlayerRows(runtime.campaignId(), range.firstUid());
        runtime.awaitLong(call -> runtime.repository().books().scan(runtime.campaignId(), range, rows, call));
        // These have lost their records.
        rows.payouts.addAll(rows.unpaid.values());
        return rows;
    }

    /** Reads the history up to the player's present step. Returns false if an erasure or a purge cut it short. */
    public static boolean eachPage(CampaignRuntime runtime, long uid, Consumer<PlayerRows> pages) {
        PlayerRows first = in(runtime, new BookStore.Range(uid, uid, Long.MIN_VALUE, PAGE));
        pages.accept(first);
        long last = first.state.sequence();
        long purged = first.opening.sequence();
        for (long done = PAGE; done < last; done = Math.max(done, purged) + PAGE) {
            long end = Math.min(last, Math.max(done, purged) + PAGE);
            PlayerRows rows = in(runtime, new BookStore.Range(uid, uid, done + 1, end));
            if (rows.state.erased() || rows.opening.sequence() != purged) {
                return false;
            }
            rows.state = first.state;
            pages.accept(rows);
        }
        return true;
    }

    PlayerExport export() {
        return export(List.of());
    }

    public PlayerExport export(List<String> textIds) {
        PlayerState.Spins spins = state.spins();
        PlayerState.CurrentCycle cycle = state.cycle();
        return new PlayerExport(
                new PlayerExport.State(
                        state.uid(),
                        state.erased(),
                        state.sequence(),
                        state.seenAt(),
                        spins.daily(),
                        spins.cycle(),
                        spins.waiting(),
                        spins.kept(),
                        cycle.cycleId(),
                        cycle.endsAt(),
                        cycle.myAmount(),
                        cycle.target(),
                        state.counters(),
                        !state.importHash().isEmpty(),
                        opening.sequence(),
                        opening.figures()),
                records,
                entries,
                textIds.isEmpty()
                        ? payouts
                        : payouts.stream()
                                .map(payout -> payout.withTextId(textIds.get(textIds.size() - 1)))
                                .toList(),
                textIds);
    }

    PlayerState state() {
        return state;
    }

    OpeningBalance opening() {
        return opening;
    }

    @Override
    public void dormantCounts(long uid, Map<String, Long> counts) {
        state = DormantCounts.joined(state, counts);
    }

    @Override
    public void opening(OpeningBalance stored) {
        opening = stored;
    }

    @Override
    public void player(PlayerState player) {
        state = player;
    }

    @Override
    public void record(SpinRecord record) {
        records.add(record);
        for (Payout paid : OwedPayouts.of(campaignId, record, Payout.State.PAID)) {
            Payout gone = Cancellation.wasCancelled(paid, state)
                    ? paid.with(Payout.State.CANCELLED, 0, paid.dueAt(), "")
                    : paid;
            payouts.add(Objects.requireNonNullElse(unpaid.remove(paid.key()), gone));
        }
    }

    @Override
    public void entry(LedgerEntry entry) {
        entries.add(entry);
    }

    @Override
    public void payout(Payout payout) {
        unpaid.put(payout.key(), payout);
    }
}

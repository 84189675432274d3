package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.Debts;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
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

    private PlayerRows(String campaignId, long uid) {
        this.campaignId = campaignId;
        this.state = PlayerState.blank(uid);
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

    /** Reads the history up to the player's present step. Returns false if an erasure cut it short. */
    public static boolean eachPage(CampaignRuntime runtime, long uid, Consumer<PlayerRows> pages) {
        PlayerRows first = in(runtime, new BookStore.Range(uid, uid, Long.MIN_VALUE, PAGE));
        pages.accept(first);
        long last = first.state.sequence();
        for (long done = PAGE; done < last; done += PAGE) {
            PlayerRows rows = in(runtime, new BookStore.Range(uid, uid, done + 1, Math.min(last, done + PAGE)));
            if (rows.state.erased()) {
                return false;
            }
            rows.state = first.state;
            pages.accept(rows);
        }
        return true;
    }

    public PlayerExport export() {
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
                        !state.importHash().isEmpty()),
                records,
                entries,
                payouts);
    }

    PlayerState state() {
        return state;
    }

    @Override
    public void player(PlayerState player) {
        state = player;
    }

    @Override
    public void record(SpinRecord record) {
        records.add(record);
        for (Payout paid : Debts.of(campaignId, record, Payout.State.PAID)) {
            payouts.add(Objects.requireNonNullElse(unpaid.remove(paid.key()), paid));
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

package dev.luckyreward;

import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects the scanned rows of one player. */
final class PlayerRows implements BookStore.Reader {
    private static final int PAGE = 1_000;

    private final List<SpinRecord> records = new ArrayList<>();
    private final List<LedgerEntry> entries = new ArrayList<>();
    private final List<Payout> payouts = new ArrayList<>();
    private PlayerState state;

    private PlayerRows(long uid) {
        this.state = PlayerState.blank(uid);
    }

    static PlayerRows all(Context context, long uid) {
        return in(context, BookStore.Range.players(uid, uid));
    }

    static PlayerRows in(Context context, BookStore.Range range) {
        PlayerRows rows = new PlayerRows(range.firstUid());
        context.awaitLong(call -> context.repository().books().scan(context.campaignId(), range, rows, call));
        return rows;
    }

    /** Reads the history up to the player's present step. Returns false if an erasure cut it short. */
    static boolean eachPage(Context context, long uid, Consumer<PlayerExport> pages) {
        PlayerRows first = in(context, new BookStore.Range(uid, uid, Long.MIN_VALUE, PAGE));
        pages.accept(first.export());
        long last = first.state.sequence();
        for (long done = PAGE; done < last; done += PAGE) {
            PlayerRows rows = in(context, new BookStore.Range(uid, uid, done + 1, Math.min(last, done + PAGE)));
            if (rows.state.erased()) {
                return false;
            }
            rows.state = first.state;
            pages.accept(rows.export());
        }
        return true;
    }

    PlayerExport export() {
        return new PlayerExport(state, records, entries, payouts);
    }

    @Override
    public void player(PlayerState player) {
        state = player;
    }

    @Override
    public void record(SpinRecord record) {
        records.add(record);
    }

    @Override
    public void entry(LedgerEntry entry) {
        entries.add(entry);
    }

    @Override
    public void payout(Payout payout) {
        payouts.add(payout);
    }
}

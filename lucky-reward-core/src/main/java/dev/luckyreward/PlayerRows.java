package dev.luckyreward;

import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.List;

/** Collects the scanned rows of one player. */
final class PlayerRows implements BookStore.Reader {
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

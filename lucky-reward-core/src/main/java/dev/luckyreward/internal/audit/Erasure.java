package dev.luckyreward.internal.audit;

import dev.luckyreward.ConflictException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation.Spins;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.internal.engine.TextIds;
import dev.luckyreward.internal.rules.ErasedKeys;
import dev.luckyreward.internal.rules.Figure;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Erases a player. It reads with no lock, and the store erases only if the player has not moved on since. */
public final class Erasure {
    private static final int ATTEMPTS = 10;

    private PlayerState state;
    private OpeningBalance opening;
    private @Nullable PlayerBooks books;
    private long unpaid;
    private final Set<String> unusedKeyMarks = new HashSet<>();

    private Erasure(long uid) {
        this.state = PlayerState.blank(uid);
        this.opening = OpeningBalance.none(uid);
    }

    public static void erase(CampaignRuntime runtime, long uid) {
        eraseRows(runtime, uid);
        clearDeleted(runtime.node(), Set.of(runtime.campaignId()));
        eraseTextIds(runtime.node(), uid);
    }

    private static void eraseRows(CampaignRuntime runtime, long uid) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Erasure read = new Erasure(uid);
            if (!PlayerRows.eachPage(runtime, uid, read::add)) {
                continue;
            }
            // The store is asked even for a tombstone, since one that erases in steps may have been cut short.
            BookStore.Closing closing = read.closing();
            runtime.claimEach(read.unusedKeyMarks);
            if (runtime.awaitLong(call -> runtime.repository().books().erase(runtime.campaignId(), closing, call))
                    || read.state.erased()) {
                return;
            }
        }
        throw new UnavailableException("Nothing was erased: the player keeps playing, or is being purged");
    }

    /** A campaign that still owes the player holds up no other. */
    public static void eraseInAll(Node node, Set<String> campaignIds, long uid) {
        List<String> owing = new ArrayList<>();
        for (String campaignId : campaignIds) {
            try {
                eraseRows(node.runtime(campaignId), uid);
            } catch (ConflictException e) {
                owing.add(campaignId);
            }
        }
        clearDeleted(node, campaignIds);
        if (!owing.isEmpty()) {
            throw new ConflictException("The player has pending or parked payouts in " + owing
                    + ", and was erased in all other campaigns. Deliver or cancel them, then erase the player again");
        }
        eraseTextIds(node, uid);
    }

    /** They belong to no campaign, and so stay until the player is erased in all. */
    private static void eraseTextIds(Node node, long uid) {
        if (TextIds.mayHaveText(uid)
                && node.awaitLong(call -> node.repository().books().campaignsOf(uid, call)).stream()
                        .map(id -> node.await(call -> node.repository().player(id, uid, call)))
                        .allMatch(player -> player.erased() || player.equals(PlayerState.blank(uid)))) {
            node.textIds().erase(uid);
        }
    }

    /** If a deletion has finished meanwhile, nothing else would ever remove the tombstone. */
    private static void clearDeleted(Node node, Set<String> campaignIds) {
        Set<String> gone = new HashSet<>(campaignIds);
        gone.removeAll(node.awaitLong(node.repository().campaigns()::ids));
        gone.stream()
                .map(node::runtime)
                .filter(runtime -> runtime.reload().deleted())
                .forEach(Deletion::deleteRows);
    }

    private void add(PlayerRows rows) {
        state = rows.state();
        opening = rows.opening();
        if (books == null) {
            books = new PlayerBooks(opening);
        }
        PlayerExport page = rows.export();
        page.records().forEach(books::add);
        page.ledger().forEach(books::add);
        unusedKeyMarks.addAll(ErasedKeys.marksFor(page.ledger()));
        unpaid += page.payouts().stream()
                .filter(payout -> payout.isOwed() && payout.cause() != Payout.Cause.ORDER)
                .count();
    }

    private BookStore.Closing closing() {
        if (unpaid > 0) {
            throw new ConflictException("The player has " + unpaid
                    + " pending or parked payouts. Deliver or cancel them, then erase the player");
        }
        Spins spins = Objects.requireNonNull(books).spins(state);
        // No totals can be asked for the epoch once anything is purged, so these count only in the campaign's books.
        List<Totals.Line> purged = new ArrayList<>();
        Figure.WON
                .allIn(opening)
                .forEach((asset, won) -> purged.add(new Totals.Line(0, "", "", Reward.Kind.ASSET, asset, 1, won)));
        int version = (int) Figure.VERSION.in(opening);
        new PlayerBooks(opening)
                .payments()
                .forEach((asset, paid) -> purged.add(Totals.Line.ofPayment(version, asset, paid.kept())));
        return new BookStore.Closing(
                state.uid(),
                state.sequence(),
                opening.sequence(),
                new Spins(spins.granted(), spins.spent(), spins.lapsed() + spins.available(), spins.revoked(), 0),
                purged.stream()
                        .map(line -> new BookStore.Win(Instant.EPOCH, line))
                        .toList());
    }
}

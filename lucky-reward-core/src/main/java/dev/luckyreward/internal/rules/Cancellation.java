package dev.luckyreward.internal.rules;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The repair that cancels an unpaid payout. The payout's row is deleted, as a paid one's is, so a count in the player's
 * row marks it as cancelled. A line of the totals with no uid keeps the books right after a purge or an erasure.
 *
 * @param walletChecked whether the operator vouches that no attempt has paid it, or will
 */
public record Cancellation(String payoutKey, boolean returnsStock, boolean walletChecked, String key, String reason)
        implements PlayerCommand<Boolean> {
    public Cancellation {
        Repair.checkArguments(key, reason);
        if (!payoutKey.matches("[0-9a-f]{32}")) {
            throw new IllegalArgumentException("A payout's key is 32 hex digits in lower case");
        }
    }

    @Override
    public Outcome<Boolean> apply(CampaignVersions versions, PlayerView view, Instant now) {
        Repair repair = new Repair(versions, view, now, LedgerEntry.Kind.CANCEL, key, reason);
        Map<String, Long> figures = new HashMap<>();
        Figure.PAYOUT.setAll(figures, Map.of(payoutKey, returnsStock ? 1L : 0L));
        if (repair.isDone(figures)) {
            return Outcome.unchanged(false);
        }
        Payout payout = unheld(view);
        SpinRecord record = view.records(payout.sequence(), payout.sequence()).stream()
                .findAny()
                .orElseThrow(() -> new ConflictException("No record owes payout " + payoutKey + "; run reconcile"));
        List<StockLevel> stock = List.of();
        if (returnsStock) {
            Campaign version =
                    versions.version(record.draw().version()).orElseThrow().campaign();
            Counter returned = new Counter(Counter.Kind.CANCELLED, Long.toString(record.sequence()));
            if (payout.cause() != Payout.Cause.PRIZE
                    || !LostCounts.stockedIds(version).contains(record.prizeId())) {
                throw new ConflictException("Payout " + payoutKey + " took no stock, so there is none to return");
            } else if (repair.player.counters.get(returned) > 0) {
                throw new ConflictException("The stock that spin " + record.spinId() + " took is returned already");
            }
            repair.player.counters.set(returned, 1);
            StockLevel win = new StockLevel(record.prizeId(), 1, version.dayAt(record.at()), 1);
            stock = List.of(view.stock(record.prizeId()).without(win));
        }
        repair.player.counters.set(mark(payout), 1);
        Figure.CANCELLED.setAll(figures, Map.of(payout.asset(), payout.amount()));
        Figure.AT.set(figures, payout.wonAt().toEpochMilli());
        Change booked = repair.book(figures);
        Totals.Line line = Totals.Line.ofCancellation(
                record.draw().version(), returnsStock ? record.prizeId() : "", payout.asset(), payout.amount());
        return Outcome.writing(
                true,
                new Change(booked.player(), List.of(), List.of(), stock, booked.entries(), booked.claimedKeys())
                        .removing(payout)
                        .keeping(new BookStore.Win(payout.wonAt(), line)));
    }

    /**
     * A claim that has no outcome may be with a handler, or may have been paid by a process that died.
     * A failed attempt shows in the last error, which outlasts a redrive.
     */
    private Payout unheld(PlayerView view) {
        PayoutClaim found = view.payout(payoutKey)
                .orElseThrow(() -> new ConflictException(
                        "The player is not owed payout " + payoutKey + ". It is paid, cancelled or unknown"));
        if (found.payout().cause() == Payout.Cause.ORDER) {
            throw new ConflictException("Payout " + payoutKey + " is a refund of the player's own money");
        } else if (found.unsettledClaims() > 0) {
            throw new ConflictException("A dispatcher holds payout " + payoutKey
                    + ", and may pay it. Try again once that attempt, or the next, has failed");
        } else if (!walletChecked && !found.payout().lastError().isEmpty()) {
            throw new ConflictException(
                    "An attempt that failed or timed out may have paid payout " + payoutKey
                            + ", or may yet. Make sure that the wallet has not paid it and will refuse it, then use cancelTriedPayout");
        }
        return found.payout();
    }

    /** Whether a payout that has no row was cancelled, and not paid. */
    public static boolean wasCancelled(Payout payout, PlayerState player) {
        return player.counters().containsKey(mark(payout).storedName());
    }

    private static Counter mark(Payout payout) {
        return new Counter(Counter.Kind.CANCELLED, payout.sequence() + "." + payout.cause() + "." + payout.part());
    }
}

package dev.luckyreward.internal.rules;

import dev.luckyreward.Rollover;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An order whose charge the wallet may have taken, and whose spins are not drawn. It is stored before the debit is sent,
 * as a count in the player's row, so a draw and a refund exclude each other as any two writes of a player do. A payout
 * that is added and removed with the count brings the order to a dispatcher, should no call finish it.
 *
 * <p>No step here needs a version, so an order can be refunded whatever has become of its campaign or its player.
 *
 * @param cancelled whether it can only be refunded
 */
public record OpenOrder(Charge charge, boolean cancelled) {
    /** An asset has no line break, and the order's key comes last. The count is the amount, negative once cancelled. */
    private String countName() {
        return PlayerState.OPEN_ORDER + String.join("\n", charge.key(), charge.asset(), charge.orderKey());
    }

    public static List<OpenOrder> allOf(String campaignId, PlayerState player) {
        return player.counters().entrySet().stream()
                .filter(count -> count.getKey().startsWith(PlayerState.OPEN_ORDER))
                .map(count -> {
                    String[] parts = Counter.parse(count.getKey()).of().split("\n", 3);
                    long amount = Math.abs(count.getValue());
                    return new OpenOrder(
                            new Charge(parts[0], campaignId, player.uid(), "", parts[2], parts[1], amount),
                            count.getValue() < 0);
                })
                .toList();
    }

    Change open(PlayerState player, Instant now, Instant refundAt) {
        return Change.of(with(player, charge.amount())).withPayouts(List.of(payout(now, refundAt)));
    }

    boolean canBeDrawn(PlayerState player) {
        return player.counters().getOrDefault(countName(), 0L) > 0;
    }

    /** The same change, which also ends this order. */
    Change closing(Change change) {
        return change.withPlayer(with(change.player(), 0)).removing(payout(Instant.EPOCH, Instant.EPOCH));
    }

    /** Keeps the order with this charge from being drawn. The answer is empty if it has been drawn or refunded. */
    public static Outcome<Optional<OpenOrder>> cancel(String campaignId, PlayerState player, String chargeKey) {
        Optional<OpenOrder> found = allOf(campaignId, player).stream()
                .filter(order -> order.charge.key().equals(chargeKey))
                .findFirst();
        return new Outcome<>(found, found.map(order -> Change.of(order.with(player, -order.charge.amount()))));
    }

    /** Ends a cancelled order whose refund the wallet has confirmed, unless another call has. */
    public Optional<Change> refunded(PlayerState player, boolean wasCharged, Instant now) {
        if (!player.counters().containsKey(countName())) {
            return Optional.empty();
        }
        Change change = wasCharged && !player.erased() ? booked(player, now) : Change.of(player);
        return Optional.of(closing(
                wasCharged ? change.keeping(BookStore.Win.ofRefund(now, charge.asset(), charge.amount())) : change));
    }

    private Change booked(PlayerState player, Instant now) {
        PlayerState next = player.withSequence(player.sequence() + 1);
        Map<String, Long> figures = new HashMap<>();
        Figure.REFUNDED.setAll(figures, Map.of(charge.asset(), charge.amount()));
        LedgerEntry entry = new LedgerEntry(
                next.uid(),
                next.sequence(),
                now,
                LedgerEntry.Kind.REFUND,
                charge.orderKey(),
                "",
                false,
                0,
                0,
                0,
                next.spins().held(),
                new Rollover(0, 0, 0),
                figures);
        return new Change(next, List.of(), List.of(), List.of(), List.of(entry), List.of());
    }

    private PlayerState with(PlayerState player, long count) {
        Map<String, Long> counts = new HashMap<>(player.counters());
        counts.compute(countName(), (name, old) -> count == 0 ? null : count);
        return player.withCounters(counts);
    }

    /** It is no step of the history, so its sequence is a negative number that no other charge has. */
    private Payout payout(Instant openedAt, Instant dueAt) {
        return new Payout(
                charge.key(),
                charge.campaignId(),
                charge.uid(),
                -1 - Long.parseLong(charge.key(), 0, 15, 16),
                "",
                "",
                Payout.Cause.ORDER,
                0,
                charge.asset(),
                charge.amount(),
                openedAt,
                Payout.State.PENDING,
                0,
                dueAt,
                "",
                "");
    }
}

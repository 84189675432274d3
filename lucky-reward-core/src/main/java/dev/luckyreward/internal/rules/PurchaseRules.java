package dev.luckyreward.internal.rules;

import dev.luckyreward.Order;
import dev.luckyreward.SpinRecord.Payment;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.port.PlayerView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The two decisions of a purchase: to open its order before the debit, and to draw it afterwards. Both make every check,
 * since anything can change while the wallet is asked.
 *
 * @param draw the call's spins, whose request has the order
 */
public record PurchaseRules(Order order, DrawCommand<List<SpinResult>> draw) {
    /** Keeps a player's row small while the wallet is down. */
    private static final int MAX_OPEN = 16;

    /**
     * How far the first decision got: to the results, if the order was drawn before or is free, or else to an open order.
     *
     * @param resumed whether an earlier call opened the order
     */
    public record Opening(List<SpinResult> results, Optional<OpenOrder> open, boolean resumed) {}

    /**
     * Decides what the wallet is asked.
     *
     * @param keys not the draw's random numbers, which the wallet must not learn
     * @param timeToDraw how long a new order waits before a dispatcher refunds it
     */
    public Outcome<Opening> open(
            CampaignVersions versions, PlayerView view, Instant now, ReplayableRandom keys, Duration timeToDraw) {
        List<OpenOrder> open = OpenOrder.allOf(versions.campaignId(), view.player());
        Optional<OpenOrder> earlier = open.stream()
                .filter(each -> each.charge().orderKey().equals(order.key()))
                .findFirst();
        if (earlier.isPresent()) {
            return Outcome.unchanged(new Opening(List.of(), earlier, true));
        }
        SpinRules rules = draw.rules(versions, view, now);
        GrantKey key = GrantKey.read(view, order.key());
        Optional<List<SpinResult>> drawn = rules.replay(key, wheel(), order.spins());
        if (drawn.isPresent()) {
            return Outcome.unchanged(new Opening(drawn.get(), Optional.empty(), false));
        }
        Payment price = price(rules.readyFor(wheel(), order));
        if (price.amount() == 0) {
            Outcome<List<SpinResult>> free = rules.buy(wheel(), order, key, price);
            return new Outcome<>(new Opening(free.answer(), Optional.empty(), false), free.change());
        }
        if (open.size() >= MAX_OPEN) {
            throw new UnavailableException("Nothing was written: the player has " + MAX_OPEN
                    + " open orders, which a payout dispatcher has yet to refund");
        }
        String chargeKey = keys.rewound().token() + keys.token();
        OpenOrder fresh = new OpenOrder(
                new Charge(
                        chargeKey,
                        versions.campaignId(),
                        view.player().uid(),
                        "",
                        order.key(),
                        price.asset(),
                        price.amount()),
                false);
        return Outcome.writing(
                new Opening(List.of(), Optional.of(fresh), false),
                fresh.open(view.player(), now, now.plus(timeToDraw)));
    }

    /** Draws an order whose charge the wallet has taken, and ends it in the same change. */
    public Outcome<List<SpinResult>> draw(CampaignVersions versions, PlayerView view, Instant now, OpenOrder paid) {
        SpinRules rules = draw.rules(versions, view, now);
        GrantKey key = GrantKey.read(view, order.key());
        Optional<List<SpinResult>> drawn = rules.replay(key, wheel(), order.spins());
        if (drawn.isPresent()) {
            return Outcome.unchanged(drawn.get());
        }
        if (!paid.canBeDrawn(view.player())) {
            throw new SpinRejectedException(Reason.SPIN_IN_PROGRESS, "Another call has refunded this order's charge");
        }
        Payment price = price(rules.readyFor(wheel(), order));
        requirePrice(price, paid.charge().asset(), paid.charge().amount());
        Outcome<List<SpinResult>> bought = rules.buy(wheel(), order, key, price);
        return new Outcome<>(bought.answer(), bought.change().map(paid::closing));
    }

    private String wheel() {
        return draw.request().wheel();
    }

    private Payment price(Player player) {
        Wheel wheel = player.wheel(wheel()).wheel();
        List<String> assets = wheel.prices().stream().map(Price::asset).toList();
        String asset = order.asset().or(() -> assets.stream().findFirst()).orElse("");
        if (!assets.contains(asset)) {
            throw new SpinRejectedException(
                    order.seenAmount().isPresent() ? Reason.OFFER_CHANGED : Reason.NOT_FOR_SALE,
                    assets.isEmpty() ? "The wheel has no price" : "The wheel can be paid for only with " + assets);
        }
        requireRoom(player, wheel);
        Payment price = new Payment(asset, Prices.charge(wheel, asset, player.counters, order.spins()), order.spins());
        order.seenAmount().ifPresent(seen -> requirePrice(price, asset, seen));
        return price;
    }

    /**
     * Spins that the target cuts off become kept spins, which any wheel takes in the next cycle. They would be lost if none
     * comes, and worth more or less than was paid if the wheels' prices differ.
     */
    private static boolean canKeepSpins(Player player, Wheel wheel) {
        Campaign campaign = player.campaign;
        return campaign.cycle().isPresent()
                && Stream.concat(campaign.endsAt().stream(), Stream.ofNullable(wheel.endsAt()))
                        .allMatch(player.cycle().endsAt()::isBefore)
                && campaign.wheels().stream().allMatch(each -> each.prices().equals(wheel.prices()));
    }

    private void requireRoom(Player player, Wheel wheel) {
        Target target = player.cycle().target();
        if (target == null || canKeepSpins(player, wheel)) {
            return;
        }
        long most = player.campaign.wheels().stream()
                .filter(each -> wheel().isEmpty()
                        ? each.stageStart().isPresent()
                        : each.name().equals(wheel()))
                .flatMap(each -> each.prizes().stream())
                .mapToLong(prize -> Progress.partOf(prize.reward()).max())
                .max()
                .orElse(0);
        if (most * (order.spins() - 1) >= target.amount() - player.cycle().myAmount() && order.spins() > 1) {
            throw new SpinRejectedException(
                    Reason.CYCLE_COMPLETE, "The target could end the cycle before the order's last spin. Buy fewer");
        }
    }

    private static void requirePrice(Payment price, String asset, long amount) {
        if (!price.asset().equals(asset) || price.amount() != amount) {
            throw new SpinRejectedException(
                    Reason.OFFER_CHANGED,
                    "The price is " + price.amount() + " " + price.asset() + ", not " + amount + " " + asset);
        }
    }
}

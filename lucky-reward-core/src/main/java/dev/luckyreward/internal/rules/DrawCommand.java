package dev.luckyreward.internal.rules;

import dev.luckyreward.Order;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call that opens the chest or spins, with the random numbers that it keeps however often it is decided.
 *
 * @param answer makes the caller's answer from the wins
 */
public record DrawCommand<T>(
        Request request, String source, ReplayableRandom random, Function<List<SpinResult>, T> answer)
        implements PlayerCommand<T> {
    /**
     * What is asked for.
     *
     * @param wheel the wheel that the host named, or empty
     * @param owned the prizes that the host says the player owns
     * @param order the order that buys the spins, or null if the player's own are spent
     */
    public record Request(
            boolean opensChest,
            String wheel,
            Set<String> owned,
            int count,
            @Nullable Order order) {}

    @Override
    public Outcome<T> apply(CampaignVersions versions, PlayerView view, Instant now) {
        SpinRules rules = rules(versions, view, now);
        Outcome<List<SpinResult>> outcome = request.opensChest()
                ? rules.openChest()
                : request.order() == null
                        ? rules.spin(request.wheel(), request.count())
                        : rules.buyAndSpin(request.wheel(), request.order());
        return new Outcome<>(answer.apply(outcome.answer()), outcome.change());
    }

    SpinRules rules(CampaignVersions versions, PlayerView view, Instant now) {
        return new SpinRules(versions, view, now, random, source).owning(request.owned());
    }

    /** A host may refund an order that is refused, so one that is already committed must get its results. */
    @Override
    public Optional<PlayerCommand<T>> whileLocked() {
        Order order = request.order();
        if (order == null) {
            return Optional.empty();
        }
        return Optional.of((versions, view, now) -> rules(versions, view, now)
                .replay(GrantKey.read(view, order.key()), request.wheel(), request.count())
                .map(results -> Outcome.unchanged(answer.apply(results)))
                .orElseThrow(() -> new SpinRejectedException(Reason.SPIN_IN_PROGRESS)));
    }

    @Override
    public int draws() {
        return request.count();
    }

    /** Previews the first draw as a new player would make it. It decides nothing. */
    @Override
    public Optional<String> expectedStock(CampaignVersions versions, Instant now) {
        Draws draws = versions.drawsAt(now);
        DrawTable table = draws.firstTable(request.opensChest(), request.wheel());
        if (table == null || !table.hasStock()) {
            return Optional.empty();
        }
        Prize prize = table.base().pick(random.rewound()::nextLong);
        boolean inStock = prize.stocked()
                && !PrizeLimits.left(prize, versions.stock().apply(prize.id()), draws.campaign(), now)
                        .soldOut();
        return inStock ? Optional.of(prize.id()) : Optional.empty();
    }
}

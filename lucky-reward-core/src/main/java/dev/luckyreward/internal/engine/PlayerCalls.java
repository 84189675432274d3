package dev.luckyreward.internal.engine;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Order;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.rules.Choice;
import dev.luckyreward.internal.rules.DrawCommand;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.GrantRules;
import dev.luckyreward.internal.rules.PurchaseRules;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks the arguments of each call that a host makes for a player, and prepares it. Both forms of the engine use it.
 *
 * @param wheel the wheel that the host named, or empty
 * @param owned the prizes that the host says the player owns
 */
public record PlayerCalls(CampaignRuntime runtime, String wheel, Set<String> owned) {

    private static final int MAX_SOURCE = 64;

    public PendingCall<SpinResult> openChest(long uid, String source) {
        return draw(Operation.OPEN_CHEST, uid, source, 1, null, results -> results.get(0));
    }

    public PendingCall<SpinResult> spin(long uid, String source) {
        return draw(Operation.SPIN, uid, source, 1, null, results -> results.get(0));
    }

    public PendingCall<List<SpinResult>> spin(long uid, String source, int count) {
        return draw(Operation.SPIN, uid, source, count, null, results -> results);
    }

    public PendingCall<List<SpinResult>> buyAndSpin(long uid, String source, Order order) {
        if (order.asset().isPresent()) {
            throw new IllegalArgumentException(
                    "buyAndSpin charges nothing, so its order cannot name a price. Use purchase");
        }
        return draw(Operation.BUY_AND_SPIN, uid, source, order.spins(), order, results -> results);
    }

    public PendingCall<List<SpinResult>> purchase(long uid, String source, Order order) {
        return new Purchase(
                runtime,
                uid,
                new PurchaseRules(order, command(false, source, order.spins(), order, results -> results)));
    }

    public PendingCall<Odds> odds(long uid) {
        return queries().odds(uid, player -> player.owning(owned, player.wheel(wheel)));
    }

    public PendingCall<Quote> quote(long uid, int count) {
        checkCount(count);
        return queries().quote(uid, wheel, count);
    }

    public PendingCall<Odds> chestOdds(long uid) {
        return queries().odds(uid, player -> player.owning(owned, player.draws.chest()));
    }

    public PlayerCalls on(String wheelName) {
        StoredText.checkName("The wheel's name", wheelName);
        return new PlayerCalls(runtime, wheelName, owned);
    }

    public PlayerCalls owning(Set<String> prizeIds) {
        return new PlayerCalls(runtime, wheel, Set.copyOf(prizeIds));
    }

    public PendingCall<Boolean> choose(long uid, String prizeId) {
        StoredText.checkName("The prize's id", prizeId);
        return new PlayerUpdate<>(runtime, Operation.CHOOSE, uid, null, new Choice(wheel, owned, prizeId), null);
    }

    public PendingCall<GrantOutcome> grant(long uid, Grant grant) {
        Objects.requireNonNull(grant, "grant");
        return new PlayerUpdate<>(
                runtime,
                Operation.GRANT,
                uid,
                grant.key(),
                (versions, view, now) -> new GrantRules(versions, view, now, grant.key()).grant(grant),
                null);
    }

    public PendingCall<Revocation> revoke(long uid, String key) {
        StoredText.checkKey(key);
        return new PlayerUpdate<>(
                runtime,
                Operation.REVOKE,
                uid,
                key,
                (versions, view, now) -> GrantRules.revoke(versions, view, now, key),
                null);
    }

    public PlayerQueries queries() {
        return new PlayerQueries(runtime);
    }

    private static void checkCount(int count) {
        if (count < 1 || count > Draws.MAX_IN_ONE_CALL) {
            throw new IllegalArgumentException("count must be from 1 to " + Draws.MAX_IN_ONE_CALL + ", not " + count);
        }
    }

    private <T> PendingCall<T> draw(
            Operation operation,
            long uid,
            String source,
            int count,
            @Nullable Order order,
            Function<List<SpinResult>, T> answer) {
        return new PlayerUpdate<>(
                runtime,
                operation,
                uid,
                order == null ? null : order.key(),
                command(operation == Operation.OPEN_CHEST, source, count, order, answer),
                runtime.node().lock);
    }

    private <T> DrawCommand<T> command(
            boolean opensChest, String source, int count, @Nullable Order order, Function<List<SpinResult>, T> answer) {
        checkCount(count);
        StoredText.check("source", source, MAX_SOURCE);
        return new DrawCommand<>(
                new DrawCommand.Request(opensChest, wheel, owned, count, order),
                source,
                runtime.node().random.get(),
                answer);
    }
}

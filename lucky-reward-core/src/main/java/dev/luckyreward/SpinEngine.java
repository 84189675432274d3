package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.internal.Cursor;
import dev.luckyreward.internal.delivery.DispatcherBuilder;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.PlayerCalls;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Runs one campaign. Build one when the server starts, and share it among all threads; it owns none itself.
 *
 * <p>A call returns a win only after a durable commit, and ends by its deadline. It throws {@link
 * SpinRejectedException} for a refusal, another {@link LuckyRewardException} for a fault, and {@link
 * IllegalArgumentException} for a bad argument. It never joins a transaction of the caller's.
 */
public final class SpinEngine {
    /** The most spins in one call. */
    public static final int MAX_SPINS_AT_ONCE = Draws.MAX_IN_ONE_CALL;

    private final CampaignRuntime runtime;
    final PlayerCalls calls;

    SpinEngine(PlayerCalls calls) {
        this.runtime = calls.runtime();
        this.calls = calls;
    }

    /** A short way to a {@link LuckyReward} and its one campaign, for a host that has the campaign in its code. */
    public static Builder builder(Campaign campaign, SpinRepository repository, SpinLock lock) {
        return new Builder(Objects.requireNonNull(campaign, "campaign"), LuckyReward.builder(repository, lock));
    }

    /** Opens this cycle's chest and makes its free spin. The source is a channel tag of up to 64 characters. */
    public SpinResult openChest(long uid, String source) {
        return calls.openChest(uid, source).await();
    }

    /** Spends one spin. The source is a channel tag of up to 64 characters. */
    public SpinResult spin(long uid, String source) {
        return calls.spin(uid, source).await();
    }

    /** Spends {@code count} spins in one commit. It needs them all up front, and stops if the cycle completes or nothing is left. */
    public List<SpinResult> spin(long uid, String source, int count) {
        return calls.spin(uid, source, count).await();
    }

    /**
     * Adds {@code count} bought spins and spends exactly those, in one commit. A repeat with the same key returns the same
     * results, so it is safe after any fault. A refusal uses up neither the key nor a spin. If the cycle completes on the
     * way, the rest stay as kept spins.
     *
     * <p>A refusal speaks only for this call, and another with the same key may still commit. Before refunding an order,
     * {@link #revoke} its key, and refund only what that allows.
     *
     * @param orderKey the host's id for the order, under the same rules as a {@link Grant}'s key
     * @throws ConflictException if the key was used for a grant, or for another player, count or wheel
     */
    public List<SpinResult> buyAndSpin(long uid, String source, int count, String orderKey) {
        return buyAndSpin(uid, source, Order.of(orderKey, count));
    }

    /** The same for an order that can name the {@linkplain Order#seenVersion(int) version that the player saw}, but no price. */
    public List<SpinResult> buyAndSpin(long uid, String source, Order order) {
        return calls.buyAndSpin(uid, source, order).await();
    }

    /**
     * Charges the wheel's price to the {@linkplain LuckyReward.Builder#wallet wallet}, and draws the order's spins. The
     * player ends with the spins or with the money. A refusal costs nothing, and leaves the key unused.
     *
     * <p>After a fault, call again with the same key: it gives the same results, or finishes the order, and never charges
     * twice. If no one does, a {@linkplain #payouts payout dispatcher} refunds it. Never refund it yourself.
     *
     * @throws ConflictException if the key was used for a grant, or for another player, count or wheel
     * @throws SetupException if this entry point has no wallet, or has not started or drained a dispatcher for the campaign
     */
    public List<SpinResult> purchase(long uid, String source, Order order) {
        return calls.purchase(uid, source, order).await();
    }

    /**
     * This engine, with its spins and {@link #odds} on the named wheel. It costs nothing to make. If the version in effect
     * has no such wheel to choose, they are refused with {@code UNKNOWN_WHEEL}.
     */
    public SpinEngine wheel(String name) {
        return new SpinEngine(calls.on(name));
    }

    /**
     * This engine, for a player who owns these prizes besides those won here. Its draws, odds and choices leave out the ones that
     * are {@linkplain dev.luckyreward.campaign.Prize#unique() unique}, and ignore any other id. The set is not stored,
     * so give it with each call.
     */
    public SpinEngine owning(Set<String> prizeIds) {
        return new SpinEngine(calls.owning(prizeIds));
    }

    /**
     * Makes this the player's featured prize, under the wheel's rule that {@linkplain Pity#playerChooses offers it}. The
     * count towards an earlier choice starts afresh. Choosing the same prize again changes nothing, so it is safe to repeat
     * after any fault. A prize that is not on the list, or is unique and won or {@linkplain #owning owned}, is refused
     * with {@code UNKNOWN_CHOICE}.
     *
     * @return whether the choice changed
     */
    public boolean choose(long uid, String prizeId) {
        return calls.choose(uid, prizeId).await();
    }

    /** Where the player stands. It changes nothing. */
    public PlayerStatus status(long uid) {
        return calls.queries().status(uid).await();
    }

    /** The player's latest records, newest first. The limit is from 1 to 1,000. */
    public List<SpinRecord> records(long uid, int limit) {
        return calls.queries().records(uid, limit, Long.MAX_VALUE).await();
    }

    /** The records older than the one that gave the {@linkplain SpinRecord#cursor() cursor}, newest first. */
    public List<SpinRecord> records(long uid, int limit, String cursor) {
        return calls.queries().records(uid, limit, Cursor.sequence(uid, cursor)).await();
    }

    /** The exact odds of the player's next spin of the wheel, with pity, caps and stock counted. */
    public Odds odds(long uid) {
        return calls.odds(uid).await();
    }

    /** What the player would pay for the next {@code count} spins of the wheel, in each asset that it takes. */
    public Quote quote(long uid, int count) {
        return calls.quote(uid, count).await();
    }

    /** The exact odds of the player's next chest. */
    public Odds chestOdds(long uid) {
        return calls.chestOdds(uid).await();
    }

    /**
     * Adds spins, once for each key. Safe to repeat after any fault.
     *
     * @throws ConflictException if the key was used for another player, kind or amount
     */
    public GrantOutcome grant(long uid, Grant grant) {
        return calls.grant(uid, grant).await();
    }

    /**
     * Takes back what is left of a grant, and blocks the key if the grant has yet to come. Safe to repeat.
     *
     * @throws ConflictException if the key belongs to another player
     */
    public Revocation revoke(long uid, String key) {
        return calls.revoke(uid, key).await();
    }

    /** The same calls in a form that does not block, for servers that run on an event loop. */
    public AsyncSpinEngine async() {
        return new AsyncSpinEngine(calls);
    }

    /** Begins to set up a dispatcher that delivers this campaign's payouts to the handler. */
    public PayoutDispatcher.Builder payouts(PayoutHandler handler) {
        return new DispatcherBuilder(runtime.node(), runtime.campaignId(), handler);
    }

    /** Like {@link #payouts}, for a handler that takes up to {@code batchSize} payouts at a time, 500 at most. */
    public PayoutDispatcher.Builder payoutsInBatches(int batchSize, PayoutBatchHandler handler) {
        return new DispatcherBuilder(runtime.node(), runtime.campaignId(), batchSize, handler);
    }

    /** Publishing, pausing, reports, import and erasure. */
    public Operator operator() {
        return new Operator(runtime);
    }

    /** Collects the optional settings. */
    public static final class Builder {
        private final Campaign campaign;
        private final LuckyReward.Builder events;

        private Builder(Campaign campaign, LuckyReward.Builder events) {
            this.campaign = campaign;
            this.events = events;
        }

        /** See {@link LuckyReward.Builder#clock}. */
        public Builder clock(InstantSource clock) {
            events.clock(clock);
            return this;
        }

        /** See {@link LuckyReward.Builder#deadline}. */
        public Builder deadline(Duration deadline) {
            events.deadline(deadline);
            return this;
        }

        /** See {@link LuckyReward.Builder#listener}. */
        public Builder listener(SpinListener listener) {
            events.listener(listener);
            return this;
        }

        /** See {@link LuckyReward.Builder#wallet}. */
        public Builder wallet(Wallet wallet) {
            events.wallet(wallet);
            return this;
        }

        Builder random(Supplier<ReplayableRandom> random) {
            events.random(random);
            return this;
        }

        /**
         * Stores the campaign's version if it is new. The engine then plays the highest stored version in effect.
         *
         * @throws SetupException if the version contradicts a stored one, or the campaign was deleted
         */
        public SpinEngine build() {
            return events.build().start(campaign);
        }
    }
}

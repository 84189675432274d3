package dev.luckyreward;

import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.internal.Cursor;
import dev.luckyreward.internal.engine.PlayerCalls;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/**
 * The calls of a {@link SpinEngine} in a form that returns at once. Get it from {@link LuckyReward#asyncEngine} or
 * {@link SpinEngine#async()}.
 *
 * <p>Each stage has the deadline and the outcomes of the blocking call, and fails with what that would throw. Only a bad
 * argument is thrown at once. A call that is refused at once, as under overload, returns a stage that has already failed.
 *
 * <p>Stages complete on a few shared threads, with the caller's context class loader. Those hold no connection, so a
 * callback cannot hold up a commit. One that blocks delays other callbacks, so hand such work to an executor of your own.
 * A callback may {@code join} another call, up to seven deep. If every thread waits on a latch or the like, stages complete
 * only at their deadlines.
 *
 * <p>{@code toCompletableFuture().cancel(...)} returns true only if nothing is written or ever will be. Once the commit
 * has begun it returns false, and the stage completes as usual.
 */
public final class AsyncSpinEngine {
    private final PlayerCalls calls;

    AsyncSpinEngine(PlayerCalls calls) {
        this.calls = calls;
    }

    /** See {@link SpinEngine#openChest(long, String)}. */
    public CompletionStage<SpinResult> openChest(long uid, String source) {
        return calls.openChest(uid, source).stage();
    }

    /** See {@link SpinEngine#spin(long, String)}. */
    public CompletionStage<SpinResult> spin(long uid, String source) {
        return calls.spin(uid, source).stage();
    }

    /** See {@link SpinEngine#spin(long, String, int)}. */
    public CompletionStage<List<SpinResult>> spin(long uid, String source, int count) {
        return calls.spin(uid, source, count).stage();
    }

    /** See {@link SpinEngine#buyAndSpin(long, String, int, String)}. */
    public CompletionStage<List<SpinResult>> buyAndSpin(long uid, String source, int count, String orderKey) {
        return buyAndSpin(uid, source, Order.of(orderKey, count));
    }

    /** See {@link SpinEngine#buyAndSpin(long, String, Order)}. */
    public CompletionStage<List<SpinResult>> buyAndSpin(long uid, String source, Order order) {
        return calls.buyAndSpin(uid, source, order).stage();
    }

    /** See {@link SpinEngine#purchase}. */
    public CompletionStage<List<SpinResult>> purchase(long uid, String source, Order order) {
        return calls.purchase(uid, source, order).stage();
    }

    /** See {@link SpinEngine#wheel}. */
    public AsyncSpinEngine wheel(String name) {
        return new AsyncSpinEngine(calls.on(name));
    }

    /** See {@link SpinEngine#owning}. */
    public AsyncSpinEngine owning(Set<String> prizeIds) {
        return new AsyncSpinEngine(calls.owning(prizeIds));
    }

    /** See {@link SpinEngine#choose}. */
    public CompletionStage<Boolean> choose(long uid, String prizeId) {
        return calls.choose(uid, prizeId).stage();
    }

    /** See {@link SpinEngine#status(long)}. */
    public CompletionStage<PlayerStatus> status(long uid) {
        return calls.queries().status(uid).stage();
    }

    /** See {@link SpinEngine#records(long, int)}. */
    public CompletionStage<List<SpinRecord>> records(long uid, int limit) {
        return calls.queries().records(uid, limit, Long.MAX_VALUE).stage();
    }

    /** See {@link SpinEngine#records(long, int, String)}. */
    public CompletionStage<List<SpinRecord>> records(long uid, int limit, String cursor) {
        return calls.queries().records(uid, limit, Cursor.sequence(uid, cursor)).stage();
    }

    /** See {@link SpinEngine#odds(long)}. */
    public CompletionStage<Odds> odds(long uid) {
        return calls.odds(uid).stage();
    }

    /** See {@link SpinEngine#quote}. */
    public CompletionStage<Quote> quote(long uid, int count) {
        return calls.quote(uid, count).stage();
    }

    /** See {@link SpinEngine#chestOdds(long)}. */
    public CompletionStage<Odds> chestOdds(long uid) {
        return calls.chestOdds(uid).stage();
    }

    /** See {@link SpinEngine#grant(long, Grant)}. */
    public CompletionStage<GrantOutcome> grant(long uid, Grant grant) {
        return calls.grant(uid, grant).stage();
    }

    /** See {@link SpinEngine#revoke(long, String)}. */
    public CompletionStage<Revocation> revoke(long uid, String key) {
        return calls.revoke(uid, key).stage();
    }
}

package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.OpenOrder;
import dev.luckyreward.internal.rules.Outcome;
import dev.luckyreward.internal.rules.PlayerCommand;
import dev.luckyreward.internal.rules.PurchaseRules;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/**
 * One purchase, under the player's lock: it opens the order, has the wallet debit it, and draws it. A refusal on the way
 * is refunded at once. A fault leaves the order open, for a repeat of the call to draw or a dispatcher to refund.
 */
final class Purchase extends PlayerUpdate<List<SpinResult>> {
    /** How long after the call's deadline a repeat can still use its debit. */
    private static final Duration TIME_TO_REPEAT = Duration.ofSeconds(10);

    private final long uid;
    private final PurchaseRules rules;
    private final WalletCalls wallet;

    Purchase(CampaignRuntime runtime, long uid, PurchaseRules rules) {
        super(runtime, Operation.PURCHASE, uid, rules.order().key(), rules.draw(), runtime.node().lock);
        this.uid = uid;
        this.rules = rules;
        this.wallet = runtime.node().wallet();
    }

    @Override
    CompletableFuture<Integer> run() {
        wallet.requireRefunds(runtime.campaignId());
        ReplayableRandom keys = runtime.node().random.get();
        AtomicReference<PurchaseRules.Opening> opening = new AtomicReference<>();
        PlayerCommand<List<SpinResult>> open = (versions, view, now) -> {
            Outcome<PurchaseRules.Opening> outcome =
                    rules.open(versions, view, now, keys, runtime.deadline().plus(TIME_TO_REPEAT));
            opening.set(outcome.answer());
            return new Outcome<>(outcome.answer().results(), outcome.change());
        };
        return update(open, call, runtime.now()).thenCompose(size -> {
            PurchaseRules.Opening opened = Objects.requireNonNull(opening.get());
            return opened.open()
                    .map(order -> pay(order, opened.resumed()))
                    .orElseGet(() -> CompletableFuture.completedFuture(size));
        });
    }

    private CompletableFuture<Integer> pay(OpenOrder order, boolean resumed) {
        // From here on money may move, so the caller can no longer be told that nothing was written.
        if (!call.isWanted() || (!call.mayHaveWritten() && !call.beginCommit())) {
            return CompletableFuture.failedFuture(Blocking.cutShort(call));
        }
        return (order.cancelled() ? CompletableFuture.completedFuture(false) : wallet.debit(order.charge()))
                .thenCompose(paid -> paid
                        ? update(drawing(order), Call.within(call.remaining()), runtime.now())
                        : CompletableFuture.failedFuture(new SpinRejectedException(Reason.INSUFFICIENT_FUNDS)))
                .exceptionallyCompose(failure -> Blocking.unwrap(failure) instanceof SpinRejectedException
                                || Blocking.unwrap(failure) instanceof ConflictException
                        ? refund(order, resumed, Blocking.unwrap(failure))
                        : CompletableFuture.failedFuture(failure));
    }

    /**
     * A declined charge is refunded too, since another call may have sent the same debit. An earlier call's order was
     * refused on that call's terms, so this one then starts afresh.
     */
    private CompletableFuture<Integer> refund(OpenOrder order, boolean resumed, Throwable refusal) {
        boolean costNothing = !resumed
                && refusal instanceof SpinRejectedException rejected
                && rejected.reason() == Reason.INSUFFICIENT_FUNDS;
        return wallet.refund(runtime.campaignId(), uid, order.charge().key())
                .exceptionallyCompose(failure ->
                        costNothing ? CompletableFuture.completedFuture(0) : CompletableFuture.failedFuture(failure))
                .thenCompose(size -> {
                    call.rolledBack();
                    return resumed ? run() : CompletableFuture.failedFuture(refusal);
                });
    }

    private PlayerCommand<List<SpinResult>> drawing(OpenOrder paid) {
        return new PlayerCommand<>() {
            @Override
            public Outcome<List<SpinResult>> apply(CampaignVersions versions, PlayerView view, Instant now) {
                return rules.draw(versions, view, now, paid);
            }

            @Override
            public int draws() {
                return rules.order().spins();
            }
        };
    }

    /** The spins are not stored, but the order is still open and paid. */
    @Override
    void notCommitted(Throwable lostReply) {
        fail(lostReply);
    }
}

package dev.luckyreward.internal.engine;

import dev.luckyreward.SetupException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.rules.OpenOrder;
import dev.luckyreward.internal.rules.Outcome;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinRepository;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A node's calls of the host's wallet. Each gets a thread of its own and none is queued, so a call that hangs delays no
 * other, and none can join a transaction of the caller's.
 */
public final class WalletCalls {
    private static final int MAX_THREADS = 1_000;

    /** So that one player whose account hangs cannot take all threads by trying again. */
    private static final int MAX_FOR_ONE_PLAYER = 8;

    private static final String ALL_CAMPAIGNS = "";

    private final Node node;
    private final @Nullable Wallet wallet;
    private final Map<Long, Integer> callsByUid = new ConcurrentHashMap<>();
    private final Set<String> dispatched = ConcurrentHashMap.newKeySet();
    private final Executor threads = new ThreadPoolExecutor(
            0, MAX_THREADS, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), this::newThread, (work, pool) -> {
                throw overloaded();
            });

    WalletCalls(Node node, @Nullable Wallet wallet) {
        this.node = node;
        this.wallet = wallet;
    }

    /** Notes that a dispatcher of this campaign, or with null of all, has been started or drained. */
    public void dispatcherRuns(@Nullable String campaignId) {
        dispatched.add(Objects.requireNonNullElse(campaignId, ALL_CAMPAIGNS));
    }

    /** A closed dispatcher still counts: the host may build one for each drain, and starts one again after a restart. */
    void requireRefunds(String campaignId) {
        required();
        if (!dispatched.contains(ALL_CAMPAIGNS) && !dispatched.contains(campaignId)) {
            throw new SetupException("This node runs no payout dispatcher for " + campaignId
                    + ", so nothing would refund a purchase that a crash cuts short."
                    + " First call payouts(handler).build().start(), or drain(), on the same LuckyReward or engine");
        }
    }

    private Wallet required() {
        if (wallet == null) {
            throw new SetupException("This node has no wallet. Give it one with LuckyReward.Builder.wallet");
        }
        return wallet;
    }

    CompletableFuture<Boolean> debit(Charge charge) {
        return call(charge, () -> required().debit(named(charge)));
    }

    /** For a dispatcher that finds an order which no call has finished. It blocks for the node's deadline at most. */
    public void refund(Payout order) {
        required();
        node.await(call -> refund(order.campaignId(), order.uid(), order.key()));
    }

    /**
     * Cancels the order, has the wallet refund it, and ends it. Any node can repeat any of these steps. It goes on after
     * its caller has stopped waiting, so that a slow wallet gets there too.
     */
    CompletableFuture<Integer> refund(String campaignId, long uid, String chargeKey) {
        AtomicReference<Optional<OpenOrder>> found = new AtomicReference<>(Optional.empty());
        return update(campaignId, uid, view -> {
                    Outcome<Optional<OpenOrder>> cancelled = OpenOrder.cancel(campaignId, view.player(), chargeKey);
                    found.set(cancelled.answer());
                    return cancelled.change();
                })
                .thenCompose(size -> Objects.requireNonNull(found.get())
                        .map(this::refund)
                        .orElseGet(() -> CompletableFuture.completedFuture(0)));
    }

    private CompletableFuture<Integer> refund(OpenOrder order) {
        Charge charge = order.charge();
        return call(charge, () -> required().refund(named(charge)))
                .thenCompose(wasCharged -> update(
                        charge.campaignId(),
                        charge.uid(),
                        view -> order.refunded(view.player(), wasCharged, node.now())));
    }

    private CompletableFuture<Integer> update(String campaignId, long uid, SpinRepository.Decision decision) {
        return node.repository().update(campaignId, uid, decision, Call.within(node.deadline()));
    }

    private CompletableFuture<Boolean> call(Charge charge, Callable<Boolean> work) {
        boolean hasRoom = callsByUid.merge(charge.uid(), 1, Integer::sum) <= MAX_FOR_ONE_PLAYER;
        return CompletableFuture.completedFuture(work)
                .thenApplyAsync(
                        WalletCalls::ask,
                        hasRoom
                                ? threads
                                : refused -> {
                                    throw overloaded();
                                })
                .whenComplete((answer, failure) -> callsByUid.compute(
                        charge.uid(), (uid, calls) -> calls == null || calls == 1 ? null : calls - 1));
    }

    private Charge named(Charge charge) {
        return charge.withTextId(node.textIds().newest(List.of(charge.uid())).apply(charge.uid()));
    }

    /** Whatever the wallet throws is a fault, even a refusal of this library's. */
    private static boolean ask(Callable<Boolean> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new UnavailableException("The wallet failed: " + e, e);
        }
    }

    private Thread newThread(Runnable work) {
        Thread thread = Threads.daemon(new Thread(null, work, "lucky-reward-wallet", 0, false));
        thread.setContextClassLoader(required().getClass().getClassLoader());
        return thread;
    }

    private static UnavailableException overloaded() {
        return new UnavailableException("Too many calls of the wallet have not returned");
    }
}

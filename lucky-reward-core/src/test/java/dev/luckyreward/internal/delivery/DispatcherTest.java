package dev.luckyreward.internal.delivery;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.contract.Relay;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Delivery of payouts to the host's wallet. */
@ExtendWith(Rig.InMemory.class)
class DispatcherTest {
    @Test
    void drainingPaysEachPayoutOnceAndTellsTheListener(Rig rig) {
        rig.owing(9);
        rig.advance(SECOND);
        Queue<String> heard = new ConcurrentLinkedQueue<>();
        SpinListener listener = new SpinListener() {
            @Override
            public void payoutAttempted(Payout payout, Duration lag) {
                heard.add(payout.state() + " after " + lag);
            }
        };
        SpinEngine other = rig.node(rig.daily(200).wheel(GEMS), rig.repository(), rig.lock)
                .listener(listener)
                .build();
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();
        PayoutDispatcher dispatcher = rig.dispatcher(other.payouts(sent::add));

        assertThat(dispatcher.drain()).isEqualTo(9);
        rig.advance(DAY);
        assertThat(dispatcher.drain()).isZero();

        assertThat(sent).extracting(Payout::key).hasSize(9).doesNotHaveDuplicates();
        assertThat(heard).hasSize(9).containsOnly("PAID after PT1S");
        assertThat(other.operator().reconcile().assets())
                .containsOnly(entry("gem", new Reconciliation.Asset(45, 45, 0, 0, 0)));
    }

    @Test
    void aDrainThatIsInterruptedStillStoresWhatBecameOfItsAttempts(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Thread drainer = Thread.currentThread();
        PayoutHandler interrupting = payout -> {
            drainer.interrupt();
            new CompletableFuture<Boolean>().get();
        };

        try {
            assertThat(rig.dispatcher(engine.payouts(interrupting).maxAttempts(1))
                            .drain())
                    .isZero();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(engine.operator().payoutBacklog().parked()).isEqualTo(1);
    }

    @Test
    void aPoisonedPayoutBlocksNoOther(Rig rig) {
        SpinEngine engine = rig.owing(5);
        PayoutHandler poisoned = payout -> {
            if (payout.sequence() == 2) {
                throw new StackOverflowError();
            }
        };

        assertThat(rig.dispatcher(engine.payouts(poisoned).concurrency(1)).drain())
                .isEqualTo(4);

        assertThat(engine.operator().payoutBacklog().pending()).isEqualTo(1);
    }

    @Test
    void aCreditThatCouldNotBeMarkedPaidIsSentAgainLaterUnderTheSameKey(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Relay broken = new Relay(rig.store) {
            @Override
            public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
                return CompletableFuture.failedFuture(new IllegalStateException("The store went away"));
            }
        };
        List<String> sent = new CopyOnWriteArrayList<>();
        PayoutHandler wallet = payout -> sent.add(payout.key());
        SpinEngine unlucky =
                rig.node(rig.daily(200).wheel(GEMS), broken, rig.lock).build();
        assertThatThrownBy(rig.dispatcher(unlucky.payouts(wallet).lease(DAY))::drain)
                .isInstanceOf(UnavailableException.class);
        PayoutDispatcher healthy = rig.dispatcher(engine.payouts(wallet));

        rig.advance(DAY.minus(MILLI));
        assertThat(healthy.drain()).isZero();
        rig.advance(MILLI);
        assertThat(healthy.drain()).isEqualTo(1);

        assertThat(sent).hasSize(2).containsOnly(sent.get(0));
    }

    @Test
    void aBackgroundDispatcherRidesOutAFaultOfTheStore(Rig rig) {
        SpinEngine engine = rig.owing(1);
        AtomicInteger claims = new AtomicInteger();
        Relay flaky = new Relay(rig.store) {
            @Override
            public CompletableFuture<List<PayoutClaim>> claim(
                    List<Request> requests, Instant dueBy, Instant leaseEnd, Call call) {
                return claims.incrementAndGet() <= 2
                        ? CompletableFuture.failedFuture(new IllegalStateException("The store went away"))
                        : super.claim(requests, dueBy, leaseEnd, call);
            }
        };

        rig.dispatcher(rig.node(rig.daily(200).wheel(GEMS), flaky, rig.lock)
                        .build()
                        .payouts(payout -> {}))
                .start();

        eventually("it is paid", () -> engine.operator().payoutBacklog().pending() == 0);
    }

    @Test
    void closingWaitsForTheRunningHandlerAndClaimsNoMore(Rig rig) {
        SpinEngine engine = rig.owing(3);
        CompletableFuture<Boolean> entered = new CompletableFuture<>();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        PayoutHandler slow = payout -> {
            entered.complete(true);
            release.get();
        };
        PayoutDispatcher dispatcher =
                rig.dispatcher(engine.payouts(slow).concurrency(1)).start();
        done(entered);

        Thread closer = new Thread(dispatcher::close);
        closer.start();
        eventually("closing has begun", () -> closer.getState() == Thread.State.TIMED_WAITING || !closer.isAlive());
        release.complete(true);
        eventually("closing has ended", () -> !closer.isAlive());

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::state, Payout::attempts)
                .containsExactlyInAnyOrder(
                        tuple(Payout.State.PAID, 0), tuple(Payout.State.PENDING, 0), tuple(Payout.State.PENDING, 0));
        assertThatIllegalStateException().isThrownBy(dispatcher::drain).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(dispatcher::start).withMessageContaining("closed");
    }

    @Test
    void failuresBackOffWithJitterUpToTheLongestPause(Rig rig) {
        SpinEngine engine = rig.owing(12);
        PayoutDispatcher dispatcher = rig.dispatcher(engine.payouts(payout -> {
                    throw new IllegalStateException("down");
                })
                .concurrency(12)
                .backoff(SECOND.multipliedBy(10), SECOND.multipliedBy(30)));

        for (long pause : new long[] {10_000, 20_000, 30_000, 30_000}) {
            assertThat(dispatcher.drain()).isZero();
            List<Payout> waiting = engine.operator().exportPlayer(UID).payouts();
            assertThat(waiting)
                    .allSatisfy(payout -> assertThat(payout.dueAt())
                            .isBetween(
                                    rig.now().plusMillis(pause / 2), rig.now().plusMillis(pause)));
            assertThat(waiting.stream().map(Payout::dueAt).distinct()).hasSizeGreaterThan(1);

            rig.advance(Duration.ofMillis(pause / 2 - 1));
            dispatcher.drain();
            assertThat(engine.operator().exportPlayer(UID).payouts()).isEqualTo(waiting);
            rig.advance(Duration.ofMillis(pause / 2 + 1));
        }
    }

    @Test
    void aCampaignsBacklogHoldsUpNoOtherCampaignsPayouts(Rig rig) {
        rig.owing(100);
        rig.advance(SECOND);
        rig.owingIn("small", 5);
        CountDownLatch smallIsPaid = new CountDownLatch(5);
        CountDownLatch backlogHasBegun = new CountDownLatch(1);
        PayoutHandler wallet = payout -> {
            if (payout.campaignId().equals("small")) {
                backlogHasBegun.await();
                smallIsPaid.countDown();
            } else {
                backlogHasBegun.countDown();
                smallIsPaid.await();
            }
        };

        assertThat(rig.dispatcher(rig.entryPoint().payouts(wallet).concurrency(1))
                        .drain())
                .isEqualTo(105);
    }
}

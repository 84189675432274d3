package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Delivery of payouts to the host's wallet. */
interface DispatcherCases {
    @Test
    default void drainingPaysEachPayoutOnceAndTellsTheListener(Rig rig) {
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
                .containsOnly(entry("gem", new Reconciliation.Asset(45, 45, 0, 0)));
    }

    @Test
    default void theTargetsRewardIsDeliveredLikeAnyPrize(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(100, CROWN), 0);
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();

        rig.dispatcher(engine.payouts(sent::add)).drain();

        assertThat(sent)
                .extracting(Payout::uid, Payout::cause, Payout::asset, Payout::amount)
                .containsExactly(tuple(UID, Payout.Cause.TARGET, "crown", 1L));
        assertThat(engine.operator().payoutBacklog().pending()).isZero();
    }

    @Test
    default void aDrainThatIsInterruptedStillStoresWhatBecameOfItsAttempts(Rig rig) {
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
    default void aPoisonedPayoutBlocksNoOther(Rig rig) {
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
    default void aHangingHandlerBlocksNeitherOtherPayoutsNorThePlayer(Rig rig) {
        SpinEngine engine = rig.owing(5);
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        PayoutHandler hanging = payout -> {
            if (payout.sequence() == 2) {
                release.get();
            }
        };
        rig.dispatcher(engine.payouts(hanging).concurrency(2).lease(DAY)).start();

        eventually(
                "the others are paid", () -> engine.operator().payoutBacklog().pending() == 1);
        engine.spin(UID, WEB);
        eventually(
                "the new one is paid", () -> engine.operator().payoutBacklog().pending() == 1);
        release.complete(true);

        eventually(
                "the slow one is paid", () -> engine.operator().payoutBacklog().pending() == 0);
    }

    @Test
    default void aCreditThatCouldNotBeMarkedPaidIsSentAgainLaterUnderTheSameKey(Rig rig) {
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
    default void aBackgroundDispatcherRidesOutAFaultOfTheStore(Rig rig) {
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
    default void closingWaitsForTheRunningHandlerAndClaimsNoMore(Rig rig) {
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
                        tuple(Payout.State.PAID, 1), tuple(Payout.State.PENDING, 0), tuple(Payout.State.PENDING, 0));
        assertThatIllegalStateException().isThrownBy(dispatcher::drain).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(dispatcher::start).withMessageContaining("closed");
    }

    @Test
    default void twoDispatchersCreditEachPayoutOnceThroughAnUnreliableWallet(Rig rig) {
        assertCreditedOnce(rig, 300);
    }

    @Test
    @Tag("slow")
    default void twoDispatchersCreditTenThousandPayoutsOnceThroughAnUnreliableWallet(Rig rig) {
        assertCreditedOnce(rig, 10_000);
    }

    private static void assertCreditedOnce(Rig rig, int count) {
        List<SpinEngine> nodes = rig.twoNodes(rig.daily(100).wheel(GEMS), rig.lock);
        for (int uid = 0; uid < count / 100; uid++) {
            nodes.get(0).openChest(uid, WEB);
            nodes.get(0).spin(uid, WEB, 100);
        }
        Map<String, Long> wallet = new ConcurrentHashMap<>();
        Queue<String> attempts = new ConcurrentLinkedQueue<>();
        PayoutHandler unreliable = payout -> {
            attempts.add(payout.key() + " " + payout.attempts());
            // Three in ten fail: two before the credit, and one after it.
            int roll = new SplittableRandom((payout.uid() * 1_000 + payout.sequence()) * 1_000 + payout.attempts())
                    .nextInt(10);
            if (roll >= 2) {
                wallet.putIfAbsent(payout.key(), payout.amount());
            }
            if (roll < 3) {
                throw new IllegalStateException("The wallet failed");
            }
        };

        nodes.forEach(node -> rig.dispatcher(node.payouts(unreliable)
                        .concurrency(32)
                        .backoff(MILLI, MILLI)
                        .maxAttempts(100))
                .start());
        // Waiting a hundred at a time keeps the limit on a stall, and off the whole run.
        IntStream.iterate(count - 100, left -> left >= 0, left -> left - 100)
                .forEach(left -> eventually("another hundred are paid", () -> {
                    rig.advance(Duration.ofMillis(50));
                    return nodes.get(0).operator().payoutBacklog().pending() <= left;
                }));

        assertThat(wallet.values()).hasSize(count).containsOnly(5L);
        assertThat(attempts).hasSizeGreaterThan(count);
        assertThat(new HashSet<>(attempts))
                .as("no attempt goes to both dispatchers")
                .hasSameSizeAs(attempts);
        assertThat(nodes.get(1).operator().reconcile().assets())
                .containsOnly(entry("gem", new Reconciliation.Asset(5L * count, 5L * count, 0, 0)));
    }

    @Test
    default void pagesOfParkedPayoutsHoldEachOnceThoughAllWereParkedAtOneInstant(Rig rig) {
        SpinEngine engine = rig.owing(25);
        rig.dispatcher(engine.payouts(payout -> {
                            throw new IllegalStateException("down");
                        })
                        .maxAttempts(1))
                .drain();
        Operator operator = engine.operator();

        assertThat(IntStream.of(0, 10, 20, 30).boxed().flatMap(offset -> operator.parkedPayouts(10, offset).stream()))
                .hasSize(25)
                .containsExactlyElementsOf(operator.parkedPayouts(100));
        Checks.assertBadInput("offset", () -> operator.parkedPayouts(10, -1));
    }
}

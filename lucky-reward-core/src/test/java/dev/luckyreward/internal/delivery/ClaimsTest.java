package dev.luckyreward.internal.delivery;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.contract.PayoutTap;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Payouts are claimed many at a time, and waiting for the handler costs them nothing. */
@ExtendWith(Rig.InMemory.class)
class ClaimsTest {
    @Test
    void aQuickWalletIsServedByFewClaimsAndSeesOnlyItsConcurrency(Rig rig) {
        SpinEngine engine = rig.owing(100);
        engine.spin(UID, WEB, 100);
        PayoutTap tap = new PayoutTap(rig.store);
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        PayoutHandler wallet = payout -> {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            Thread.sleep(1);
            inside.decrementAndGet();
        };

        assertThat(rig.dispatcher(tap.node(rig).payouts(wallet).concurrency(3)).drain())
                .isEqualTo(200);

        assertThat(most).hasValueBetween(1, 3);
        assertThat(tap.requests).hasSizeLessThan(30);
        assertThat(tap.settled).hasSizeLessThan(50);
    }

    @Test
    void aStreamOfWinsIsSettledInBulk(Rig rig) {
        rig.owing(0);
        PayoutTap tap = new PayoutTap(rig.store);
        SpinEngine engine = tap.node(rig);
        long startNanos = System.nanoTime();
        try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
            dispatcher.start();
            for (int win = 0; win < 200; win++) {
                engine.spin(UID, WEB);
                LockSupport.parkNanos(MILLI.toNanos());
            }
            eventually("all are paid", () -> engine.operator().payoutBacklog().pending() == 0);
        }

        int rounds = 1 + (int) Duration.ofNanos(System.nanoTime() - startNanos).toMillis() / 100;
        assertThat(tap.requests).as("two at most in each round of 100 ms").hasSizeLessThanOrEqualTo(2 * rounds);
        assertThat(tap.settled).as("one in each round").hasSizeBetween(1, rounds + 1);
    }

    @Test
    void payoutsThatWaitBehindAStuckHandlerGoToAnotherNodeUntouched(Rig rig) {
        SpinEngine engine = rig.owing(20);
        Stuck stuck = new Stuck(rig);
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();
        PayoutDispatcher other = rig.dispatcher(engine.payouts(sent::add).maxAttempts(1));
        assertThat(other.drain()).isZero();

        rig.advance(DAY.dividedBy(2));

        eventually("the other node has paid them", () -> other.drain() >= 0 && sent.size() == 20 - Stuck.AT);
        assertThat(stuck.tap.requests).as("a node that is stuck claims no more").hasSize(1);

        assertThat(sent).extracting(Payout::attempts).containsOnly(1);
        stuck.release.countDown();
        eventually("all are paid", () -> engine.operator().payoutBacklog().equals(new PayoutBacklog(0, null, 0)));
        assertThat(stuck.calls).hasValue(Stuck.AT);
    }

    @Test
    void closingGivesBackWhatWaitsAsItWasFound(Rig rig) {
        SpinEngine engine = rig.owing(20);
        List<Payout> owed = engine.operator().exportPlayer(UID).payouts();
        Stuck stuck = new Stuck(rig);

        Thread closer = new Thread(stuck.dispatcher::close);
        closer.start();
        eventually(
                "some are given back",
                () -> stuck.tap.settled.stream()
                        .flatMap(List::stream)
                        .anyMatch(claim -> claim.payout().state() == Payout.State.PENDING));
        stuck.release.countDown();
        eventually("closing has ended", () -> !closer.isAlive());

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .filteredOn(payout -> payout.state() != Payout.State.PAID)
                .hasSize(20 - Stuck.AT)
                .isSubsetOf(owed);
    }

    @Test
    void aProcessThatKeepsDyingUsesNoAttemptOfThePayoutsThatItHadClaimed(Rig rig) {
        SpinEngine engine = rig.owing(9);
        for (int death = 0; death < 3; death++) {
            List<PayoutStore.Request> all = List.of(new PayoutStore.Request(rig.id, START, 9));
            List<PayoutClaim> lost = await(
                    call -> rig.store.payouts().claim(all, rig.now(), rig.now().plus(SECOND), call));
            assertThat(lost).hasSize(9);
            rig.advance(SECOND);
        }
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();

        assertThat(rig.dispatcher(engine.payouts(sent::add).maxAttempts(1)).drain())
                .isEqualTo(9);

        assertThat(sent).extracting(Payout::attempts).containsOnly(1);
    }

    @Test
    void aLeaseIsRenewedWhileItsHandlerRuns(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Duration lease = Duration.ofSeconds(4);
        PayoutTap tap = new PayoutTap(rig.store);
        PayoutDispatcher other = rig.dispatcher(engine.payouts(payout -> {}));
        CompletableFuture<Integer> takenByOther = new CompletableFuture<>();
        PayoutHandler slow = payout -> {
            rig.advance(lease);
            eventually(
                    "the lease is renewed",
                    () -> tap.settled.stream()
                            .anyMatch(claims -> claims.get(0).payout().state() == Payout.State.PENDING));
            takenByOther.complete(other.drain());
            throw new IllegalStateException("The wallet failed");
        };

        rig.dispatcher(tap.node(rig).payouts(slow).lease(lease).maxAttempts(1)).drain();

        assertThat(done(takenByOther)).isZero();
        assertThat(engine.operator().parkedPayouts(9))
                .extracting(Payout::attempts)
                .containsExactly(1);
    }

    @Test
    void anOutcomeThatTheStoreRefusedIsStoredOnceItIsBack(Rig rig) {
        SpinEngine engine = rig.owing(1);
        AtomicInteger settles = new AtomicInteger();
        PayoutTap tap = new PayoutTap(rig.store) {
            @Override
            public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
                cutOff = settles.incrementAndGet() <= 2;
                return super.settle(claims, call);
            }
        };
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();

        rig.dispatcher(tap.node(rig).payouts(sent::add).lease(DAY)).start();

        eventually("it is marked paid", () -> engine.operator().payoutBacklog().pending() == 0);
        assertThat(sent).hasSize(1);
    }

    /** A dispatcher with one slot, whose wallet is quick at first and then hangs, with claimed payouts behind it. */
    private static final class Stuck {
        static final int AT = 3;

        final AtomicInteger calls = new AtomicInteger();
        final CountDownLatch release = new CountDownLatch(1);
        final PayoutTap tap;
        final PayoutDispatcher dispatcher;

        Stuck(Rig rig) {
            tap = new PayoutTap(rig.store);
            PayoutHandler wallet = payout -> {
                if (calls.incrementAndGet() == AT) {
                    release.await();
                }
            };
            dispatcher = rig.dispatcher(
                            tap.node(rig).payouts(wallet).concurrency(1).lease(DAY))
                    .start();
            eventually("the wallet hangs", () -> calls.get() == AT);
        }
    }
}

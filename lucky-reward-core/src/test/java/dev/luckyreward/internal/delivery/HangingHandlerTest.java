package dev.luckyreward.internal.delivery;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a handler that does not return can hold up. */
@ExtendWith(Rig.InMemory.class)
class HangingHandlerTest {
    private static final Duration SHORT_LEASE = Duration.ofMillis(50);

    /** Waiting on it ignores interrupts, as a read from a socket does. */
    private final Semaphore silentSocket = new Semaphore(0);

    @AfterEach
    void answer() {
        silentSocket.release(100_000);
    }

    @Test
    void aHangingHandlerBlocksNeitherOtherPayoutsNorThePlayer(Rig rig) {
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
    void anAttemptThatOutlivesItsLeaseCountsAsFailed(Rig rig) {
        SpinEngine engine = rig.owing(1);
        PayoutHandler hanging = payout -> new CountDownLatch(1).await();

        assertThat(rig.dispatcher(engine.payouts(hanging).lease(Duration.ofMillis(50)))
                        .drain())
                .isZero();

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::state, Payout::attempts, Payout::lastError)
                .containsExactly(tuple(Payout.State.PENDING, 1, "The handler did not finish in time"));
    }

    @Test
    void aPayoutThatHangsItsBatchIsTheOnlyOneToFail(Rig rig) {
        SpinEngine engine = rig.owing(6);
        PayoutBatchHandler wallet = batch -> {
            if (batch.stream().anyMatch(payout -> payout.sequence() == 4)) {
                new CountDownLatch(1).await();
            }
        };

        rig.dispatcher(engine.payoutsInBatches(6, wallet).lease(SECOND).maxAttempts(1))
                .start();

        eventually("none is pending", () -> engine.operator().payoutBacklog().pending() == 0);
        assertThat(engine.operator().parkedPayouts(9))
                .extracting(Payout::sequence)
                .containsExactly(4L);
    }

    @Test
    void aCampaignWhosePayoutsAllHangHoldsOnlyItsOwnConcurrency(Rig rig) {
        rig.owing(10);
        CountDownLatch release = new CountDownLatch(1);
        AtomicInteger hanging = new AtomicInteger();
        rig.dispatcher(rig.entryPoint()
                        .payouts(payout -> {
                            if (payout.campaignId().equals(rig.id)) {
                                hanging.incrementAndGet();
                                release.await();
                            }
                        })
                        .lease(DAY))
                .start();
        try {
            eventually("its payouts hang", () -> hanging.get() >= 4);

            SpinEngine healthy = rig.owingIn(rig.id + "-healthy", 1);

            eventually(
                    "the other is paid",
                    () -> healthy.operator().payoutBacklog().pending() == 0);
            assertThat(hanging).hasValue(4);
        } finally {
            release.countDown();
        }
    }

    @Test
    void aCampaignThatHangsAndIgnoresInterruptsHoldsABoundedNumberOfThreadsAndRecovers(Rig rig) {
        SpinEngine hung = rig.owingIn("hung", 200);
        AtomicInteger hungCalls = new AtomicInteger();
        PayoutHandler wallet = payout -> {
            if (payout.campaignId().equals("hung")) {
                hungCalls.incrementAndGet();
                silentSocket.acquireUninterruptibly();
            }
        };
        PayoutDispatcher dispatcher =
                rig.dispatcher(rig.entryPoint().payouts(wallet).lease(SHORT_LEASE));

        assertThat(dispatcher.drain()).isZero();
        eventually("every call that began has reached the wallet", () -> hungCalls.get() >= 12);
        assertThat(hungCalls).hasValue(12);

        SpinEngine healthy = rig.owingIn("healthy", 250);
        dispatcher.start();
        eventually("the healthy one is paid", () -> isPaidUp(rig, healthy));
        assertThat(hungCalls).as("neither time nor a second loop adds threads").hasValue(12);

        answer();
        eventually("the other is paid once its wallet answers", () -> isPaidUp(rig, hung));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 40})
    void howeverManyCampaignsHangAHealthyOneHasItsFullConcurrency(int campaigns, Rig rig) {
        IntStream.range(0, campaigns).forEach(i -> rig.owingIn("hung-" + i, 10));
        CountDownLatch fourAtOnce = new CountDownLatch(4);
        PayoutHandler wallet = payout -> {
            if (payout.campaignId().startsWith("hung")) {
                silentSocket.acquireUninterruptibly();
            } else {
                fourAtOnce.countDown();
                fourAtOnce.await();
            }
        };
        rig.dispatcher(rig.entryPoint().payouts(wallet).lease(DAY)).start();
        eventually("they hang", () -> silentSocket.getQueueLength() >= 4);

        SpinEngine healthy = rig.owingIn("healthy", 250);

        eventually("all 250 are paid", () -> healthy.operator().payoutBacklog().pending() == 0);
        eventually("each hung one holds four threads", () -> silentSocket.getQueueLength() == 4 * campaigns);
    }

    @Test
    void aPayoutThatHangsForGoodOnEveryAttemptIsParkedAndLeavesThreadsForItsCampaign(Rig rig) {
        SpinEngine engine = rig.owing(1);
        AtomicInteger hungCalls = new AtomicInteger();
        PayoutHandler wallet = payout -> {
            if (payout.sequence() == 2) {
                hungCalls.incrementAndGet();
                silentSocket.acquireUninterruptibly();
            }
        };
        rig.dispatcher(engine.payouts(wallet).concurrency(1).lease(SHORT_LEASE).maxAttempts(6))
                .start();

        eventually("it is parked", () -> isPaidUp(rig, engine));
        engine.spin(UID, WEB, 5);
        eventually("later wins are paid", () -> isPaidUp(rig, engine));

        assertThat(engine.operator().payoutBacklog().parked()).isOne();
        assertThat(hungCalls).hasValue(2);
    }

    /** Moves the clock on, so that retries come due. */
    private static boolean isPaidUp(Rig rig, SpinEngine engine) {
        rig.advance(SECOND);
        return engine.operator().payoutBacklog().pending() == 0;
    }
}

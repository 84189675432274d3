package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** What becomes of a payout that the wallet does not take. */
interface RetryCases {
    @Test
    default void failuresBackOffWithJitterUpToTheLongestPause(Rig rig) {
        SpinEngine engine = rig.owing(12);
        PayoutDispatcher dispatcher = rig.dispatcher(engine.payouts(RetryCases::fail)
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
    default void repeatedFailureParksAPayoutUntilItIsRedriven(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Operator operator = engine.operator();
        PayoutDispatcher failing =
                rig.dispatcher(engine.payouts(RetryCases::fail).maxAttempts(2));
        failing.drain();
        assertThat(operator.payoutBacklog()).isEqualTo(new PayoutBacklog(1, START, 0));
        engine.spin(UID, WEB, 2);
        for (int round = 0; round < 3; round++) {
            rig.advance(SECOND);
            failing.drain();
        }

        List<Payout> parked = operator.parkedPayouts(9);
        assertThat(parked).extracting(Payout::attempts).containsExactly(2, 2, 2);
        assertThat(parked.get(0).lastError())
                .hasSize(200)
                .contains(AWKWARD_TEXT)
                .doesNotContain("\0", "\n");
        assertThat(operator.parkedPayouts(1))
                .extracting(Payout::sequence, Payout::dueAt)
                .containsExactly(tuple(2L, START.plus(SECOND)));
        assertThat(operator.reconcile().assets()).containsOnly(entry("gem", new Reconciliation.Asset(15, 0, 0, 15)));

        String key = parked.get(0).key();
        assertThat(operator.redrive("' OR ''='")).isFalse();
        assertThat(operator.redrive(key)).isTrue();
        assertThat(operator.redrive(key)).isFalse();
        assertThat(operator.payoutBacklog()).isEqualTo(new PayoutBacklog(1, START, 2));
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();
        PayoutDispatcher working = rig.dispatcher(engine.payouts(sent::add).maxAttempts(2));
        working.drain();
        assertThat(sent).extracting(Payout::key, Payout::attempts).containsExactly(tuple(key, 1));
        assertThat(operator.redriveAll()).isEqualTo(2);
        assertThat(working.drain()).isEqualTo(2);
    }

    @Test
    default void anAttemptThatOutlivesItsLeaseCountsAsFailed(Rig rig) {
        SpinEngine engine = rig.owing(1);
        PayoutHandler hanging = payout -> new CountDownLatch(1).await();

        assertThat(rig.dispatcher(engine.payouts(hanging).lease(Duration.ofMillis(50)))
                        .drain())
                .isZero();

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::state, Payout::attempts, Payout::lastError)
                .containsExactly(tuple(Payout.State.PENDING, 1, "The handler did not finish in time"));
    }

    private static void fail(Payout payout) {
        throw new IllegalStateException("No wallet for " + payout.asset() + AWKWARD_TEXT + "\0\n" + "x".repeat(500));
    }
}

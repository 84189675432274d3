package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** A handler that takes many payouts at a time. */
interface PayoutBatchCases {
    @Test
    default void batchesAreFullAndInOrderOfUid(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(5).wheel(GEMS));
        for (long uid = 5; uid > 0; uid--) {
            engine.openChest(uid, WEB);
            engine.spin(uid, WEB, 5);
            rig.advance(MILLI);
        }
        Queue<List<Payout>> batches = new ConcurrentLinkedQueue<>();

        assertThat(rig.dispatcher(engine.payoutsInBatches(10, batches::add)).drain())
                .isEqualTo(25);

        assertThat(batches).extracting(List::size).containsExactlyInAnyOrder(10, 10, 5);
        assertThat(batches)
                .allSatisfy(batch ->
                        assertThat(batch.stream().map(Payout::uid).toList()).isSorted());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.payoutsInBatches(0, batches::add))
                .withMessage("batchSize must be from 1 to 500, not 0");
    }

    @Test
    default void aBadPayoutCostsTheOthersInItsBatchNoAttemptAndIsRetriedAlone(Rig rig) {
        SpinEngine engine = rig.owing(40);
        Queue<Integer> failedSizes = new ConcurrentLinkedQueue<>();
        PayoutBatchHandler wallet = batch -> {
            if (batch.stream().anyMatch(payout -> payout.sequence() == 9)) {
                failedSizes.add(batch.size());
                throw new IllegalStateException("No such account");
            }
        };
        PayoutDispatcher dispatcher =
                rig.dispatcher(engine.payoutsInBatches(40, wallet).maxAttempts(2));

        assertThat(dispatcher.drain()).isEqualTo(39);
        assertThat(failedSizes).startsWith(40).endsWith(1).hasSizeLessThanOrEqualTo(7);
        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::attempts)
                .containsOnly(1);

        failedSizes.clear();
        engine.spin(UID, WEB, 5);
        rig.advance(DAY);
        assertThat(dispatcher.drain()).isEqualTo(5);
        assertThat(failedSizes).containsExactly(1);
        assertThat(engine.operator().parkedPayouts(9))
                .extracting(Payout::sequence)
                .containsExactly(9L);
    }

    @Test
    default void aPayoutThatHangsItsBatchIsTheOnlyOneToFail(Rig rig) {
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
}

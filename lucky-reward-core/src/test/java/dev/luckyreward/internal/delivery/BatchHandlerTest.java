package dev.luckyreward.internal.delivery;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A handler that takes many payouts at a time. */
@ExtendWith(Rig.InMemory.class)
class BatchHandlerTest {
    @Test
    void batchesAreFullAndInOrderOfUid(Rig rig) {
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
    void aBadPayoutCostsTheOthersInItsBatchNoAttemptAndIsRetriedAlone(Rig rig) {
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
                .filteredOn(payout -> payout.state() != Payout.State.PAID)
                .extracting(Payout::attempts)
                .containsExactly(1);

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
    void payoutsThatFailedOneByOneWhileTheWalletWasDownComeInFullBatchesOnceItIsBack(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(100).wheel(GEMS));
        AtomicBoolean down = new AtomicBoolean(true);
        Queue<Integer> paidSizes = new ConcurrentLinkedQueue<>();
        PayoutDispatcher dispatcher = rig.dispatcher(engine.payoutsInBatches(100, batch -> {
                    if (down.get()) {
                        throw new IllegalStateException("The wallet is down");
                    }
                    paidSizes.add(batch.size());
                })
                .maxAttempts(100));
        for (int minute = 0; minute < 120; minute++) {
            if (minute < 40) {
                engine.openChest(minute, WEB);
                engine.spin(minute, WEB, 100);
            }
            dispatcher.drain();
            rig.advance(Duration.ofSeconds(61));
        }
        assertThat(engine.operator().payoutBacklog().pending()).isEqualTo(4_000);

        down.set(false);
        // A poll for each second of the longest pause, so that retries do not simply pile up.
        int paid = 0;
        for (int second = 0; second < 600; second++) {
            paid += dispatcher.drain();
            rig.advance(SECOND);
        }

        assertThat(paid).isEqualTo(4_000);
        assertThat(paidSizes).hasSize(40).containsOnly(100);
    }

    @Test
    void aBadPayoutAmongRetriesParksNoOther(Rig rig) {
        SpinEngine engine = rig.owing(40);
        AtomicBoolean down = new AtomicBoolean(true);
        PayoutBatchHandler wallet = batch -> {
            if (down.get() || batch.stream().anyMatch(payout -> payout.sequence() == 9)) {
                throw new IllegalStateException("No such account");
            }
        };
        PayoutDispatcher dispatcher =
                rig.dispatcher(engine.payoutsInBatches(40, wallet).maxAttempts(2));
        dispatcher.drain();
        down.set(false);
        rig.advance(DAY);

        assertThat(dispatcher.drain()).isEqualTo(39);

        assertThat(engine.operator().parkedPayouts(9))
                .extracting(Payout::sequence)
                .containsExactly(9L);
    }
}

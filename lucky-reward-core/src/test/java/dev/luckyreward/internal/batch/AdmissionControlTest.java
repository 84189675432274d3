package dev.luckyreward.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time is a number here, so nothing depends on the speed of the machine. */
class AdmissionControlTest {
    private static final long MS = 1_000_000;
    private static final long DEADLINE = 3_000 * MS;
    private static final int BATCH = 250;

    private final AdmissionControl admission = new AdmissionControl(1, BATCH);
    private long now;
    private final Queue<Long> waitingSince = new ArrayDeque<>();
    private long refused;
    private long served;
    private long batchTime = 50 * MS;

    @Test
    void aBurstIsNotJudgedByItsFirstSlowBatches() {
        arrive(1);
        for (int batch = 0; batch < 5; batch++) {
            now += 60 * MS;
            admission.served(32, 60 * MS, true);
        }

        arrive(5_000);

        assertThat(refused).isZero();
    }

    @Test
    void aStandingQueueThatIsServedWellWithinTheDeadlineIsNeverRefused() {
        arrive(5_000);

        run(200, BATCH);

        assertThat(refused).isZero();
    }

    @Test
    void oneStalledBatchRefusesNobody() {
        arrive(2_000);
        run(5, BATCH);
        now += 1_000 * MS;
        admission.served(BATCH, 1_000 * MS, true);

        arrive(2_000);

        assertThat(refused).isZero();
    }

    @Test
    void threeTimesCapacityNeverQueuesPastTheDeadlineNorStarvesTheServerAndLeavesLittleBacklog() {
        for (int batch = 0; batch < 100; batch++) {
            run(1, 3 * BATCH);
            assertThat(waitingSince.size())
                    .as("rows, of which 5,000 take a second")
                    .isLessThanOrEqualTo(10_000);
        }

        assertThat(served).as("rows, if every batch was full").isEqualTo(100 * BATCH);

        assertThat(waitingSince).hasSizeLessThan(BATCH);
    }

    @Test
    void aFastQueueUnderThreeTimesCapacityIsShortWithinASecondAndNeverStarved() {
        batchTime = 4 * MS;

        run(250, 3 * BATCH);

        assertThat(waitingSince).as("rows, of which 1,875 take 30 ms").hasSizeBetween(1_000, 1_875);
        assertThat(served).isEqualTo(250 * BATCH);
    }

    @Test
    void aMildOverloadOnAServerOfUnsteadySpeedDoesNotKeepTheQueueLong() {
        int longQueues = 0;
        for (int batch = 0; batch < 1_000; batch++) {
            batchTime = (batch / 10 % 2 == 0 ? 120 : 80) * MS;
            run(1, (int) (3 * batchTime / MS));
            longQueues += waitingSince.size() > 2_500 ? 1 : 0;
        }

        assertThat(served).as("rows, of which 2,500 take a second").isGreaterThan(990 * BATCH);
        assertThat(longQueues).as("batches that left over a second of work").isLessThan(500);
    }

    @Test
    void aBurstThatOverflowsIsNotCutShortByAnOverloadThatHasBeenWorkedOff() {
        run(100, 3 * BATCH);
        run(20, BATCH / 2);
        arrive(AdmissionControl.MAX_JOBS + 1);
        run(5, 0);
        refused = 0;

        arrive(BATCH);

        assertThat(refused).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {4, 12, 30, 50})
    void afterAStallHasFilledTheQueueALoadBelowCapacityIsSoonServedWhole(long batchMillis) {
        batchTime = batchMillis * MS;
        run(5, BATCH);
        arrive(AdmissionControl.MAX_JOBS + 1_000);
        run(1, 0);
        refused = 0;

        run(200, BATCH * 8 / 10);

        assertThat(refused).isLessThan(BATCH);
        assertThat(waitingSince).isEmpty();
    }

    @Test
    void oneCallWithLittleTimeLeftDoesNotCloseTheQueueToABurst() {
        arrive(2_000);
        run(5, BATCH);
        assertThat(admission.admits(2_000, 2_000, 250 * MS, 100 * MS, now)).isFalse();

        arrive(5_000);

        assertThat(refused).isZero();
    }

    @Test
    void afterAnOverloadABurstIsWelcomeAgain() {
        run(100, 3 * BATCH);
        run(20, BATCH / 2);
        refused = 0;

        arrive(5_000);

        assertThat(refused).isZero();
    }

    @Test
    void theSlowBatchesOfAColdStartDoNotCountAgainstALaterBurst() {
        for (int batch = 0; batch < 5; batch++) {
            admission.served(BATCH, 1_000 * MS, true);
        }
        admission.emptied(now);
        arrive(1);
        now += 600 * MS;

        arrive(5_000);

        assertThat(refused).isZero();
    }

    @Test
    void aBatchIsSizedToATenthOfTheTimeLeft() {
        admission.served(100, 200 * MS, true);

        assertThat(admission.batchRows(DEADLINE)).isEqualTo(150);
        assertThat(admission.batchRows(DEADLINE / 3)).isEqualTo(50);
        assertThat(admission.batchRows(0)).isEqualTo(32);
        assertThat(admission.batchRows(20 * DEADLINE)).isEqualTo(BATCH);
    }

    @Test
    void aJobThatWouldExpireInMidBatchIsTooLateButAFreshOneAlwaysGetsItsTry() {
        run(5, BATCH);

        assertThat(admission.isTooLate(2_900 * MS, 100 * MS)).isTrue();
        assertThat(admission.isTooLate(2_800 * MS, 200 * MS)).isTrue();
        assertThat(admission.isTooLate(200 * MS, 100 * MS)).isTrue();
        assertThat(admission.isTooLate(2_000 * MS, 1_000 * MS)).isFalse();
        assertThat(admission.isTooLate(MS, 100 * MS)).isFalse();
    }

    /** Serves one batch after another, while so many jobs arrive during each. */
    private void run(int batches, int arrivals) {
        for (int batch = 0; batch < batches; batch++) {
            arrive(arrivals);
            int rows = Math.min(waitingSince.size(), BATCH);
            IntStream.range(0, rows).forEach(row -> waitingSince.remove());
            served += rows;
            now += batchTime;
            admission.served(rows, batchTime, !waitingSince.isEmpty());
            if (waitingSince.isEmpty()) {
                admission.emptied(now);
            }
        }
    }

    private void arrive(int jobs) {
        for (int job = 0; job < jobs; job++) {
            long longestWait = waitingSince.isEmpty() ? 0 : now - waitingSince.element();
            if (admission.admits(waitingSince.size(), waitingSince.size(), longestWait, DEADLINE, now)) {
                waitingSince.add(now);
            } else {
                refused++;
            }
        }
    }
}

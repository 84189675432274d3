package dev.luckyreward.port;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Time is a number here, so nothing depends on the speed of the machine. */
class PaceTest {
    private static final long MS = 1_000_000;
    private static final long DEADLINE = 3_000 * MS;
    private static final int BATCH = 250;

    private final Pace pace = new Pace(1, BATCH);
    private long now;
    private final Queue<Long> waitingSince = new ArrayDeque<>();
    private long refused;

    @Test
    void aBurstIsNotJudgedByItsFirstSlowBatches() {
        arrive(1);
        for (int batch = 0; batch < 5; batch++) {
            now += 60 * MS;
            pace.served(32, 60 * MS, true);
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
        pace.served(BATCH, 1_000 * MS, true);

        arrive(2_000);

        assertThat(refused).isZero();
    }

    @Test
    void threeTimesCapacityNeverQueuesPastTheDeadlineNorStarvesTheServerAndLeavesLittleBacklog() {
        for (int batch = 0; batch < 100; batch++) {
            run(1, 3 * BATCH);
            assertThat(waitingSince.size())
                    .as("rows, of which 5,000 take a second")
                    .isBetween(1, 10_000);
        }

        assertThat(waitingSince).hasSizeLessThanOrEqualTo(500);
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
            pace.served(BATCH, 1_000 * MS, true);
        }
        pace.emptied(now);
        arrive(1);
        now += 600 * MS;

        arrive(5_000);

        assertThat(refused).isZero();
    }

    @Test
    void aBatchIsSizedToATenthOfTheTimeLeft() {
        pace.served(100, 200 * MS, true);

        assertThat(pace.batchRows(DEADLINE)).isEqualTo(150);
        assertThat(pace.batchRows(DEADLINE / 3)).isEqualTo(50);
        assertThat(pace.batchRows(0)).isEqualTo(32);
        assertThat(pace.batchRows(20 * DEADLINE)).isEqualTo(BATCH);
    }

    @Test
    void aJobThatWouldExpireInMidBatchIsTooLateButAFreshOneAlwaysGetsItsTry() {
        run(5, BATCH);

        assertThat(pace.isTooLate(2_900 * MS, 100 * MS)).isTrue();
        assertThat(pace.isTooLate(2_800 * MS, 200 * MS)).isTrue();
        assertThat(pace.isTooLate(200 * MS, 100 * MS)).isTrue();
        assertThat(pace.isTooLate(2_000 * MS, 1_000 * MS)).isFalse();
        assertThat(pace.isTooLate(MS, 100 * MS)).isFalse();
    }

    /** Serves a batch every 50 ms, while so many jobs arrive during each. */
    private void run(int batches, int arrivals) {
        for (int batch = 0; batch < batches; batch++) {
            arrive(arrivals);
            int rows = Math.min(waitingSince.size(), BATCH);
            IntStream.range(0, rows).forEach(row -> waitingSince.remove());
            now += 50 * MS;
            pace.served(rows, 50 * MS, !waitingSince.isEmpty());
            if (waitingSince.isEmpty()) {
                pace.emptied(now);
            }
        }
    }

    private void arrive(int jobs) {
        for (int job = 0; job < jobs; job++) {
            long longestWait = waitingSince.isEmpty() ? 0 : now - waitingSince.element();
            if (pace.admits(waitingSince.size(), longestWait, false, DEADLINE, now)) {
                waitingSince.add(now);
            } else {
                refused++;
            }
        }
    }
}

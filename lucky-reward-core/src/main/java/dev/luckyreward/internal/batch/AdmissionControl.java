package dev.luckyreward.internal.batch;

import java.util.Arrays;

/**
 * Measures how long a {@link Batcher}'s batches take, and decides from that how large the next may be and whether the
 * queue admits another job. It reads no clock and takes no lock. Times are in nanoseconds.
 *
 * <p>A burst and an overload look alike at first. So a queue takes whatever it can serve well within the deadline, and
 * only while it has to keep refusing does it shorten the wait that it accepts. By the time that an overload ends, there
 * is then little backlog to work off.
 */
final class AdmissionControl {
    static final int MAX_JOBS = 8_000;

    /**
     * A fast queue reaches {@link #MAX_JOBS} long before its wait is too long, so during an overload that limit falls by
     * one job for every so many refusals. At one for one, the lower limit would cause enough refusals to keep falling.
     */
    private static final int REFUSALS_PER_SLOT = 8;

    /** The share of its time left that a job may be expected to wait. */
    private static final long MAX_WAIT_PERCENT = 60;

    /**
     * The wait that is accepted after {@link #TIGHTENING_NANOS} of refusals. It only has to keep the threads busy. A longer one
     * costs throughput: waiting calls outlive a young collection, and then take their answers into the old generation.
     */
    private static final long OVERLOAD_WAIT_NANOS = 30_000_000L;

    private static final long TIGHTENING_NANOS = 3_000_000_000L;

    /** An overload is over after this long with no refusal. */
    private static final long OVERLOAD_ENDS_NANOS = 500_000_000L;

    /** A batch may take this share of its callers' time left. */
    private static final long BATCH_PERCENT = 10;

    /** A smaller batch would take as long, since its time goes to round trips and not to rows. */
    private static final int MIN_BATCH_ROWS = 32;

    private final int threads;
    private final int maxRows;
    private final LastFive batchTimes = new LastFive();

    /** Only from batches that left others waiting: a small batch says little about what a full one can do. */
    private final LastFive rowTimesUnderLoad = new LastFive();

    private long lastRowTime;

    /**
     * Stays true until the queue has emptied. In a mild overload refusals come and go, and the accepted wait would never
     * get short if it were reset at each gap between them.
     */
    private boolean hasRefused;

    private long firstRefusal;
    private long lastRefusal;
    private long refusals;

    AdmissionControl(int threads, int maxRows) {
        this.threads = threads;
        this.maxRows = maxRows;
    }

    void served(int rows, long took, boolean leftOthersWaiting) {
        lastRowTime = Math.max(1, took / rows);
        batchTimes.add(took);
        if (leftOthersWaiting) {
            rowTimesUnderLoad.add(took / rows);
        }
    }

    /** Forgets the measured speed, so that a cold start or a past stall does not cause refusals in the next backlog. */
    void emptied(long now) {
        if (!isOverloaded(now)) {
            rowTimesUnderLoad.clear();
            hasRefused = false;
        }
    }

    /** The most rows for a batch whose first caller has this much time left. */
    int batchRows(long timeLeft) {
        long affordable = lastRowTime == 0 ? MIN_BATCH_ROWS : timeLeft / 100 * BATCH_PERCENT / lastRowTime;
        return (int) Math.min(maxRows, Math.max(MIN_BATCH_ROWS, affordable));
    }

    /**
     * Whether a job has spent most of its time in the queue, and could meet its deadline in mid-batch. The margin is at
     * least a tenth of its wait, since a flush to disk now and then takes many times the usual.
     */
    boolean isTooLate(long waited, long timeLeft) {
        return waited > timeLeft && timeLeft < Math.max(3 * batchTimes.median(), waited / 10);
    }

    /**
     * Whether a job with this much time left may join those that wait.
     *
     * @param longestWait how long the first of them has waited
     */
    boolean admits(int waitingJobs, long waitingRows, long longestWait, long timeLeft, long now) {
        boolean overloaded = isOverloaded(now);
        boolean fillsNextBatches = waitingRows < Math.max(maxRows, (long) threads * batchRows(timeLeft));
        // The first batches of a burst are its slowest, so it is not judged until calls have really had to wait.
        boolean tooEarlyToTell = !overloaded && longestWait < timeLeft / 6;
        if (waitingJobs < MAX_JOBS
                && (fillsNextBatches
                        || tooEarlyToTell
                        || expectedWait(waitingRows, overloaded)
                                <= acceptedWait(waitingJobs, timeLeft, overloaded, now))) {
            return true;
        }
        if (!hasRefused) {
            firstRefusal = now;
            refusals = 0;
        }
        refusals++;
        hasRefused = true;
        lastRefusal = now;
        return false;
    }

    /** Before the first refusal this assumes the best recent speed, since a JVM that is warming up only gets faster. */
    private long expectedWait(long waitingRows, boolean overloaded) {
        return waitingRows * (overloaded ? rowTimesUnderLoad.median() : rowTimesUnderLoad.least()) / threads;
    }

    private long acceptedWait(int waitingJobs, long timeLeft, boolean overloaded, long now) {
        long longest = timeLeft / 100 * MAX_WAIT_PERCENT;
        if (!overloaded) {
            return longest;
        }
        boolean hasSlot = waitingJobs < MAX_JOBS - refusals / REFUSALS_PER_SLOT;
        long tightenedPercent = hasSlot ? Math.min(100, (now - firstRefusal) / (TIGHTENING_NANOS / 100)) : 100;
        return Math.max(Math.min(longest, OVERLOAD_WAIT_NANOS), longest / 100 * (100 - tightenedPercent));
    }

    private boolean isOverloaded(long now) {
        return hasRefused && now - lastRefusal < OVERLOAD_ENDS_NANOS;
    }

    /** The last five values. Their median passes over a stall, and is 0 until there are three. The least is 0 until there are five. */
    private static final class LastFive {
        private final long[] values = new long[5];
        private int next;
        private long median;
        private long least;

        void add(long value) {
            values[next] = value;
            next = (next + 1) % values.length;
            long[] sorted = values.clone();
            Arrays.sort(sorted);
            median = sorted[sorted.length / 2];
            least = sorted[0];
        }

        long median() {
            return median;
        }

        long least() {
            return least;
        }

        void clear() {
            least = 0;
            Arrays.fill(values, 0);
            median = 0;
        }
    }
}

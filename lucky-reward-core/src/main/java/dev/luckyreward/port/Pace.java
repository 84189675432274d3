package dev.luckyreward.port;

import java.util.Arrays;

/**
 * How fast a {@link Batcher}'s batches go, and what follows from that: how large the next may be, and whether the queue
 * can take another job. It reads no clock and takes no lock. Times are in nanoseconds.
 *
 * <p>A burst and an overload look alike at first. So a queue takes whatever it can serve well within the deadline, and
 * only while it has to keep refusing does it shorten the wait that it accepts. By the time that an overload ends, there
 * is then little backlog to work off.
 */
final class Pace {
    /** The share of its time left that a job may be expected to wait. */
    private static final long PATIENCE_PERCENT = 60;

    /** The wait that is accepted after {@link #TIGHTENING} of refusals. */
    private static final long SHORT_WAIT = 100_000_000L;

    private static final long TIGHTENING = 3_000_000_000L;

    /** An overload is over after this long with no refusal. */
    private static final long CALM = 500_000_000L;

    /** A batch may take this share of its callers' time left. */
    private static final long BATCH_PERCENT = 10;

    /** Where the time goes to round trips, a smaller batch would be no faster. */
    private static final int SMALL_BATCH = 32;

    private final int threads;
    private final int maxRows;
    private final Recent batchTimes = new Recent();

    /** Only from batches that left others waiting: a small batch says little about what a full one can do. */
    private final Recent rowTimesUnderLoad = new Recent();

    private long lastRowTime;
    private boolean hasRefused;
    private long firstRefusal;
    private long lastRefusal;

    Pace(int threads, int maxRows) {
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

    /** Each backlog is judged by its own batches, and not by those of a cold start or of an earlier bad moment. */
    void emptied(long now) {
        if (!isOverloaded(now)) {
            rowTimesUnderLoad.clear();
        }
    }

    /** The most rows for a batch whose first caller has this much time left. */
    int batchRows(long timeLeft) {
        long affordable = lastRowTime == 0 ? SMALL_BATCH : timeLeft / 100 * BATCH_PERCENT / lastRowTime;
        return (int) Math.min(maxRows, Math.max(SMALL_BATCH, affordable));
    }

    /**
     * Whether a job has spent most of its time in the queue, and could meet its deadline in mid-batch. The margin is at
     * least a tenth of its wait, since a flush to disk now and then takes many times the usual.
     */
    boolean isTooLate(long waited, long timeLeft) {
        return waited > timeLeft && timeLeft < Math.max(3 * batchTimes.median(), waited / 10);
    }

    /** Whether a job with this much time left may join so many waiting rows. A queue that is full admits none.
     *
     * @param longestWait how long the first of those rows has waited
     */
    boolean admits(long waitingRows, long longestWait, boolean full, long timeLeft, long now) {
        boolean overloaded = isOverloaded(now);
        boolean fillsNextBatches = waitingRows < Math.max(maxRows, (long) threads * batchRows(timeLeft));
        // The first batches of a burst are its slowest, so it is not judged until calls have really had to wait.
        boolean tooEarlyToTell = !overloaded && longestWait < timeLeft / 6;
        if (!full
                && (fillsNextBatches
                        || tooEarlyToTell
                        || expectedWait(waitingRows, overloaded) <= acceptedWait(timeLeft, overloaded, now))) {
            return true;
        }
        if (!overloaded) {
            firstRefusal = now;
        }
        hasRefused = true;
        lastRefusal = now;
        return false;
    }

    /** Until it has had to refuse, the queue hopes for its best recent speed, since a cold start only gets faster. */
    private long expectedWait(long waitingRows, boolean overloaded) {
        return waitingRows * (overloaded ? rowTimesUnderLoad.median() : rowTimesUnderLoad.least()) / threads;
    }

    private long acceptedWait(long timeLeft, boolean overloaded, long now) {
        long longest = timeLeft / 100 * PATIENCE_PERCENT;
        long tightenedPercent = overloaded ? Math.min(100, (now - firstRefusal) / (TIGHTENING / 100)) : 0;
        return Math.max(Math.min(longest, SHORT_WAIT), longest / 100 * (100 - tightenedPercent));
    }

    private boolean isOverloaded(long now) {
        return hasRefused && now - lastRefusal < CALM;
    }

    /** The last five values. Their median passes over a stall, and is 0 until there are three. The least is 0 until there are five. */
    private static final class Recent {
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

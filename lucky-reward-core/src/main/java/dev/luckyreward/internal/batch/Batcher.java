package dev.luckyreward.internal.batch;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A bounded queue that hands an adapter its jobs in batches, on the adapter's own threads.
 *
 * <p>No job waits for a batch to fill: a lone job is served at once, and whoever arrives while a batch is served joins
 * the next. A further thread helps only when a large batch waits or the running one is slow, since it would otherwise
 * just halve the batches. A batch is limited by its rows, and by the time that its callers have left. Threads are
 * daemons, start on demand and end when idle.
 *
 * <p>To shed overload, ask {@link #admits} before any work is done for a new call.
 *
 * @param <J> the adapter's kind of job
 */
public final class Batcher<J extends Batcher.Job> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Batcher.class);
    private static final String NO_THREAD = "could not start a thread";
    /** What lies above {@link AdmissionControl#MAX_JOBS} is for calls that were admitted a moment ago, or that cannot be refused. */
    private static final int CAPACITY = 10_000;

    private static final Duration IDLE = Duration.ofSeconds(5);
    private static final long SLOW_BATCH_NANOS = 25_000_000;
    private static final long GRACE_MILLIS = 2_000;

    /** A batch of so many gains little from more. */
    private static final int MANY_JOBS = 32;

    /** Work that a caller waits for. */
    public interface Job {
        /** The call that it serves. */
        Call call();

        /** Where its outcome goes. */
        CompletableFuture<?> result();

        /** About how many rows it reads or writes: at least 1, and the same for as long as it is queued. */
        default int rows() {
            return 1;
        }
    }

    private record Queued<J>(J job, long sinceNanos) {}

    private record Later<J>(Queued<J> queued, long dueNanos) {}

    private record InService(int rows, long sinceNanos, boolean leftOthersWaiting) {}

    private final String name;
    private final int maxThreads;

    private final BiConsumer<List<J>, Batcher<J>> server;
    private final ThreadFactory factory;

    private final ReentrantLock lock = new ReentrantLock();
    private final Queue<Queued<J>> ready = new ArrayDeque<>();
    private final Queue<Later<J>> later = new PriorityQueue<>((a, b) -> Long.signum(a.dueNanos - b.dueNanos));
    private final Set<Thread> threads = new HashSet<>();
    private final Deque<Thread> idle = new ArrayDeque<>();
    private final Map<Thread, InService> inService = new HashMap<>();
    private final AdmissionControl admission;
    private final int fullBatchRows;
    private long readyRows;

    /** The size of the last batch, or half of this figure before it if that is more. It is 1 for a lone caller. */
    private int recentJobs;

    private volatile boolean closed;
    private boolean lastStartFailed;

    /**
     * Makes the queue; no thread starts yet.
     *
     * @param maxRows the most {@linkplain Job#rows() rows} in a batch; a larger job is served alone
     * @param server completes, or {@linkplain #retry retries}, every job of each batch that it is given or takes
     */
    public Batcher(String name, int maxThreads, int maxRows, BiConsumer<List<J>, Batcher<J>> server) {
        // No inherited thread-locals: one of them may be the host's transaction.
        this(name, maxThreads, maxRows, server, work -> new Thread(null, work, name, 0, false));
    }

    Batcher(String name, int maxThreads, int maxRows, BiConsumer<List<J>, Batcher<J>> server, ThreadFactory factory) {
        this.factory = factory;
        this.name = name;
        this.maxThreads = maxThreads;
        this.fullBatchRows = maxRows;
        this.admission = new AdmissionControl(maxThreads, maxRows);
        this.server = server;
    }

    /** Whether a job of this call can expect to be served well within its deadline. If not, refuse the call. */
    public boolean admits(Call call) {
        long timeLeft = call.remaining().toNanos();
        lock.lock();
        try {
            long now = System.nanoTime();
            long longestWait = ready.isEmpty() ? 0 : now - ready.element().sinceNanos;
            return admission.admits(ready.size() + later.size(), readyRows, longestWait, timeLeft, now);
        } finally {
            lock.unlock();
        }
    }

    /** Submits the job if the queue {@link #admits} it, and otherwise fails it at once. */
    public void offer(J job) {
        if (admits(job.call())) {
            submit(job);
        } else {
            job.result().completeExceptionally(UnavailableException.overloaded(name));
        }
    }

    /** Queues the job, or fails it at once if the queue is full or closed, or has no thread and cannot start one. Never blocks. */
    public void submit(J job) {
        String refusal;
        lock.lock();
        try {
            if (closed) {
                refusal = "is closed";
            } else if (ready.size() + later.size() >= CAPACITY) {
                refusal = "is overloaded, with " + CAPACITY + " calls waiting";
            } else if (willBeServed(ready)) {
                boolean wasSmall = !ready.isEmpty() && nextBatchIsSmall();
                makeReady(new Queued<>(job, System.nanoTime()));
                if (wasSmall && !nextBatchIsSmall()) {
                    wake();
                }
                return;
            } else {
                refusal = NO_THREAD;
            }
        } finally {
            lock.unlock();
        }
        refuse(job, refusal);
    }

    /** Queues a job again after a pause, during which it holds no thread. For the server to call. */
    public void retry(J job, Duration pause) {
        String refusal;
        lock.lock();
        try {
            // The thread that is retrying may go on to block, so another is woken.
            if (!closed && willBeServed(later)) {
                long now = System.nanoTime();
                later.add(new Later<>(new Queued<>(job, now), now + pause.toNanos()));
                return;
            }
            refusal = closed ? "is closed" : NO_THREAD;
        } finally {
            lock.unlock();
        }
        refuse(job, refusal);
    }

    /** The first job in a queue wakes a thread for all that follow. False if there is no thread and none starts. */
    private boolean willBeServed(Queue<?> queue) {
        if (queue.isEmpty() || lastStartFailed) {
            wake();
        }
        return !threads.isEmpty();
    }

    /** The next batch, or an empty one if none comes in time. For a server that wants to keep its connection busy. */
    public List<J> next(Duration patience) {
        List<J> late = new ArrayList<>(0);
        List<J> batch = take(patience, late);
        late.forEach(job -> refuse(job, "did not reach the call in time"));
        return batch;
    }

    private List<J> take(Duration patience, List<J> late) {
        long now = System.nanoTime();
        long untilNanos = now + patience.toNanos();
        lock.lock();
        try {
            InService last = inService.remove(Thread.currentThread());
            if (last != null) {
                admission.served(last.rows, now - last.sinceNanos, last.leftOthersWaiting);
            }
            for (boolean yielded = false; ; now = System.nanoTime()) {
                while (!later.isEmpty() && later.element().dueNanos - now <= 0) {
                    makeReady(later.remove().queued);
                }
                long wait = untilNanos - now;
                long untilNeeded = ready.isEmpty() ? wait : untilNeeded(now);
                if (closed || untilNeeded <= 0) {
                    if (yielded || recentJobs <= 1 || !nextBatchIsSmall()) {
                        recentJobs = Math.max(ready.size(), recentJobs / 2);
                        return fillBatch(now, late);
                    }
                    letCallersRun();
                    yielded = true;
                    continue;
                }
                if (wait <= 0) {
                    return List.of();
                }
                wait = Math.min(wait, untilNeeded);
                park(later.isEmpty() ? wait : Math.min(wait, later.element().dueNanos - now));
            }
        } finally {
            lock.unlock();
        }
    }

    private boolean nextBatchIsSmall() {
        return readyRows < fullBatchRows && ready.size() < MANY_JOBS;
    }

    /** How long the waiting jobs are still left to a thread that is serving a batch. */
    private long untilNeeded(long now) {
        long nanos = 0;
        if (nextBatchIsSmall()) {
            for (InService batch : inService.values()) {
                nanos = Math.max(nanos, batch.sinceNanos + SLOW_BATCH_NANOS - now);
            }
        }
        return nanos;
    }

    private List<J> fillBatch(long now, List<J> late) {
        List<J> batch = new ArrayList<>();
        int rows = 0;
        int maxRows = 0;
        while (!ready.isEmpty()
                && (batch.isEmpty() || rows + ready.element().job.rows() <= maxRows)) {
            Queued<J> next = ready.remove();
            readyRows -= next.job.rows();
            long timeLeft = next.job.call().remaining().toNanos();
            if (!next.job.call().isWanted() || admission.isTooLate(now - next.sinceNanos, timeLeft)) {
                late.add(next.job);
            } else {
                maxRows = batch.isEmpty() ? admission.batchRows(timeLeft) : maxRows;
                rows += next.job.rows();
                batch.add(next.job);
            }
        }
        if (!batch.isEmpty()) {
            inService.put(Thread.currentThread(), new InService(rows, now, !ready.isEmpty()));
        }
        if (ready.isEmpty()) {
            admission.emptied(now);
        } else {
            wake();
        }
        return batch;
    }

    private void makeReady(Queued<J> queued) {
        ready.add(queued);
        readyRows += queued.job.rows();
    }

    /**
     * On a busy machine the first job's wake-up takes the core from the callers who are about to bring the rest, and
     * batches stay at two or three. With a core to spare this returns at once.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Only the size of a batch depends on it.
    private void letCallersRun() {
        lock.unlock();
        try {
            Thread.yield();
        } finally {
            lock.lock();
        }
    }

    private void park(long nanos) {
        idle.push(Thread.currentThread());
        lock.unlock();
        try {
            LockSupport.parkNanos(this, nanos);
            Thread.interrupted();
        } finally {
            lock.lock();
            idle.remove(Thread.currentThread());
        }
    }

    /** The thread that went idle last is woken first, since it may still hold a connection. */
    private void wake() {
        if (!idle.isEmpty()) {
            LockSupport.unpark(idle.pop());
        } else if (threads.size() < maxThreads) {
            startThread();
        }
    }

    /** A process at its limit of threads throws OutOfMemoryError here. The threads that exist carry on. */
    private void startThread() {
        try {
            Thread thread = factory.newThread(this::run);
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
            lastStartFailed = false;
        } catch (RuntimeException | Error e) {
            if (!lastStartFailed) {
                LOG.warn("{} {}, and will try again for the next call: {}", name, NO_THREAD, e.toString());
            }
            lastStartFailed = true;
        }
    }

    private void run() {
        while (true) {
            List<J> batch = next(IDLE);
            if (!batch.isEmpty()) {
                serve(batch);
            } else if (retire()) {
                return;
            }
        }
    }

    private void serve(List<J> batch) {
        try {
            server.accept(batch, this);
        } catch (RuntimeException | Error e) {
            batch.forEach(job -> job.result().completeExceptionally(e));
        }
    }

    private boolean retire() {
        lock.lock();
        try {
            return ready.isEmpty() && later.isEmpty() && threads.remove(Thread.currentThread());
        } finally {
            lock.unlock();
        }
    }

    private void refuse(J job, String because) {
        job.result().completeExceptionally(new UnavailableException("Nothing was written: " + name + " " + because));
    }

    /** Whether {@link #close} has been called, after which {@link #next} no longer waits. */
    public boolean isClosed() {
        return closed;
    }

    /** Refuses new jobs, serves those that are ready, and waits for the threads, interrupting any that is stuck. */
    @Override
    public void close() {
        List<Thread> running;
        lock.lock();
        try {
            closed = true;
            later.forEach(paused -> makeReady(paused.queued));
            later.clear();
            running = List.copyOf(threads);
            idle.forEach(LockSupport::unpark);
        } finally {
            lock.unlock();
        }
        join(running);
        List<J> unserved = new ArrayList<>();
        lock.lock();
        try {
            ready.forEach(queued -> unserved.add(queued.job));
            ready.clear();
            readyRows = 0;
            running = List.copyOf(threads);
        } finally {
            lock.unlock();
        }
        unserved.forEach(job -> refuse(job, "is closed"));
        running.forEach(Thread::interrupt);
        join(running);
    }

    private static void join(List<Thread> threads) {
        long until = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS);
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, until - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

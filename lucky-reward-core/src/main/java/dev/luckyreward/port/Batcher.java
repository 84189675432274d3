package dev.luckyreward.port;

import dev.luckyreward.UnavailableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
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
 * <p>There is no timer: a lone job is served at once, and whoever arrives while the threads are busy joins the next
 * batch. Threads are daemons, start on demand and end when idle.
 *
 * @param <J> the adapter's kind of job
 */
public final class Batcher<J extends Batcher.Job> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Batcher.class);
    private static final String NO_THREAD = "could not start a thread";
    private static final int CAPACITY = 10_000;
    private static final Duration IDLE = Duration.ofSeconds(5);
    private static final long GRACE_MILLIS = 2_000;

    /** Work that a caller waits for. */
    public interface Job {
        /** The call that it serves. */
        Call call();

        /** Where its outcome goes. */
        CompletableFuture<?> result();
    }

    private record Later<J>(J job, long dueNanos) {}

    private final String name;
    private final int maxThreads;
    private final int maxBatch;
    private final BiConsumer<List<J>, Batcher<J>> server;
    private final ThreadFactory factory;

    private final ReentrantLock lock = new ReentrantLock();
    private final Queue<J> ready = new ArrayDeque<>();
    private final Queue<Later<J>> later = new PriorityQueue<>((a, b) -> Long.signum(a.dueNanos - b.dueNanos));
    private final Set<Thread> threads = new HashSet<>();
    private final Deque<Thread> idle = new ArrayDeque<>();
    private boolean closed;
    private boolean lastStartFailed;

    /**
     * Makes the queue; no thread starts yet.
     *
     * @param server completes, or {@linkplain #retry retries}, every job of each batch that it is given or takes
     */
    public Batcher(String name, int maxThreads, int maxBatch, BiConsumer<List<J>, Batcher<J>> server) {
        // No inherited thread-locals: one of them may be the host's transaction.
        this(name, maxThreads, maxBatch, server, work -> new Thread(null, work, name, 0, false));
    }

    Batcher(String name, int maxThreads, int maxBatch, BiConsumer<List<J>, Batcher<J>> server, ThreadFactory factory) {
        this.factory = factory;
        this.name = name;
        this.maxThreads = maxThreads;
        this.maxBatch = maxBatch;
        this.server = server;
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
                ready.add(job);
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
                later.add(new Later<>(job, System.nanoTime() + pause.toNanos()));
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
        List<J> batch = take(System.nanoTime() + patience.toNanos());
        batch.removeIf(job -> !job.call().isWanted() && refuse(job, "did not reach the call in time"));
        return batch;
    }

    private List<J> take(long untilNanos) {
        lock.lock();
        try {
            while (true) {
                long now = System.nanoTime();
                while (!later.isEmpty() && later.element().dueNanos - now <= 0) {
                    ready.add(later.remove().job);
                }
                long wait = untilNanos - now;
                if (!ready.isEmpty() || closed || wait <= 0) {
                    break;
                }
                park(later.isEmpty() ? wait : Math.min(wait, later.element().dueNanos - now));
            }
            List<J> batch = new ArrayList<>();
            while (batch.size() < maxBatch && !ready.isEmpty()) {
                batch.add(ready.remove());
            }
            if (!ready.isEmpty()) {
                wake();
            }
            return batch;
        } finally {
            lock.unlock();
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

    private boolean refuse(J job, String because) {
        job.result().completeExceptionally(new UnavailableException("Nothing was written: " + name + " " + because));
        return true;
    }

    /** Refuses new jobs, serves those that are ready, and waits for the threads, interrupting any that is stuck. */
    @Override
    public void close() {
        List<Thread> running;
        lock.lock();
        try {
            closed = true;
            later.forEach(job -> ready.add(job.job));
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
            unserved.addAll(ready);
            ready.clear();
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

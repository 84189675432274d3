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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;

/**
 * A bounded queue that hands an adapter its jobs in batches, on the adapter's own threads.
 *
 * <p>There is no timer: a lone job is served at once, and whoever arrives while the threads are busy joins the next
 * batch. Threads are daemons, start on demand and end when idle.
 *
 * @param <J> the adapter's kind of job
 */
public final class Batcher<J extends Batcher.Job> implements AutoCloseable {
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

    private final ReentrantLock lock = new ReentrantLock();
    private final Queue<J> ready = new ArrayDeque<>();
    private final Queue<Later<J>> later = new PriorityQueue<>((a, b) -> Long.signum(a.dueNanos - b.dueNanos));
    private final Set<Thread> threads = new HashSet<>();
    private final Deque<Thread> idle = new ArrayDeque<>();
    private boolean closed;

    /**
     * Makes the queue; no thread starts yet.
     *
     * @param server completes, or {@linkplain #retry retries}, every job of each batch that it is given or takes
     */
    public Batcher(String name, int maxThreads, int maxBatch, BiConsumer<List<J>, Batcher<J>> server) {
        this.name = name;
        this.maxThreads = maxThreads;
        this.maxBatch = maxBatch;
        this.server = server;
    }

    /** Queues the job, or fails it at once if the queue is full or closed. Never blocks. */
    public void submit(J job) {
        String refusal;
        lock.lock();
        try {
            if (!closed && ready.size() + later.size() < CAPACITY) {
                ready.add(job);
                if (ready.size() == 1) {
                    wake();
                }
                return;
            }
            refusal = closed ? "is closed" : "is overloaded, with " + CAPACITY + " calls waiting";
        } finally {
            lock.unlock();
        }
        refuse(job, refusal);
    }

    /** Queues a job again after a pause, during which it holds no thread. For the server to call. */
    public void retry(J job, Duration pause) {
        lock.lock();
        try {
            if (!closed) {
                later.add(new Later<>(job, System.nanoTime() + pause.toNanos()));
                if (later.size() == 1) {
                    // The thread that is retrying may go on to block.
                    wake();
                }
                return;
            }
        } finally {
            lock.unlock();
        }
        refuse(job, "is closed");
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
            // No inherited thread-locals: one of them may be the host's transaction.
            Thread thread = new Thread(null, this::run, name, 0, false);
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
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

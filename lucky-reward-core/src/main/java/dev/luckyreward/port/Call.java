package dev.luckyreward.port;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The deadline of one call, and the point past which its caller can no longer give up.
 *
 * <p>The caller giving up and the adapter starting to commit race for one atomic state. Whoever loses knows it, so a
 * call that was reported as having written nothing is never committed later.
 */
public final class Call {
    private enum State {
        OPEN,
        COMMITTING,
        ABANDONED
    }

    private final long deadlineNanos;
    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);

    private Call(long deadlineNanos) {
        this.deadlineNanos = deadlineNanos;
    }

    /** A call that must end within this time from now. */
    public static Call within(Duration time) {
        return new Call(System.nanoTime() + time.toNanos());
    }

    /** The time left, which is zero after the deadline. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, remainingNanos()));
    }

    /** Whether the caller still waits. An adapter drops queued work that is not wanted. */
    public boolean isWanted() {
        return state.get() != State.ABANDONED && remainingNanos() > 0;
    }

    /** For an adapter to call before it commits. It must not commit if this returns false. */
    public boolean beginCommit() {
        return remainingNanos() > 0 && state.compareAndSet(State.OPEN, State.COMMITTING);
    }

    /** For an adapter to call when it is certain that the commit it began has not happened and cannot happen. */
    public void rolledBack() {
        state.compareAndSet(State.COMMITTING, State.OPEN);
    }

    /** Whether a commit was begun and is not known to have been rolled back. */
    public boolean mayHaveWritten() {
        return state.get() == State.COMMITTING;
    }

    /**
     * Waits for an adapter's work, until the deadline at most.
     *
     * @throws OutcomeUnknownException if the work failed or ran out of time after it began to commit
     * @throws LuckyRewardException for any other failure, with nothing written
     */
    public <T> T await(CompletableFuture<T> work) {
        pauseFor(work);
        if (!work.isDone()) {
            throw fault(new TimeoutException(
                    remainingNanos() > 0 ? "The caller was interrupted" : "No answer came before the deadline"));
        }
        try {
            return work.join();
        } catch (CompletionException e) {
            throw fault(e.getCause() == null ? e : e.getCause());
        }
    }

    /**
     * Waits for the work to end, in any way, or for the deadline. An interrupt abandons the call unless it is already
     * committing, and stays set.
     */
    public void pauseFor(CompletableFuture<?> work) {
        boolean interrupted = false;
        while (!work.isDone() && isWanted()) {
            try {
                work.get(remainingNanos(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
                state.compareAndSet(State.OPEN, State.ABANDONED);
            } catch (ExecutionException | TimeoutException e) {
                break;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private LuckyRewardException fault(Throwable cause) {
        state.compareAndSet(State.OPEN, State.ABANDONED);
        if (mayHaveWritten()) {
            return new OutcomeUnknownException(List.of(), cause);
        }
        return cause instanceof LuckyRewardException known
                ? known
                : new UnavailableException("Nothing was written: " + cause.getMessage(), cause);
    }

    private long remainingNanos() {
        return deadlineNanos - System.nanoTime();
    }
}

package dev.luckyreward.port;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A caller who is waiting for an adapter, and who may give up, at the latest at its deadline. That is measured in
 * elapsed time, so setting the clock does not move it.
 *
 * <p>Giving up and beginning to commit exclude each other: whichever comes first wins, and the other is told. So a call
 * that was reported as having written nothing is never committed later.
 */
public final class Call {
    private enum State {
        WAITING,
        COMMITTING,
        GIVEN_UP
    }

    private final long deadlineNanos;
    private final AtomicReference<State> state = new AtomicReference<>(State.WAITING);

    private Call(long deadlineNanos) {
        this.deadlineNanos = deadlineNanos;
    }

    /** A caller who waits this long from now. */
    public static Call within(Duration time) {
        return new Call(System.nanoTime() + time.toNanos());
    }

    /** The time until the caller's deadline, which is zero once that has passed. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanosLeft()));
    }

    /** Whether the caller still waits. An adapter drops queued work that is not wanted. */
    public boolean isWanted() {
        return state.get() != State.GIVEN_UP && nanosLeft() > 0;
    }

    /** For an adapter to call before it commits. It must not commit if this returns false. */
    public boolean beginCommit() {
        return nanosLeft() > 0 && state.compareAndSet(State.WAITING, State.COMMITTING);
    }

    /** For an adapter to call when it is certain that the commit it began has not happened and cannot happen. */
    public void rolledBack() {
        state.compareAndSet(State.COMMITTING, State.WAITING);
    }

    /** For the caller. Returns true if nothing is written, or ever will be, and false if a commit has begun. */
    public boolean giveUp() {
        return state.compareAndExchange(State.WAITING, State.GIVEN_UP) != State.COMMITTING;
    }

    /** Whether a commit was begun and is not known to have been rolled back. */
    public boolean mayHaveWritten() {
        return state.get() == State.COMMITTING;
    }

    private long nanosLeft() {
        return deadlineNanos - System.nanoTime();
    }
}

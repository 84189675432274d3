package dev.luckyreward.internal.engine;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Holds a caller's thread until an adapter's work ends or the call's deadline passes. */
public final class Blocking {
    private Blocking() {}

    /**
     * Waits for the work's result.
     *
     * @throws OutcomeUnknownException if the work failed or ran out of time after it began to commit
     * @throws LuckyRewardException for any other failure, with nothing written
     */
    public static <T> T await(Call call, CompletableFuture<T> work) {
        pause(call, work);
        if (!work.isDone()) {
            throw fault(call, cutShort(call));
        }
        try {
            return work.join();
        } catch (CompletionException e) {
            throw withCallersStackTrace(fault(call, unwrap(e)));
        }
    }

    static <T> T await(Duration deadline, Function<Call, CompletableFuture<T>> work) {
        Call call = Call.within(deadline);
        return await(call, work.apply(call));
    }

    /** Waits for the work to end in any way. An interrupt gives the call up unless it is committing, and stays set. */
    public static void pause(Call call, CompletableFuture<?> work) {
        boolean interrupted = false;
        while (!work.isDone() && call.isWanted()) {
            try {
                work.get(call.remaining().toNanos(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
                call.giveUp();
            } catch (ExecutionException | TimeoutException e) {
                break;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * A refusal is made on an adapter's thread, or under overload with no stack trace at all. The one that helps is the
     * caller's, and without it {@code java Demo.java} fails as it prints the exception.
     */
    static LuckyRewardException withCallersStackTrace(LuckyRewardException e) {
        if (e instanceof SpinRejectedException) {
            e.fillInStackTrace();
        } else if (e instanceof UnavailableException && e.getStackTrace().length == 0) {
            return new UnavailableException(String.valueOf(e.getMessage()));
        }
        return e;
    }

    /** Gives the call up, and says what the failure means for the caller. */
    static LuckyRewardException fault(Call call, Throwable cause) {
        if (!call.giveUp()) {
            return new OutcomeUnknownException(List.of(), cause);
        }
        return cause instanceof LuckyRewardException known
                ? known
                : new UnavailableException("Nothing was written: " + cause.getMessage(), cause);
    }

    static TimeoutException cutShort(Call call) {
        return new TimeoutException(
                call.remaining().isZero() ? "No answer came before the deadline" : "The caller was interrupted");
    }

    static Throwable unwrap(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}

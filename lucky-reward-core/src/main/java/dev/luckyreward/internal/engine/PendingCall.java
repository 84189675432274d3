package dev.luckyreward.internal.engine;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of the engine, from its start to its answer. The work runs on the adapters' threads and never blocks. A
 * caller either waits for it with {@link #await}, or is called back through {@link #stage}.
 *
 * <p>Whichever comes first, the end of the work or the deadline, fixes the answer. The caller gets it once the call has
 * cleaned up, so that the player's next tap finds the lock free.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public abstract class PendingCall<T> {
    /** How long a call that is cut short still waits for its clean-up. */
    private static final Duration CLEAN_UP_GRACE = Duration.ofMillis(200);

    final CampaignRuntime runtime;
    final Call call;

    /** Null if the listeners are not told of this call. */
    private final @Nullable Operation operation;

    /** Returns the result or throws the fault. It runs on the caller's side, which keeps that work off the adapters. */
    private final AtomicReference<@Nullable Supplier<T>> answer = new AtomicReference<>();

    private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
    private volatile @Nullable Callback callback;
    private @Nullable Consumer<@Nullable Throwable> ending;

    PendingCall(CampaignRuntime runtime, @Nullable Operation operation) {
        this.operation = operation;
        this.runtime = runtime;
        this.call = Call.within(runtime.deadline());
    }

    /** Begins the work, which ends in {@link #end} or {@link #fail}. */
    abstract void start();

    /** Frees what the call holds. It is called once, when the answer is fixed. */
    CompletableFuture<?> cleanUp() {
        return CompletableFuture.completedFuture(true);
    }

    /** Is called before a result is handed over, on a thread that may run the host's code. */
    void succeeded() {}

    /** Gives the call up, and says what the failure means for the caller. */
    LuckyRewardException fault(Throwable cause) {
        return Blocking.fault(call, cause);
    }

    /** Fixes the answer, unless there is one already. */
    final void end(Supplier<T> result) {
        if (answer.compareAndSet(null, result)) {
            cleanUp().whenComplete((done, failure) -> cleanedUp.complete(true));
        }
    }

    final void fail(Throwable cause) {
        LuckyRewardException fault = fault(Blocking.unwrap(cause));
        end(() -> {
            throw fault;
        });
    }

    final boolean hasEnded() {
        return answer.get() != null;
    }

    /** Runs the call, and blocks until its answer. An interrupt gives it up unless it is committing, and stays set. */
    public final T await() {
        startIfStored();
        return awaitStarted();
    }

    final T awaitStarted() {
        Blocking.pause(call, cleanedUp);
        if (!hasEnded()) {
            fail(Blocking.cutShort(call));
            Blocking.pause(Call.within(CLEAN_UP_GRACE), cleanedUp);
        }
        try {
            return deliver();
        } catch (LuckyRewardException e) {
            throw Blocking.withCallersStackTrace(e);
        }
    }

    /** Runs the call, and returns at once. */
    public final CompletionStage<T> stage() {
        Stage stage = new Stage();
        startIfStored();
        if (cleanedUp.isDone() && !call.isWanted()) {
            // Under overload most calls are refused at once, and a timer and a hand-off for each would starve the rest.
            complete(stage);
            return stage;
        }
        Future<?> timeout = Threads.after(call.remaining(), this::expire);
        callback = Callback.after(cleanedUp, () -> {
            timeout.cancel(false);
            complete(stage);
        });
        return stage;
    }

    /** The campaign is found first, so that a made-up id reaches neither the lock nor a player's row. */
    final void startIfStored() {
        if (operation != null) {
            ending = runtime.node().listeners().callStarted(runtime.campaignId(), operation);
        }
        CompletableFuture<?> found = runtime.find();
        if (found.isDone() && !found.isCompletedExceptionally()) {
            start();
            return;
        }
        found.thenRun(this::start).whenComplete((started, failure) -> {
            if (failure != null) {
                fail(failure);
            }
        });
    }

    private T deliver() {
        Supplier<T> fixed = Objects.requireNonNull(answer.get());
        if (ending == null) {
            return fixed.get();
        }
        T result;
        try {
            result = fixed.get();
        } catch (RuntimeException | Error e) {
            ending.accept(e);
            throw e;
        }
        succeeded();
        ending.accept(null);
        return result;
    }

    private void complete(Stage stage) {
        try {
            stage.complete(deliver());
        } catch (RuntimeException | Error e) {
            stage.completeExceptionally(e);
        }
    }

    private void expire() {
        if (!hasEnded()) {
            fail(Blocking.cutShort(call));
        }
        Threads.after(CLEAN_UP_GRACE, () -> {
            cleanedUp.complete(true);
            Optional.ofNullable(callback).ifPresent(Callback::overdue);
        });
    }

    /** The stage or one derived from it. A callback that waits for it must not keep it from being completed. */
    private class Derived<V> extends CompletableFuture<V> {
        @Override
        public <U> CompletableFuture<U> newIncompleteFuture() {
            return new Derived<>();
        }

        @Override
        public V join() {
            aboutToWait();
            return super.join();
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            aboutToWait();
            return super.get();
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            aboutToWait();
            return super.get(timeout, unit);
        }

        private void aboutToWait() {
            Callback pending = callback;
            if (pending != null) {
                pending.mayBeAwaited();
            }
        }
    }

    /** Can be cancelled only until the commit begins. After that the answer comes as if no one had tried. */
    private final class Stage extends Derived<T> {
        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            if (!call.giveUp()) {
                return false;
            }
            boolean cancelled = super.cancel(mayInterruptIfRunning);
            fail(new CancellationException("The caller cancelled"));
            return cancelled;
        }
    }
}

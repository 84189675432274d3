package dev.luckyreward.internal.delivery;

import dev.luckyreward.payout.Payout;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of the handler, with payouts of one campaign. It ends once: by itself, or by being cut off. */
final class Attempt {
    final List<HeldPayout> payouts;

    private final DeliverySettings settings;
    private volatile long startNanos = System.nanoTime();
    private @Nullable Thread thread;
    private boolean ended;
    private boolean tried;
    private @Nullable String error;

    Attempt(List<HeldPayout> payouts, DeliverySettings settings) {
        this.payouts = payouts;
        this.settings = settings;
    }

    String campaignId() {
        return payouts.get(0).payout.campaignId();
    }

    /** Calls the handler on this thread. False if the attempt was cut off, and its slot has gone to another thread. */
    boolean run() {
        HeldPayout first = payouts.get(0);
        try {
            if (first.payout.attempts() >= settings.retries().maxAttempts()) {
                return begin() && end("The last attempt ended with no outcome stored");
            }
            if (first.isSuspect()) {
                // Counted beforehand, so that a payout that kills the process is parked in the end.
                settings.settle(List.of(first.underWayUntil(first.attempted().dueAt(), true)));
            }
            if (!begin()) {
                return false;
            }
            settings.handler()
                    .pay(payouts.stream()
                            .map(HeldPayout::attempted)
                            .sorted(Comparator.comparingLong(Payout::uid))
                            .toList());
            return end(null);
        } catch (Throwable e) {
            return end(e.toString());
        }
    }

    private synchronized boolean begin() {
        if (!ended) {
            thread = Thread.currentThread();
            startNanos = System.nanoTime();
            tried = true;
        }
        return !ended;
    }

    private synchronized boolean end(@Nullable String failure) {
        // No interrupt, ours or the handler's own, may reach the next attempt on this thread.
        Thread.interrupted();
        if (ended) {
            return false;
        }
        ended = true;
        error = failure;
        return true;
    }

    /** Interrupts the handler. False if the attempt has already ended. */
    synchronized boolean cutOff() {
        if (ended) {
            return false;
        }
        ended = true;
        error = "The handler did not finish in time";
        if (thread != null) {
            thread.interrupt();
        }
        return true;
    }

    long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    /** False if it ended before it reached the handler, which uses up no attempt. */
    synchronized boolean wasTried() {
        return tried;
    }

    /** Why it failed, or null if it was paid. */
    synchronized @Nullable String error() {
        return error;
    }
}

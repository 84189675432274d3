package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.payout.Payout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the host's listeners, and keeps one that throws from hiding a win or from silencing the others. */
public record Listeners(List<SpinListener> all) {
    private static final Logger LOG = LoggerFactory.getLogger(SpinEngine.class);

    /** Returns what takes the call's failure, or null for its success. With no listener it returns null and does no work. */
    @Nullable
    Consumer<@Nullable Throwable> callStarted(String campaignId, Operation operation) {
        if (all.isEmpty()) {
            return null;
        }
        long startNanos = System.nanoTime();
        // The last to start is the first to end, since a trace's scopes nest.
        List<SpinListener.Ending> endings = new ArrayList<>();
        tell(all, listener -> endings.add(0, listener.callStarted(campaignId, operation)));
        return failure -> {
            String outcome = outcome(failure);
            Duration latency = Duration.ofNanos(System.nanoTime() - startNanos);
            tell(all, listener -> listener.callEnded(operation, outcome, latency));
            tell(endings, ending -> ending.ended(outcome, latency));
        };
    }

    void committed(int batchSize) {
        tell(all, listener -> listener.committed(batchSize));
    }

    public void payoutAttempted(Payout payout, Duration lag) {
        tell(all, listener -> listener.payoutAttempted(payout, lag));
    }

    private static String outcome(@Nullable Throwable failure) {
        if (failure == null) {
            return "OK";
        } else if (failure instanceof SpinRejectedException refusal) {
            return refusal.reason().name();
        } else if (failure instanceof ConflictException) {
            return "CONFLICT";
        } else if (failure instanceof SetupException) {
            return "SETUP";
        }
        return failure instanceof OutcomeUnknownException ? "OUTCOME_UNKNOWN" : "UNAVAILABLE";
    }

    private static <L> void tell(List<L> listeners, Consumer<L> report) {
        for (L listener : listeners) {
            try {
                report.accept(listener);
            } catch (Throwable e) {
                LOG.warn("The SpinListener threw; the call is not affected", e);
            }
        }
    }
}

package dev.luckyreward.internal.engine;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.payout.Payout;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a listener that throws from hiding a win. */
record GuardedListener(SpinListener listener) implements SpinListener {
    private static final Logger LOG = LoggerFactory.getLogger(SpinEngine.class);

    @Override
    public void callEnded(Operation operation, String outcome, Duration latency) {
        guard(() -> listener.callEnded(operation, outcome, latency));
    }

    @Override
    public void committed(int batchSize) {
        guard(() -> listener.committed(batchSize));
    }

    @Override
    public void payoutAttempted(Payout payout, Duration lag) {
        guard(() -> listener.payoutAttempted(payout, lag));
    }

    private static void guard(Runnable report) {
        try {
            report.run();
        } catch (Throwable e) {
            LOG.warn("The SpinListener threw; the call is not affected", e);
        }
    }
}

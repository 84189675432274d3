package dev.luckyreward.spring;

import dev.luckyreward.payout.PayoutDispatcher;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/**
 * Delivers every campaign's payouts while the context runs. Spring stops every lifecycle before it destroys any bean, so a delivery
 * that is under way can finish while the pool is still open.
 */
public class PayoutLifecycle implements SmartLifecycle {
    private final PayoutDispatcher.Builder payouts;
    private volatile @Nullable PayoutDispatcher running;

    /** Runs a dispatcher with these settings. */
    public PayoutLifecycle(PayoutDispatcher.Builder payouts) {
        this.payouts = payouts;
    }

    /** A closed dispatcher stays closed and a context can be started again, so each start builds a new one. */
    @Override
    public synchronized void start() {
        if (running == null) {
            running = payouts.build().start();
        }
    }

    @Override
    public synchronized void stop() {
        PayoutDispatcher dispatcher = running;
        running = null;
        if (dispatcher != null) {
            dispatcher.close();
        }
    }

    @Override
    public boolean isRunning() {
        return running != null;
    }

    /** Below the web server's phase: started before the first request, and stopped after the last. */
    @Override
    public int getPhase() {
        return 0;
    }
}

package dev.luckyreward.example.spring;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.payout.PayoutDispatcher;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Delivers every campaign's payouts while the context runs. Spring stops every lifecycle before it destroys any bean, so a delivery
 * that is under way can finish while the pool is still open.
 */
@Component
class PayoutLifecycle implements SmartLifecycle {
    private final PayoutDispatcher.Builder payouts;
    private volatile @Nullable PayoutDispatcher running;

    PayoutLifecycle(LuckyReward events, Wallet wallet) {
        this.payouts = events.payouts(wallet);
    }

    /** A closed dispatcher stays closed and a context can be started again, so each start builds a new one. */
    @Override
    public void start() {
        running = payouts.build().start();
    }

    @Override
    public void stop() {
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
